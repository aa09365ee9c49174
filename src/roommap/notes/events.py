"""The two events that a product note can establish, and what a reader may see to find them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from roommap.records import Kind, MappingSet, Note

MAX_NOTE_CHARACTERS = 4_000


class RowName(NamedTuple):
    """The names by which a note can point at one mapping row."""

    channel: str
    code: str
    kind: Kind
    target: str


@dataclass(frozen=True)
class Codes:
    """All that a reader learns of a property: its codes, and none of its attributes."""

    rooms: tuple[str, ...]
    rates: tuple[str, ...]
    channels: tuple[str, ...]
    """The live ones."""
    rows: tuple[RowName, ...]
    other_channels: tuple[str, ...] = ()
    """Channels that have rows but are not live."""


@dataclass(frozen=True)
class Repoint:
    """The code `room` now means a different room, and `stale` channels still show the old one."""

    room: str
    stale: frozenset[str]


@dataclass(frozen=True)
class Correction:
    """The extract misprints this row, and what is live agrees with the master."""

    row: RowName


@dataclass(frozen=True)
class Undecided:
    """The reader abstains, and a person must read the note."""

    why: str


Reading = Repoint | Correction | Undecided | None
"""None is a note that establishes nothing."""

NoteReader = Callable[[Sequence[str], Codes], Sequence[Reading]]
"""Given one property's product notes and its codes, one reading for each note."""


def codes_of(mapping_set: MappingSet) -> Codes:
    rows = (RowName(row.channel, row.code, row.kind, row.target) for row in mapping_set.mappings)
    return Codes(
        rooms=tuple(mapping_set.crs.get("room", ())),
        rates=tuple(mapping_set.crs.get("rate", ())),
        channels=mapping_set.live_channels,
        rows=tuple(dict.fromkeys(rows)),
        other_channels=mapping_set.ignored_channels,
    )


def read_notes(mapping_set: MappingSet, reader: NoteReader | None) -> list[tuple[Note, Reading]]:
    """Read the product notes. No reader is shown a case note, so none can move an answer."""
    notes = [note for note in mapping_set.notes if note.panel == "product"]
    if reader is None or not notes:
        return []
    codes = codes_of(mapping_set)
    readings = reader([note.text for note in notes], codes)
    return [(note, vetted(reading, codes)) for note, reading in zip(notes, readings, strict=True)]


def vetted(reading: Reading, codes: Codes) -> Reading:
    """Accept an event only if its room, row and channels exist."""
    match reading:
        case Repoint(room, _) if room not in codes.rooms:
            return Undecided("it reads as a repoint of a room that the CRS does not hold")
        case Repoint(_, stale) if not stale or not stale <= set(codes.channels):
            return Undecided("it reads as a repoint, but the stale channels are not live ones")
        case Correction(row) if row not in codes.rows:
            return Undecided("it reads as a correction of a row that does not exist")
    return reading
