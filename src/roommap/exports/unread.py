"""Tracks rows whose code or hotel is unreadable, so that their absence causes no false break."""

from collections import defaultdict

from msgspec import structs

from roommap.attributes import NOTHING_SAID
from roommap.exports.cells import CellReader
from roommap.exports.store import Store
from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES
from roommap.records import Kind, Mapping, Master, Product, Unlisted


class Unread:
    def __init__(self) -> None:
        self.ownerless_mappings: set[tuple[str, Kind, str]] = set()
        """Channel, kind and target. Any property may be the one that has this mapping."""
        self._ownerless_codes: dict[str, set[str]] = defaultdict(set)
        self._with_errors: dict[str, set[str]] = defaultdict(set)
        """By role, the properties that have an error such as #REF! in place of a code."""

    def add_errors(self, reader: CellReader) -> None:
        table = reader.table
        if (table.errors or table.too_long) and table.role != "mappings":
            own = table.has_error(*MASTER_CODES, *CHANNEL_IDS) | ~reader.is_readable
            for role, rows in ((table.role, own), ("pms", table.has_error("pms_code", "crs_code"))):
                self._with_errors[role].update(reader.properties.take(rows).values)

    def add_ownerless(self, masters: dict[str, Store[Product]], mappings: Store[Mapping]) -> None:
        self.ownerless_mappings = {(row.channel, row.kind, row.target) for row in mappings.of("")}
        for role, store in masters.items():
            self._ownerless_codes[role] = {product.code for product in store.of("")}

    def seeming_orphans(
        self, owner: str, role: str, rows: list[Mapping], master: Master
    ) -> set[Mapping]:
        """The rows whose target the master lacks, but may well hold in a row that was not read."""
        if owner not in self._with_errors[role] and not self._ownerless_codes[role]:
            return set()
        missing = (row for row in rows if row.target and row.target not in master.get(row.kind, ()))
        return {row for row in missing if self._may_hold(owner, role, row.target)}

    def completed_pms(self, owner: str, crs: Master, pms: Master) -> Master:
        """The PMS, plus a blank row for each CRS product that an unreadable PMS row might be."""
        if owner not in self._with_errors["pms"] and not self._ownerless_codes["pms"]:
            return pms
        return {
            kind: {
                code: structs.replace(sold, attributes=NOTHING_SAID, name="")
                for code, sold in crs.get(kind, {}).items()
                if self._may_hold(owner, "pms", sold.pms_code or code)
            }
            | held
            for kind, held in pms.items()
        }

    def sure_of(self, owner: str, unlisted: dict[Mapping, Unlisted]) -> dict[Mapping, Unlisted]:
        """Drop the "not listed" faults if a catalogue has an unreadable id, which might be any."""
        if owner not in self._with_errors["listings"]:
            return unlisted
        return {row: fault for row, fault in unlisted.items() if fault.listing}

    def _may_hold(self, owner: str, role: str, code: str) -> bool:
        return owner in self._with_errors[role] or code in self._ownerless_codes[role]
