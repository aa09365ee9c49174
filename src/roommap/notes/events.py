"""What a product note can establish or raise, and what a reader may see to find it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from roommap.records import Kind, MappingSet, Product

MAX_NOTE_CHARACTERS = 4_000


class RowName(NamedTuple):
    """The names by which a note can point at one mapping row."""

    channel: str
    code: str
    kind: Kind
    target: str


class Naming(NamedTuple):
    """What people may call a product, other than its CRS code."""

    kind: Kind
    code: str
    pms_code: str = ""
    names: tuple[str, ...] = ()
    """Its name in the CRS, then its name in the PMS."""
    attributes: tuple[str, ...] = ()
    """The text of its CRS cells, since a note may call the Deluxe Room "the garden kings"."""


@dataclass(frozen=True)
class Codes:
    """All that a reader learns of a property: what things are called, and not what differs."""

    rooms: tuple[str, ...]
    rates: tuple[str, ...]
    channels: tuple[str, ...]
    """The live channels."""
    rows: tuple[RowName, ...]
    other_channels: tuple[str, ...] = ()
    """Channels that have rows but are not live."""
    namings: tuple[Naming, ...] = ()
    channel_aliases: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Pairs of a channel and the nicknames that the config gives it."""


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
class Concern:
    """Something else is wrong now with this product on these channels. It makes no finding."""

    kind: Kind
    code: str
    channels: frozenset[str]


@dataclass(frozen=True)
class Undecided:
    """The reader abstains, and a person must read the note."""

    why: str


@dataclass(frozen=True)
class Remark(Undecided):
    """The note is no repoint or correction, but may report some other fault with a product.

    It goes straight to a person: a language model, asked only about the events, would dismiss it.
    """


Established = Repoint | Correction | Concern
Reading = Established | Undecided | None
"""None is a note that establishes nothing."""

NoteReader = Callable[[Sequence[str], Codes], Sequence[Reading]]
"""Given one property's product notes and its codes, one reading for each note."""


def is_abstention(reading: Reading) -> bool:
    """Whether the reader could not tell which event the note is, if any."""
    return isinstance(reading, Undecided) and not isinstance(reading, Remark)


def codes_of(mapping_set: MappingSet) -> Codes:
    rows = (RowName(row.channel, row.code, row.kind, row.target) for row in mapping_set.mappings)
    return Codes(
        rooms=tuple(mapping_set.crs.get("room", ())),
        rates=tuple(mapping_set.crs.get("rate", ())),
        channels=mapping_set.live_channels,
        rows=tuple(dict.fromkeys(rows)),
        other_channels=mapping_set.ignored_channels,
        namings=tuple(
            _naming(product, mapping_set.pms.get(kind, {}).get(code, product))
            for kind, products in mapping_set.crs.items()
            for code, product in products.items()
        ),
        channel_aliases=tuple(mapping_set.channel_aliases.items()),
    )


def _naming(crs: Product, pms: Product) -> Naming:
    names = tuple(dict.fromkeys(filter(None, (crs.name, pms.name))))
    attributes = tuple(value.text for value in crs.attributes.cells.values())
    return Naming(crs.kind, crs.code, crs.pms_code or pms.pms_code, names, attributes)


def vetted(reading: Reading, codes: Codes) -> Reading:
    """Accept an event only if its room, row and channels exist."""
    match reading:
        case Repoint(room, _) if room not in codes.rooms:
            return Undecided("it reads as a repoint of a room that the CRS does not hold")
        case Repoint(_, stale) if not stale or not stale <= set(codes.channels):
            return Undecided("it reads as a repoint, but the stale channels are not live ones")
        case Concern(kind, code, _) if code not in (codes.rooms if kind == "room" else codes.rates):
            return Undecided("it reads as a concern about a product that the CRS does not hold")
        case Concern(_, _, channels) if not channels or not channels <= set(codes.channels):
            return Undecided("it reads as a concern, but its channels are not live ones")
        case Correction(row) if row not in codes.rows:
            return Undecided("it reads as a correction of a row that does not exist")
    return reading
