"""Every property in a set of exports."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fnmatch import fnmatchcase

from roommap.errors import DataError, Problem
from roommap.inputs.config import ChannelScope, Config
from roommap.inputs.exports.cells import CellReader, Spellings
from roommap.inputs.exports.codes import align_pms, align_targets, rounded_ids
from roommap.inputs.exports.listings import join_listings
from roommap.inputs.exports.owners import owners_of
from roommap.inputs.exports.rows import ChannelRows, Store, add_mappings, add_notes, add_products
from roommap.inputs.masters import index_master, overlong_notes
from roommap.inputs.tables import Table
from roommap.records import (
    Kind,
    Mapping,
    MappingSet,
    Master,
    Note,
    Product,
    ReviewItem,
    place_of,
    source_of,
)

_UNSCOPED = ChannelScope()


class Estate:
    """Reads the tables once, then gives one property's mapping set at a time."""

    def __init__(
        self, tables: list[Table], config: Config, today: date, *, needs_name: bool
    ) -> None:
        self.problems: list[Problem] = []
        self.supplied_rows: Counter[str] = Counter()
        self._config = config
        self._review: dict[str, list[ReviewItem]] = defaultdict(list)
        self._masters = {"crs": Store(Product), "pms": Store(Product)}
        self._mappings = ChannelRows(Store(Mapping), Store(Mapping))
        self._listings = ChannelRows(Store(Mapping), Store(Mapping))
        self._notes = Store(Note)

        self.property_codes, owners = owners_of(tables, config.property, needs_name=needs_name)
        self.channel_name = Spellings(*config.live_channels or ())
        for table, properties in zip(tables, owners, strict=True):
            self._read(CellReader(table, properties, config, today))

    def _read(self, reader: CellReader) -> None:
        if "property" in reader.table:
            reader.refuse_blank(reader.properties == "", "property")
        match reader.table.role:
            case "mappings":
                add_mappings(self._mappings, reader, self.channel_name)
                self.supplied_rows.update(reader.properties.tolist())
            case "listings":
                add_mappings(self._listings, reader, self.channel_name)
            case "notes":
                add_notes(self._notes, reader)
            case master:
                add_products(self._masters[master], reader)
        self.problems += reader.table.problems + reader.problems
        for property_code, item in reader.review:
            self._review[property_code].append(item)

    def mapping_set(self, code: str) -> MappingSet:
        """Raise a DataError if this property's rows cannot be used."""
        review = list(self._review.get(code, ()))
        active, inactive = self._mappings.active.of(code), self._mappings.inactive.of(code)
        listings, notes = self._listings.active.of(code), self._notes.of(code)
        crs, pms = self._read_masters(code, [*active[:1], *listings[:1], *notes], review)

        unmapped: list[Mapping] = []
        rows = active
        if (off_sale := self._listings.inactive.of(code)) or listings:
            rows, unmapped, contradictions = join_listings(active, listings, off_sale)
            review += contradictions
        live = self._config.live_channels
        if live is None:
            live = tuple({row.channel: None for row in rows})
            review += _unmapped_channels(unmapped, {*live, *(row.channel for row in inactive)})
        else:
            rows = [row for row in rows if row.channel in live]
        dropped = inactive if rows is active else [*inactive, *_without(active, rows)]

        pms = align_pms(pms, crs, self._config.pms_codes, review)
        review += rounded_ids(rows)
        scopes = {name: self._config.channels.get(name.casefold(), _UNSCOPED) for name in live}
        return MappingSet(
            property_code=code,
            crs=crs,
            pms=pms,
            live_channels=live,
            mappings=align_targets(rows, crs, review),
            notes=notes,
            unmapped_listings=[row for row in unmapped if row.channel in live],
            listed_channels=frozenset(row.channel for row in (*listings, *off_sale)),
            supplied_rows=self.supplied_rows[code],
            ignored_rows=len(set(map(place_of, dropped))),
            ignored_channels=tuple(sorted({row.channel for row in dropped} - {*live, ""})),
            not_for_sale=self._not_for_sale(crs, pms, scopes),
            tax_basis={name: scope.tax for name, scope in scopes.items() if scope.tax},
            review=review,
        )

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
        problems = overlong_notes((r for r in others if isinstance(r, Note)), "TABLE_NOTE_TOO_LONG")
        masters = {}
        for system, store in self._masters.items():
            master, conflicts = index_master(store.of(code), "TABLE_CODE_REPEATED")
            problems += conflicts
            masters[system] = {kind: products for kind, products in master.items() if products}
            for kind in sorted(store.kinds - masters[system].keys()):
                message = f"The {system.upper()} export has no {kind}s for {code}: not checked."
                review.append(ReviewItem("MASTER_MISSING", "", message))
        if others and not masters["crs"]:
            message = f"the CRS export has no rows for property {code}"
            problems.append(Problem("TABLE_PROPERTY_UNKNOWN", message, source_of(others[0])))
        if problems:
            raise DataError(*(replace(problem, property_code=code) for problem in problems))
        return masters["crs"], masters["pms"]

    def _not_for_sale(
        self, crs: Master, pms: Master, scopes: dict[str, ChannelScope]
    ) -> frozenset[tuple[str, Kind, str]]:
        mapped_kinds = self._mappings.active.kinds | self._mappings.inactive.kinds
        exempt: set[tuple[str, Kind, str]] = set()
        for kind, products in crs.items():
            held = pms.get(kind, {})
            # With no mapping table for a kind, its products are not checked rather than unmapped.
            everywhere = [
                code
                for code, product in products.items()
                if product.pseudo
                or kind not in mapped_kinds
                or (code in held and held[code].pseudo)
            ]
            for channel, scope in scopes.items():
                if everywhere:
                    exempt.update((channel, kind, code) for code in everywhere)
                for pattern in self._config.not_for_sale + scope.not_for_sale:
                    exempt.update((channel, kind, c) for c in products if fnmatchcase(c, pattern))
        return frozenset(exempt)


def _unmapped_channels(listings: list[Mapping], mapped: set[str]) -> Iterator[ReviewItem]:
    for channel, row in {row.channel: row for row in reversed(listings)}.items():
        if channel not in mapped:
            message = f"{channel} has listings on sale but no mapping row. Is it spelt otherwise?"
            yield ReviewItem("LISTING_CHANNEL_UNKNOWN", source_of(row), message)


def _without(rows: list[Mapping], kept: list[Mapping]) -> list[Mapping]:
    places = set(map(place_of, kept))
    return [row for row in rows if place_of(row) not in places]
