"""Every property in a set of exports."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np

from roommap.errors import DataError, Problem
from roommap.inputs.config import ChannelScope, Config
from roommap.inputs.exports.cells import CellReader
from roommap.inputs.exports.channel_rows import ChannelRows
from roommap.inputs.exports.codes import align_pms, align_targets, rounded_ids, with_pms_codes
from roommap.inputs.exports.listings import Listed, join_listings
from roommap.inputs.exports.owners import ChannelNames, owners_of
from roommap.inputs.exports.rows import add_notes, add_products
from roommap.inputs.exports.store import Store
from roommap.inputs.exports.unread import Unread
from roommap.inputs.layouts.reading import Exports
from roommap.inputs.masters import index_master, overlong_notes
from roommap.inputs.tables.sheet import blank
from roommap.names import in_context
from roommap.records import (
    KINDS,
    Kind,
    Mapping,
    MappingSet,
    Master,
    MasterName,
    Note,
    Product,
    ReviewItem,
    place_of,
    source_of,
)

_UNSCOPED = ChannelScope()


class Estate:
    """Reads the tables once, then gives one property's mapping set at a time."""

    def __init__(self, exports: Exports, config: Config, today: date, *, needs_name: bool) -> None:
        self.problems: list[Problem] = []
        self.ownerless: list[Problem] = []
        """Rows that name no property. Each costs only itself."""
        self.supplied_rows: Counter[str] = Counter()
        self.review: dict[str, list[ReviewItem]] = defaultdict(list)
        """By property. Under "", what concerns them all."""
        self.channel_names = ChannelNames(config)
        self._config = config
        self._master_name: MasterName = "CRS" if exports.master.role == "crs" else "PMS"
        self._masters = {"crs": Store(Product), "pms": Store(Product)}
        self._mappings, self._listings = ChannelRows(exports.master), ChannelRows(exports.master)
        self._notes = Store(Note)
        self._unread = Unread()

        tables = exports.tables
        self.property_codes, owners = owners_of(tables, config.property, needs_name=needs_name)
        for table, properties in zip(tables, owners, strict=True):
            self._read(CellReader(table, properties, config, today))
        # The channels of a grid share its rows, and so their faults.
        self.problems, self.ownerless = (
            list(dict.fromkeys(each)) for each in (self.problems, self.ownerless)
        )
        in_exports = self.channel_names.in_exports
        self._scopes: dict[str, ChannelScope] = defaultdict(ChannelScope)
        for scope in config.channels:
            self._scopes[in_exports(scope.name) or scope.name] |= scope
        self._unread.add_ownerless(self._masters, self._mappings.active)
        self._live = config.live_channels and tuple(
            dict.fromkeys(in_exports(n) or n for n in config.live_channels)
        )

    def _read(self, reader: CellReader) -> None:
        table = reader.table
        if "property" in table:
            reader.refuse_blank(blank(reader.properties), "property")
        match table.role:
            case "mappings":
                self._mappings.add(reader, self.channel_names.of_rows(table))
                # Two ids in one cell of a grid are one supplied row.
                is_first = np.r_[True, table.row_numbers[1:] != table.row_numbers[:-1]]
                self.supplied_rows.update(reader.properties[is_first[: len(table)]].tolist())
            case "listings":
                self._listings.add(reader, self.channel_names.of_rows(table))
            case "notes":
                add_notes(self._notes, reader)
            case master:
                add_products(self._masters[master], reader)
        self._unread.add_errors(reader)
        self.problems += table.layout.block.sheet.problems
        for problem in reader.problems:
            (self.problems if problem.property_code else self.ownerless).append(problem)
        for property_code, item in reader.review:
            if item not in self.review[property_code][-20:]:
                self.review[property_code].append(item)

    def mapping_set(self, code: str) -> MappingSet:
        """Raise a DataError if this property's rows cannot be used."""
        review = list(self.review.get(code, ()))
        active, inactive = self._mappings.active.of(code), self._mappings.inactive.of(code)
        set_aside, notes = self._mappings.set_aside.of(code), self._notes.of(code)
        on_sale, off_sale = self._listings.active.of(code), self._listings.inactive.of(code)
        crs, pms = self._read_masters(code, [*active[:1], *on_sale[:1], *notes], review)

        live = self._live
        if live is None:
            live = tuple({row.channel: None for row in (*active, *set_aside) if row.channel})
            review += _unmapped_channels(
                on_sale + off_sale, {*live, *(row.channel for row in inactive)}
            )
        rows = active if self._live is None else [row for row in active if row.channel in live]
        review += rounded_ids(rows)
        rows = align_targets(rows, crs, self._master_name, self._mappings.by_name, review)
        if excused := self._unread.seeming_orphans(code, self._master_name.lower(), rows, crs):
            rows, set_aside = [row for row in rows if row not in excused], [*set_aside, *excused]
        listed = Listed(rows, {}, {}, [], [])
        if on_sale or off_sale:
            listed = join_listings(rows, on_sale, off_sale)
        dropped = inactive
        if len(listed.mappings) != len(active) or on_sale or off_sale:
            dropped = [*inactive, *_without(active, [*listed.mappings, *set_aside])]

        scopes = {name: self._scopes.get(name, _UNSCOPED) for name in live}
        without_tables = self._without_tables(live, crs)
        unchecked = without_tables | _in_doubt(set_aside, live)
        review += [*listed.review, *_lacking_tables(without_tables, len(live))]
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
                if row.channel in live and (row.channel, row.kind) not in unchecked
            ],
            unlisted=self._unread.sure_of(code, listed.unlisted),
            listing_of=listed.listing_of,
            listed_channels=frozenset(row.channel for row in (*on_sale, *off_sale)),
            set_aside=set_aside,
            supplied_rows=self.supplied_rows[code],
            ignored_rows=len(set(map(place_of, dropped))),
            ignored_channels=tuple(sorted({row.channel for row in dropped} - {*live, ""})),
            not_for_sale=self._not_for_sale(crs, pms, scopes, unchecked),
            tax_basis={name: scope.tax for name, scope in scopes.items() if scope.tax},
            review=review,
            master_name=self._master_name,
            channel_aliases={
                name: scope.aliases for name, scope in scopes.items() if scope.aliases
            },
        )
        return in_context(mapping_set)

    def repeated_codes(self) -> list[Problem]:
        """The faults of the masters alone, for when another table could not be read."""
        return [
            replace(problem, property_code=code)
            for code in self.property_codes
            for store in self._masters.values()
            for problem in index_master(store.of(code), "TABLE_CODE_REPEATED")[1]
        ]

    def _read_masters(
        self, code: str, others: list[Mapping | Note], review: list[ReviewItem]
    ) -> tuple[Master, Master]:
        """The master, and the PMS if that is another."""
        problems = overlong_notes((r for r in others if isinstance(r, Note)), "TABLE_NOTE_TOO_LONG")
        masters = {}
        for system, store in self._masters.items():
            master, conflicts = index_master(store.of(code), "TABLE_CODE_REPEATED")
            problems += conflicts
            masters[system.upper()] = held = {kind: each for kind, each in master.items() if each}
            for kind in sorted(store.kinds - held.keys()):
                message = f"The {system.upper()} export has no {kind}s for {code}: not checked."
                review.append(ReviewItem("MASTER_MISSING", "", message))
        if others and not masters[self._master_name]:
            message = f"the {self._master_name} export has no rows for property {code}"
            problems.append(Problem("TABLE_PROPERTY_UNKNOWN", message, source_of(others[0])))
        if problems:
            raise DataError(*(replace(problem, property_code=code) for problem in problems))
        if self._master_name == "PMS":
            return masters["PMS"], {}
        pms = align_pms(masters["PMS"], masters["CRS"], self._config.pms_codes, review)
        return with_pms_codes(masters["CRS"], pms), pms

    def _without_tables(self, live: tuple[str, ...], crs: Master) -> set[tuple[str, Kind]]:
        """With no mapping table for a kind, its products are not checked rather than unmapped."""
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
            everywhere = [each.code for each in either if each.pseudo or not each.distributed]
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
    """Where a row cannot be read, it may be the mapping of any product that seems to lack one."""
    return {
        (channel, kind)
        for row in set_aside
        for channel in ([row.channel] if row.channel else live)
        for kind in ([row.kind] if row.kind else KINDS)
    }


def _lacking_tables(lacking: set[tuple[str, Kind]], live_channels: int) -> Iterator[ReviewItem]:
    """A kind that no channel has a table for is in the summary instead."""
    channels_lacking = Counter(kind for _, kind in lacking)
    for channel, kind in sorted(lacking):
        if channels_lacking[kind] < live_channels:
            message = f"No table maps the {kind}s of {channel}, so they were not checked."
            yield ReviewItem("NOTHING_COMPARED", "", message)


def _without(rows: list[Mapping], kept: list[Mapping]) -> list[Mapping]:
    places = set(map(place_of, kept))
    return [row for row in rows if place_of(row) not in places]
