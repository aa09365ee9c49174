"""Joins one property's rows at a time into its mapping set."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from roommap.errors import DataError
from roommap.exports import leaks
from roommap.exports.codes import align_pms, align_targets, rounded_ids, with_pms_codes
from roommap.exports.contents import Contents
from roommap.exports.listings import Listed, join_listings
from roommap.inputs.config import ChannelScope, Config
from roommap.inputs.masters import index_master, overlong_notes
from roommap.names import in_context
from roommap.notes.events import MAX_NOTE_CHARACTERS
from roommap.records import (
    KINDS,
    Kind,
    Leak,
    Mapping,
    MappingSet,
    Master,
    Note,
    ReviewItem,
    place_of,
    source_of,
)

_UNSCOPED = ChannelScope()


class Estate:
    def __init__(self, contents: Contents, config: Config) -> None:
        self.contents, self._config = contents, config
        self._mappings, self._listings = contents.mappings, contents.listings
        self._unread, self._master_name = contents.unread, contents.master_name
        in_exports = contents.channel_names.in_exports
        self._scopes: dict[str, ChannelScope] = defaultdict(ChannelScope)
        for scope in config.channels:
            self._scopes[in_exports(scope.name) or scope.name] |= scope
        self._live = config.live_channels and tuple(
            dict.fromkeys(in_exports(n) or n for n in config.live_channels)
        )

    def mapping_set(self, code: str) -> MappingSet:
        """Raise a DataError if this property's rows cannot be used."""
        review = list(self.contents.review.get(code, ()))
        active, inactive = self._mappings.active.of(code), self._mappings.inactive.of(code)
        set_aside, notes = self._mappings.set_aside.of(code), self.contents.notes.of(code)
        on_sale, off_sale = self._listings.active.of(code), self._listings.inactive.of(code)
        crs, pms = self._read_masters(code, notes, review)

        live = self._live
        if live is None and not self.contents.has_mappings:
            live = tuple({row.channel: None for row in on_sale})
        elif live is None:
            live = tuple({row.channel: None for row in (*active, *set_aside) if row.channel})
            review += _unmapped_channels(
                on_sale + off_sale, {*live, *(row.channel for row in inactive)}
            )
        rows = active if self._live is None else [row for row in active if row.channel in live]
        review += rounded_ids(rows)
        rows = align_targets(rows, crs, self._master_name, self._mappings.by_name, review)
        if excused := self._unread.seeming_orphans(code, self._master_name.lower(), rows, crs):
            rows, set_aside = [row for row in rows if row not in excused], [*set_aside, *excused]
        listed = Listed(rows, {}, {}, [], [], [])
        if on_sale or off_sale:
            listed = join_listings(rows, inactive, on_sale, off_sale)
        dropped = inactive
        if len(listed.mappings) != len(active) or on_sale or off_sale:
            dropped = [*inactive, *_without(active, [*listed.mappings, *set_aside])]

        scopes = {name: self._scopes.get(name, _UNSCOPED) for name in live}
        without_tables = self._without_tables(live, crs)
        unchecked = without_tables | _in_doubt(set_aside, live)
        review += [*listed.review, *_lacking_tables(without_tables, len(live))]
        off = reversed(inactive if self._live is None else [])
        dark = {row.channel: row for row in off if row.channel not in ("", *live)}
        known = {*live, *(row.channel for row in (*active, *inactive))} if on_sale else set()
        mapping_set = MappingSet(
            property_code=code,
            crs=crs,
            pms=self._unread.completed_pms(code, crs, pms),
            live_channels=live,
            mappings=listed.mappings,
            notes=notes,
            unmapped_listings=[
                row
                for row in listed.unmapped
                if (row.channel in live or row.channel in dark)
                and ((row.channel, row.kind) not in unchecked or not self.contents.has_mappings)
            ],
            new_channel_listings=[row for row in on_sale if row.channel not in known],
            unlisted=self._unread.sure_of(code, listed.unlisted),
            listing_of=listed.listing_of,
            listed_channels=frozenset(row.channel for row in (*on_sale, *off_sale)),
            set_aside=set_aside,
            supplied_rows=self.contents.supplied_rows[code],
            ignored_rows=len(set(map(place_of, dropped))),
            ignored_channels=tuple(sorted({row.channel for row in dropped} - {*live, ""})),
            not_for_sale=self._not_for_sale(crs, pms, scopes, unchecked),
            tax_basis={name: scope.tax for name, scope in scopes.items() if scope.tax},
            review=review,
            master_name=self._master_name,
            channel_aliases={
                name: scope.aliases for name, scope in scopes.items() if scope.aliases
            },
            leaks=list(self._leaks(code, listed, crs, pms, scopes)),
            switched_off=[
                (row, name in self._mappings.live_anywhere) for name, row in dark.items()
            ],
        )
        return in_context(mapping_set)

    def _leaks(
        self, code: str, listed: Listed, crs: Master, pms: Master, scopes: dict[str, ChannelScope]
    ) -> Iterator[Leak]:
        rows, unsold, rates = listed.mappings, self._config.not_for_sale, crs.get("rate", {})
        withheld = {
            (channel, rate)
            for channel, scope in scopes.items()
            for patterns in filter(None, (unsold, scope.not_for_sale))
            for rate in filter(patterns.match, rates)
        }
        if withheld or any(rate.private for rate in rates.values()):
            yield from leaks.private_rates(rows, crs, withheld)
        yield from leaks.derived_rates(listed.derived)
        yield from leaks.rooms_of_the_pms_alone(crs, pms, rows, unsold)
        yield from self._mappings.sisters.leaks(code, rows)
        yield from self.contents.texts.differences(rows, crs, self._master_name)

    def _read_masters(
        self, code: str, notes: list[Note], review: list[ReviewItem]
    ) -> tuple[Master, Master]:
        """The CRS and the PMS. With no CRS export, the PMS comes first and the second is empty."""
        faults = overlong_notes(notes, "TABLE_NOTE_TOO_LONG")
        notes[:] = (note for note in notes if len(note.text) <= MAX_NOTE_CHARACTERS)
        masters = {}
        for system, store in self.contents.masters.items():
            master, conflicts = index_master(store.of(code), "TABLE_CODE_REPEATED")
            faults += conflicts
            masters[system.upper()] = held = {kind: each for kind, each in master.items() if each}
            for kind in sorted(store.kinds - held.keys()):
                message = f"The {system.upper()} export has no {kind}s for {code}: not checked."
                review.append(ReviewItem("MASTER_MISSING", "", message))
        if errors := self.contents.errors_among(faults, review):
            raise DataError(*(replace(error, property_code=code) for error in errors))
        if self._master_name == "PMS":
            return masters["PMS"], {}
        pms = align_pms(masters["PMS"], masters["CRS"], self._config.pms_codes, review)
        return with_pms_codes(masters["CRS"], pms), pms

    def _without_tables(self, live: tuple[str, ...], crs: Master) -> set[tuple[str, Kind]]:
        """Each (channel, kind) that no table maps. Its products are unchecked, not unmapped."""
        kinds_on = self._mappings.kinds_on
        lacking = crs.keys() - kinds_on[""]
        return {(channel, k) for k in lacking for channel in live if k not in kinds_on[channel]}

    def _not_for_sale(
        self,
        crs: Master,
        pms: Master,
        scopes: dict[str, ChannelScope],
        unchecked: set[tuple[str, Kind]],
    ) -> frozenset[tuple[str, Kind, str]]:
        exempt = set(self._unread.ownerless_mappings)
        for kind, products in crs.items():
            either = (*products.values(), *pms.get(kind, {}).values())
            everywhere = [
                each.code for each in either if each.pseudo or each.private or not each.distributed
            ]
            if self._config.not_for_sale:
                everywhere += filter(self._config.not_for_sale.match, products)
            for channel, scope in scopes.items():
                if codes := (products if (channel, kind) in unchecked else everywhere):
                    exempt.update((channel, kind, code) for code in codes)
                if scope.not_for_sale:
                    exempt.update(
                        (channel, kind, c) for c in filter(scope.not_for_sale.match, products)
                    )
        return frozenset(exempt)


def _unmapped_channels(listings: list[Mapping], mapped: set[str]) -> Iterator[ReviewItem]:
    for channel, row in {row.channel: row for row in reversed(listings)}.items():
        if channel not in mapped:
            message = f"{channel} has listings but no mapping row. Is it spelt otherwise?"
            yield ReviewItem("LISTING_CHANNEL_UNKNOWN", source_of(row), message)


def _in_doubt(set_aside: list[Mapping], live: tuple[str, ...]) -> set[tuple[str, Kind]]:
    """Each (channel, kind) with an unreadable row, which could be any product's mapping."""
    return {
        (channel, kind)
        for row in set_aside
        for channel in ([row.channel] if row.channel else live)
        for kind in ([row.kind] if row.kind else KINDS)
    }


def _lacking_tables(lacking: set[tuple[str, Kind]], live_channels: int) -> Iterator[ReviewItem]:
    """Report each channel that lacks a table for a kind. If all do, the summary says so."""
    channels_lacking = Counter(kind for _, kind in lacking)
    for channel, kind in sorted(lacking):
        if channels_lacking[kind] < live_channels:
            message = f"No table maps the {kind}s of {channel}, so they were not checked."
            yield ReviewItem("NOTHING_COMPARED", "", message)


def _without(rows: list[Mapping], kept: list[Mapping]) -> list[Mapping]:
    places = set(map(place_of, kept))
    return [row for row in rows if place_of(row) not in places]
