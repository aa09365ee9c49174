"""Give each product note the meaning of the labelled note whose wording it has.

The label is the one thing taken on trust. The rooms, channels and rows that a note names are read
from the packet's own text, never from the key.
"""

import re
from dataclasses import dataclass
from string import Formatter

from .packet import MappingRow, Packet, UnreadableError


@dataclass(frozen=True)
class Label:
    id: int
    event: str
    stale: list[str]
    wording: re.Pattern[str]


@dataclass(frozen=True)
class Note:
    line: int
    label: Label
    stale_channels: list[str]
    rows: list[MappingRow]  # stale after a repoint, or misprinted according to a correction


def compile_labels(labelled_notes: list[dict]) -> list[Label]:
    return [
        Label(number, note["event"], note["stale"], _wording(note["text"]))
        for number, note in enumerate(labelled_notes, start=1)
    ]


def read_notes(packet: Packet, labels: list[Label]) -> list[Note]:
    return [_read_note(packet, line, labels) for line in packet.product_notes]


def _wording(template: str) -> re.Pattern[str]:
    """Match the template exactly, with one code or date for each placeholder."""
    pattern, seen = "", set()
    for literal, name, _, _ in Formatter().parse(template):
        pattern += re.escape(literal)
        if name:
            pattern += f"(?P={name})" if name in seen else rf"(?P<{name}>[\w-]+)"
            seen.add(name)
    return re.compile(pattern)


def _read_note(packet: Packet, line: int, labels: list[Label]) -> Note:
    text = packet.product_notes[line]
    matches = [(label, match) for label in labels if (match := label.wording.fullmatch(text))]
    if len(matches) != 1:
        raise UnreadableError(f"line {line}: worded like {len(matches)} labelled notes, not 1")
    label, named = matches[0][0], matches[0][1].groupdict()
    stale = packet.live_channels if label.stale == ["ALL"] else [named[ch] for ch in label.stale]
    rows = []
    if label.event == "repoint":
        rows = _room_rows(packet, named["ROOM"], stale)
    elif label.event == "correction":
        rows = _corrected_rows(packet, named)
        if len(rows) != 1:
            raise UnreadableError(f"line {line}: the correction names {len(rows)} rows, not 1")
    return Note(line, label, stale, rows)


def _room_rows(packet: Packet, room: str, channels: list[str]) -> list[MappingRow]:
    return [r for r in packet.live_rows if r.product == ("room", room) and r.channel in channels]


def _corrected_rows(packet: Packet, named: dict[str, str]) -> list[MappingRow]:
    if "ROW" in named:
        return [row for row in packet.live_rows if row.code == named["ROW"]]
    return _room_rows(packet, named["ROOM"], [named["CH1"]])
