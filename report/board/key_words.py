"""Why a hotel's key counts a row as a break: a sentence, and the rows that show it.

The key gives only a row and its kind of evidence. The field, its two values and the other side's
row come from running the table tests on that hotel again.
"""

import re
from functools import cached_property
from typing import NamedTuple

from roommap.answers import explain
from roommap.breaks import find_breaks
from roommap.evaluation.exports.corpus import Hotel
from roommap.evaluation.exports.known import Known, RowKey, row_key
from roommap.inputs.config import Config
from roommap.records import Finding, Mapping, Note, Product, Row, source_of


class Reason(NamedTuple):
    sentence: str
    rows: list[Row]
    """The rows of the tables in which the break can be seen."""


class KeyInWords:
    def __init__(self, hotel: Hotel, config: Config) -> None:
        self.hotel, self._config = hotel, config

    def reason(self, known: Known) -> Reason:
        key, note = known.key, self.deciding_note(known)
        row, own_rows = self.row_in_words(key), list[Row](self.hotel.rows[key])
        the_note = f"the note at {source_of(note)}" if note else "a note"
        if not known.is_break:
            return Reason(f"{row}: no break, since {the_note} says that it is only misprinted.", [])
        if known.evidence == "note":
            return Reason(f"{row}: {the_note} shows a break that no column does.", own_rows)
        products = self.products(key)[:1]
        if known.evidence == "name":
            sentence = f"{row}: its name does not fit the product{self.names(key)}."
            return Reason(sentence, [*own_rows, *products])
        if findings := self._findings.get(key):
            sentence = " ".join(explain(self.hotel.mapping_set, each) for each in findings)
            return Reason(sentence, [row for each in findings for row in _showing(each)])
        # The table tests miss this break too, so all that can be given is both sides in full.
        sides = [f"“{each.attributes}”" for each in (*self.hotel.rows[key][:1], *products)]
        sentence = f"{row}: the key says that a column differs, in {' against '.join(sides)}."
        return Reason(sentence, [*own_rows, *products])

    def row_in_words(self, key: RowKey) -> str:
        row = next(iter(self.hotel.rows.get(key, ())), None)
        if isinstance(row, Mapping):
            return f"{row.channel} {row.code}, mapped to {row.target}"
        return f"{row.kind} {row.code}" if row else " ".join(filter(None, key))

    def names(self, key: RowKey) -> str:
        pairs = zip(self.hotel.rows.get(key, ()), self.products(key), strict=False)
        return next((f" (“{row.name}”, for “{product.name}”)" for row, product in pairs), "")

    def products(self, key: RowKey) -> list[Product]:
        """What the row is mapped to: in the master, and then in the PMS."""
        held = self.hotel.mapping_set
        return [
            product
            for row in self.hotel.rows.get(key, [])[:1]
            for master in (held.crs, held.pms)
            if (product := master.get(row.kind, {}).get(_product_code(row))) and product is not row
        ]

    def deciding_note(self, known: Known) -> Note | None:
        notes = self.hotel.mapping_set.notes
        ending = (n for n in notes if re.search(rf"(?<![\w-]){_place(n)}$", known.note))
        return next(ending, None)

    def notes_about(self, key: RowKey) -> list[Note]:
        """A run does not record which note it acted on. These are the ones that it may have been:
        those that give one of the row's codes, or else every product note."""
        notes = [note for note in self.hotel.mapping_set.notes if note.panel == "product"]
        codes = "|".join(re.escape(code) for code in (key.code, key.target) if code)
        giving = [n for n in notes if re.search(rf"\b(?:{codes})\b", n.text, re.IGNORECASE)]
        return giving or notes

    @cached_property
    def _findings(self) -> dict[RowKey, list[Finding]]:
        findings: dict[RowKey, list[Finding]] = {}
        for each in find_breaks(self.hotel.mapping_set):
            unmapped = each.reason == "no_mapping"
            key = row_key(each.channel, each.code, each.target, self._config, unmapped=unmapped)
            findings.setdefault(key, []).append(each)
        return findings


def _showing(finding: Finding) -> list[Row]:
    """Where two rows disagree, both of them. A mapping is not at fault when the masters differ."""
    is_a_difference = finding.reason in ("attribute", "pms_differs", "unsellable")
    return [finding.evidence, *([finding.crs] if is_a_difference and finding.crs else [])]


def _product_code(row: Mapping | Product) -> str:
    return row.target if isinstance(row, Mapping) else row.code


def _place(note: Note) -> str:
    return re.escape(source_of(note))
