"""Every property in a set of exports."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np

from roommap.errors import DataError, Problem
from roommap.exports import leaks
from roommap.exports.cells import CellReader, as_review_item
from roommap.exports.channel_rows import ChannelRows
from roommap.exports.codes import align_pms, align_targets, rounded_ids, with_pms_codes
from roommap.exports.listings import Listed, join_listings
from roommap.exports.master_codes import MasterCodes
from roommap.exports.owners import ChannelNames, owners_of
from roommap.exports.rows import add_notes, add_products
from roommap.exports.store import Store
from roommap.exports.table import Table
from roommap.exports.texts import SharedTexts
from roommap.exports.unread import Unread
from roommap.inputs.config import ChannelScope, Config
from roommap.inputs.fields import column_line, hint, spoken
from roommap.inputs.headings import heading_of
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
    MasterName,
    Note,
    Product,
    ReviewItem,
    place_of,
    source_of,
)
from roommap.terminal import some_of

_UNSCOPED = ChannelScope()


class Estate:
    """Reads the tables once, then gives one property's mapping set at a time."""

    def __init__(
        self, tables: list[Table], config: Config, today: date, *, needs_name: bool
    ) -> None:
        self.problems: list[Problem] = []
        self.supplied_rows: Counter[str] = Counter()
        self.review: dict[str, list[ReviewItem]] = defaultdict(list)
        """By property. Under "", what concerns them all."""
        self.channel_names = ChannelNames(config)
        self._config = config
        master = MasterCodes("crs" if any(each.role == "crs" for each in tables) else "pms")
        for table in (each for each in tables if each.role == master.role):
            master.add(table)
        self._master_name: MasterName = "CRS" if master.role == "crs" else "PMS"
        self._masters = {"crs": Store(Product), "pms": Store(Product)}
        self._mappings, self._listings = ChannelRows(master), ChannelRows(master)
        self._notes, self._unread, self._texts = Store(Note), Unread(), SharedTexts(tables)
        self._named = {each.label for each in tables if each.plan.is_named}
        """The tables in which a fault is an error."""
        self._has_mappings = any(each.role == "mappings" for each in tables)

        owners = owners_of(tables, config.property, needs_name=needs_name)
        for table, problem in owners.problems:
            self._fault(problem, table.label, self.problems, self.review[""])
        for number, properties in owners.of_rows.items():
            self._read(CellReader(tables[number], properties, config, today))
        self.problems = list(dict.fromkeys(self.problems))  # a grid's channels share their rows
        self.property_codes = self._checkable(owners.property_codes, owners.of_notes_alone)
        self.review[""] += self._half_mapped()
        in_exports = self.channel_names.in_exports
        self._scopes: dict[str, ChannelScope] = defaultdict(ChannelScope)
        for scope in config.channels:
            self._scopes[in_exports(scope.name) or scope.name] |= scope
        self._unread.add_ownerless(self._masters, self._mappings.active)
        self._live = config.live_channels and tuple(
            dict.fromkeys(in_exports(n) or n for n in config.live_channels)
        )

    @property
    def is_unusable(self) -> bool:
        return any(problem.property_code is None for problem in self.problems)

    def _read(self, reader: CellReader) -> None:
        table = reader.table
        if "property" in table:
            reader.report_blank(~reader.properties.where(), "property")
        match table.role:
            case "mappings":
                self._mappings.add(reader, self.channel_names.of_rows(table))
                # Two ids in one cell of a grid are one supplied row.
                is_first = np.diff(table.row_numbers, prepend=0) != 0
                self.supplied_rows.update(reader.properties.take(is_first).counts())
            case "listings":
                self._listings.add(reader, self.channel_names.of_rows(table))
            case "notes":
                add_notes(self._notes, reader)
            case master:
                add_products(self._masters[master], reader)
        self._unread.add_errors(reader)
        self.problems += reader.problems
        for property_code, item in reader.review:
            if item not in self.review[property_code][-20:]:
                self.review[property_code].append(item)

    def _fault(
        self, problem: Problem, table: str, problems: list[Problem], review: list[ReviewItem]
    ) -> None:
        problems.append(problem) if table in self._named else review.append(as_review_item(problem))

    def _checkable(self, codes: list[str], of_notes_alone: list[str]) -> list[str]:
        """The hotels that the master has. With no mappings, only those in a catalogue."""
        master, stores = (
            self._masters[self._master_name.lower()],
            (self._mappings.active, self._listings.active, self._notes),
        )
        unknown: dict[str, Mapping | Note] = {}
        for code in (code for code in (*codes, *of_notes_alone) if code not in master):
            if rows := [row for store in stores for row in store.of(code)[:1]]:
                unknown[code] = rows[0]
        for code, row in unknown.items():
            message = f"the {self._master_name} export has no rows for property {code}"
            problem = Problem("TABLE_PROPERTY_UNKNOWN", message, source_of(row), code)
            if isinstance(row, Note):
                problem = replace(
                    problem,
                    message=f'{message}, so its notes were not read, such as "{row.text[:200]}"',
                )
            self._fault(problem, row.file, self.problems, self.review[""])
            if row.file not in self._named:
                self.supplied_rows[""] += self.supplied_rows.pop(code, 0)
        kept = [c for c in codes if c not in unknown or unknown[c].file in self._named]
        if not any(code in master for code in kept) and not self.problems:
            message = f"the {self._master_name} holds none of the hotels {some_of(codes, 3)}"
            self.problems.append(Problem("TABLE_PROPERTY_UNKNOWN", message))
        return (
            kept if self._has_mappings else [c for c in kept if c in self._listings.active] or kept
        )

    def _half_mapped(self) -> Iterator[ReviewItem]:
        """A rate's room may only tell rates apart, but then another table must map the rooms."""
        for kind, table in self._mappings.half_mapped.items():
            if not any(kind in kinds for kinds in self._mappings.kinds_on.values()):
                heading = heading_of(table.title("partner"))
                field = (
                    f"{kind}_code"
                    if heading.is_channels or heading.has("id")
                    else f"channel_{kind}_id"
                )
                line = column_line("mappings", field)
                message = f"The {kind}s were not checked, since no column gives {spoken(field)}. "
                message += hint("its header", line)
                yield ReviewItem("TABLE_COLUMN_MISSING", table.plan.source, message, line)

    def mapping_set(self, code: str) -> MappingSet:
        """Raise a DataError if this property's rows cannot be used."""
        review = list(self.review.get(code, ()))
        active, inactive = self._mappings.active.of(code), self._mappings.inactive.of(code)
        set_aside, notes = self._mappings.set_aside.of(code), self._notes.of(code)
        on_sale, off_sale = self._listings.active.of(code), self._listings.inactive.of(code)
        crs, pms = self._read_masters(code, notes, review)

        live = self._live
        if live is None and not self._has_mappings:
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
        dark = {
            row.channel: row
            for row in reversed(inactive)
            if row.channel not in live and row.channel
        }
        dark = dark if self._live is None else {}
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
                and ((row.channel, row.kind) not in unchecked or not self._has_mappings)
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
        yield from self._texts.differences(rows, crs, self._master_name)

    def repeated_codes(self) -> list[Problem]:
        """The faults of the masters alone, for when another table could not be read."""
        return [
            replace(problem, property_code=code)
            for code in self.property_codes
            for store in self._masters.values()
            for problem in index_master(store.of(code), "TABLE_CODE_REPEATED")[1]
        ]

    def _read_masters(
        self, code: str, notes: list[Note], review: list[ReviewItem]
    ) -> tuple[Master, Master]:
        """The master, and the PMS if that is another."""
        problems: list[Problem] = []
        faults = overlong_notes(notes, "TABLE_NOTE_TOO_LONG")
        notes[:] = (note for note in notes if len(note.text) <= MAX_NOTE_CHARACTERS)
        masters = {}
        for system, store in self._masters.items():
            master, conflicts = index_master(store.of(code), "TABLE_CODE_REPEATED")
            faults += conflicts
            masters[system.upper()] = held = {kind: each for kind, each in master.items() if each}
            for kind in sorted(store.kinds - held.keys()):
                message = f"The {system.upper()} export has no {kind}s for {code}: not checked."
                review.append(ReviewItem("MASTER_MISSING", "", message))
        for fault in faults:
            self._fault(fault, fault.source.rpartition(":")[0], problems, review)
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
