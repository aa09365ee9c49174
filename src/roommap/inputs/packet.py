"""The text packet: a title line and eight panels. A line is read or reported, never skipped."""

import re
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from roommap.attributes import Attributes, Glossary, packet_attributes
from roommap.attributes.words import fold
from roommap.errors import DataError, Fault
from roommap.inputs.files import MB, read_utf8, refuse_oversize
from roommap.inputs.masters import index_master, overlong_notes
from roommap.records import (
    KINDS,
    Kind,
    Mapping,
    MappingSet,
    Master,
    Note,
    Product,
    ReviewItem,
)

MAX_PACKET_BYTES = 5 * MB

_CRS_COLUMNS = ("CODE", "NAME", "ATTRIBUTES", "SELLABLE")
_PMS_COLUMNS = ("CODE", "NAME", "ATTRIBUTES")
_PANELS: dict[str, tuple[str, ...]] = {
    "PACKET FACTS": (),
    "CRS MASTER - ROOM TYPES": _CRS_COLUMNS,
    "CRS MASTER - RATE PLANS": _CRS_COLUMNS,
    "PMS MASTER - ROOM TYPES": _PMS_COLUMNS,
    "PMS MASTER - RATE PLANS": _PMS_COLUMNS,
    "CHANNEL MAPPINGS": ("CHANNEL", "CHANNEL CODE", "KIND", "MAPS TO", "CERTIFIED", "ATTRIBUTES"),
    "PRODUCT NOTES": (),
    "CASE NOTES": (),
}
_SELLABLE = {"sell yes": True, "sell no": False}
_GARBLED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufffd]")
_GLOSSARY = Glossary(unknown_is_text=True)

_Record = TypeVar("_Record")


def looks_like_a_packet(path: Path) -> bool:
    """By a panel heading near its top. Any other text file may be a table."""
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
        return any(_heading(line) in _PANELS for line in file.read(20_000).splitlines())
    return False


def read_packet(path: Path) -> MappingSet:
    return parse_packet(read_packet_text(path), path.name)


def read_packet_text(path: Path) -> str:
    refuse_oversize(path.name, path.stat().st_size, MAX_PACKET_BYTES, "PACKET_TOO_LARGE")
    return read_utf8(path, "PACKET_NOT_TEXT")


def parse_packet(text: str, file: str) -> MappingSet:
    """Raise a DataError that lists every fault, if there is any."""
    return _Parser(text, file).mapping_set()


class _Parser:
    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.lines = text.removeprefix("\ufeff").split("\n")
        self.problems: list[Fault] = []
        self.review: list[ReviewItem] = []
        self._refuse_what_is_no_packet(text)
        self.panels = self._split_panels()

    def mapping_set(self) -> MappingSet:
        facts = self._facts()
        crs, pms = self._master("CRS"), self._master("PMS")
        rows = self._table("CHANNEL MAPPINGS", self._mapping)
        notes = [
            Note(self.lines[number - 1].strip(), panel, self.file, number)
            for panel in ("product", "case")
            for number in self.panels.get(f"{panel.upper()} NOTES", [0])[1:]
        ]
        self.problems += overlong_notes(notes, "PACKET_NOTE_TOO_LONG")
        code = facts.get("property code")
        if self.problems or not code:
            raise DataError(*(replace(each, property_code=code or None) for each in self.problems))

        live = _channels(facts["live channels"])
        mappings = [
            structs.replace(row, channel=live[row.channel.casefold()])
            for row in rows
            if row.channel.casefold() in live
        ]
        ignored = (row.channel for row in rows if row.channel.casefold() not in live)
        return MappingSet(
            property_code=code,
            crs=crs,
            pms=pms,
            live_channels=tuple(live.values()),
            mappings=mappings,
            notes=notes,
            supplied_rows=len(rows),
            ignored_rows=len(rows) - len(mappings),
            ignored_channels=tuple(dict.fromkeys(ignored)),
            review=self.review,
            lines=self.lines,
        )

    def _report(self, code: str, number: int, message: str) -> None:
        self.problems.append(Fault(code, message, f"{self.file}:{number}"))

    def _refuse_what_is_no_packet(self, text: str) -> None:
        if not any(map(str.strip, self.lines)):
            self._report("PACKET_EMPTY", 1, "the packet is empty")
        elif "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            self._report("PACKET_NOT_TEXT", line, "this is binary data, not UTF-8 text")
        elif not any(_heading(line) in _PANELS for line in self.lines):
            self._report("PACKET_PANEL_MISSING", 1, "no panel heading, such as PACKET FACTS, found")
        if self.problems:
            raise DataError(*self.problems)

    def _split_panels(self) -> dict[str, list[int]]:
        """The line numbers of each panel, its heading first."""
        filled = [(number, line) for number, line in enumerate(self.lines, 1) if line.strip()]
        if _heading(filled[0][1]) in _PANELS:
            self._report("PACKET_HEADING", filled[0][0], "the title line is missing")
        else:
            del filled[0]
        panels: dict[str, list[int]] = {}
        current: list[int] | None = None
        for (number, line), (_, following) in pairwise([*filled, (0, "")]):
            if line[0].isspace():
                if current is None:
                    self._report("PACKET_LINE", number, "this line comes before the first panel")
                else:
                    current.append(number)
            elif (
                current
                and current is panels.get("CASE NOTES")
                and _is_forged(line, following, panels)
            ):
                current.append(number)
                message = (
                    f"{line.strip()[:60]!r} starts in column 1 among the case notes. "
                    "It and the lines under it were read as case notes, and changed nothing."
                )
                self.review.append(ReviewItem("NOTE_HEADING", f"{self.file}:{number}", message))
            elif (heading := _heading(line)) in panels:
                message = f"the heading {heading} is repeated; it is first on line"
                self._report("PACKET_HEADING_REPEATED", number, f"{message} {panels[heading][0]}")
                current = []
            elif heading in _PANELS:
                current = panels[heading] = [number]
            else:
                message = f"{line.strip()[:60]!r} starts in column 1, but is not a panel heading"
                self._report("PACKET_HEADING", number, message)
                current = []
        if missing := [heading for heading in _PANELS if heading not in panels]:
            message = f"the packet ends without {', '.join(missing)}; it may be truncated"
            self._report("PACKET_PANEL_MISSING", filled[-1][0], message)
        return panels

    def _facts(self) -> dict[str, str]:
        facts: dict[str, str] = {}
        if "PACKET FACTS" not in self.panels:
            return facts
        heading, *numbers = self.panels["PACKET FACTS"]
        for number in numbers:
            label, *values = _cells(self.lines[number - 1])
            if label.lower() in facts:
                self._report("PACKET_FACT", number, f"the fact {label!r} is given twice")
            elif _GARBLED.search(self.lines[number - 1].rstrip()):
                self._report("PACKET_FACT", number, "the line holds garbled characters")
            facts[label.lower()] = " ".join(values)
        if not facts.get("property code"):
            self._report("PACKET_FACT", heading, "PACKET FACTS gives no Property code")
        if "live channels" not in facts:
            self._report("PACKET_FACT", heading, "PACKET FACTS has no Live channels line")
        return facts

    def _master(self, system: str) -> Master:
        rooms = self._table(f"{system} MASTER - ROOM TYPES", partial(self._product, "room"))
        rates = self._table(f"{system} MASTER - RATE PLANS", partial(self._product, "rate"))
        master, problems = index_master(rooms + rates, "PACKET_CODE_REPEATED")
        self.problems += problems
        return master

    def _table(self, heading: str, read: Callable[[list[str], int], _Record]) -> list[_Record]:
        if heading not in self.panels:
            return []
        columns = _PANELS[heading]
        start, *numbers = self.panels[heading]
        if not numbers or tuple(_cells(self.lines[numbers[0] - 1].upper())) != columns:
            message = f"{heading} must open with the column names {', '.join(columns)}"
            self._report("PACKET_LINE", numbers[0] if numbers else start, message)
        records = []
        for number in numbers[1:]:
            try:
                records.append(read(_row(self.lines[number - 1], columns), number))
            except ValueError as error:
                self._report("PACKET_LINE", number, f"cannot read this row of {heading}: {error}")
        return records

    def _product(self, kind: Kind, cells: list[str], number: int) -> Product:
        code, name, attributes, *sellable = cells
        on_sale = _SELLABLE.get(fold(sellable[0])) if sellable else True
        if on_sale is None:
            raise ValueError(f"{sellable[0]!r} is neither 'sell yes' nor 'sell no'")
        values = _attributes(kind, attributes)
        return Product(code, kind, values, on_sale, self.file, number, name=name)

    def _mapping(self, cells: list[str], number: int) -> Mapping:
        channel, code, written_kind, target, _certified, attributes = cells
        kind = next((kind for kind in KINDS if kind == written_kind.lower()), None)
        if kind is None:
            raise ValueError(f"the kind {written_kind!r} is neither 'room' nor 'rate'")
        return Mapping(
            channel, code, kind, target, _attributes(kind, attributes), self.file, number
        )


def _heading(line: str) -> str:
    return "" if line[:1].isspace() else " ".join(line.upper().replace("\u2013", "-").split())


def _is_forged(line: str, following: str, seen: Container[str]) -> bool:
    """Whether an unindented line among the case notes is note text, and no real heading.

    A repeated table heading is real if its column names follow it, or if it ends the packet.
    """
    if (heading := _heading(line)) not in seen:
        return heading not in _PANELS
    columns = _PANELS[heading]
    return not columns or (bool(following) and tuple(_cells(following.upper())) != columns)


def _cells(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def _row(line: str, columns: tuple[str, ...]) -> list[str]:
    if _GARBLED.search(line.rstrip()):
        raise ValueError("it holds garbled characters")
    cells = _cells(" | ".join(part.strip() for part in line.split("|")))
    if len(cells) != len(columns):
        raise ValueError(
            f"it has {len(cells)} cells, not {len(columns)} (two or more spaces part the cells)"
        )
    return cells


@lru_cache(maxsize=2**12)
def _attributes(kind: Kind, cell: str) -> Attributes:
    names, texts = packet_attributes(kind), [text.strip() for text in cell.split("|")]
    if len(texts) != len(names) or not all(texts):
        raise ValueError(f"a {kind} needs the three attributes {' | '.join(names)}")
    pairs = zip(names, texts, strict=True)
    return _GLOSSARY.attributes((name, _GLOSSARY.value(name, text)) for name, text in pairs)


def _channels(listed: str) -> dict[str, str]:
    """The live channels as the facts spell them, by folded name."""
    names = (name.strip() for name in re.split(r"[,;]", listed))
    return {
        name.casefold(): name for name in names if name.strip("()-").lower() not in ("", "none")
    }
