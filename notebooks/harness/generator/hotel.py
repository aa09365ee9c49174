"""A hotel as plain structures, built with every table in step.

Rows compare by identity, so that a planted break can point at a row before it has a line number.
"""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import product
from random import Random
from typing import Literal

from harness.generator import vocabulary as words
from roommap.records import BreakClass, Kind

CodeStyle = Literal["short", "plain", "numbered", "long"]


@dataclass(eq=False)
class MasterRow:
    code: str
    kind: Kind
    name: str
    values: dict[str, str]
    sellable: bool = True

    def copy(self) -> "MasterRow":
        return replace(self, values=dict(self.values))


@dataclass(eq=False)
class ChannelRow:
    channel: str
    code: str
    kind: Kind
    target: str
    values: dict[str, str]


@dataclass(eq=False)
class NoteRow:
    """A development note with its placeholders filled."""

    id: int
    text: str
    event: str
    kind: str
    stale: list[str]
    values: dict[str, str]


AnyRow = MasterRow | ChannelRow | NoteRow


@dataclass
class Planted:
    """One counted row in one class. `evidence` is the line to cite, where that is another one."""

    break_class: BreakClass
    row: MasterRow | ChannelRow
    evidence: AnyRow | None = None
    withdrawn: bool = False


@dataclass
class Hotel:
    name: str
    region: str
    systems: tuple[str, str]
    extracted: date
    certified: date
    channels: list[str]
    numeric_channel_codes: bool
    spare: list[MasterRow]
    """Products that the hotel does not have, for breaks that need a new code."""
    crs: list[MasterRow] = field(default_factory=list)
    pms: list[MasterRow] = field(default_factory=list)
    mappings: list[ChannelRow] = field(default_factory=list)
    product_notes: list[NoteRow] = field(default_factory=list)
    case_notes: list[str] = field(default_factory=list)
    planted: list[Planted] = field(default_factory=list)
    claimed: set[str] = field(default_factory=set)
    codes_issued: int = 0

    def add(self, item: MasterRow) -> MasterRow:
        self.crs.append(item)
        self.pms.append(item.copy())
        return item

    def map(self, item: MasterRow, channel: str, suffix: str = "") -> ChannelRow:
        self.codes_issued += 1
        tail = str(40_000 + 37 * self.codes_issued) if self.numeric_channel_codes else item.code
        code = f"{words.CHANNEL_PREFIXES[channel]}-{tail}{suffix}"
        row = ChannelRow(channel, code, item.kind, item.code, dict(item.values))
        self.mappings.append(row)
        return row

    def claim(self, kind: Kind, rng: Random) -> MasterRow:
        """A sellable product that no other plant has touched, so that plants never interact."""
        free = [i for i in self.crs if i.kind == kind and i.sellable and i.code not in self.claimed]
        item = rng.choice(free)
        self.claimed.add(item.code)
        return item

    def take_spare(self, kind: Kind) -> MasterRow:
        item = next(item for item in self.spare if item.kind == kind)
        self.spare.remove(item)
        return item

    def rows_to(self, item: MasterRow) -> list[ChannelRow]:
        return [r for r in self.mappings if r.target == item.code and r.channel in self.channels]

    def in_pms(self, item: MasterRow) -> MasterRow:
        return next(row for row in self.pms if row.code == item.code)


def build_hotel(
    rng: Random,
    *,
    channels: int,
    rooms: int,
    rates: int,
    code_style: CodeStyle = "plain",
    numeric_channel_codes: bool = False,
) -> Hotel:
    extracted = date(2026, 8, 3) + timedelta(days=rng.randrange(28))
    live = rng.sample(list(words.CHANNEL_PREFIXES), channels)
    hotel = Hotel(
        name=f"{rng.choice(words.PLACES)} {rng.choice(words.BUILDINGS)}",
        region=rng.choice(words.REGIONS),
        systems=(rng.choice(words.CRS_PRODUCTS), rng.choice(words.PMS_PRODUCTS)),
        extracted=extracted,
        certified=extracted - timedelta(days=rng.randrange(90, 240)),
        channels=[channel for channel in words.CHANNEL_PREFIXES if channel in live],
        numeric_channel_codes=numeric_channel_codes,
        spare=_catalogue(rng, code_style),
        case_notes=rng.sample(words.CASE_NOTES, rng.choice((0, 1, 1, 1))),
    )
    on_sale = [hotel.add(hotel.take_spare("room")) for _ in range(rooms)]
    on_sale += [hotel.add(hotel.take_spare("rate")) for _ in range(rates)]
    for channel, item in product(hotel.channels, on_sale):
        hotel.map(item, channel)
    return hotel


def _catalogue(rng: Random, style: CodeStyle) -> list[MasterRow]:
    """Every product that the vocabulary can describe, in random order."""
    items = []
    for tier, layout in product(words.ROOM_TIERS, words.ROOM_LAYOUTS):
        name, occupancy, beds = words.ROOM_LAYOUTS[layout]
        values = {"occupancy": occupancy, "beds": beds, "view": rng.choice(words.VALUES["view"])}
        code = _code(tier, layout, style, rng)
        items.append(MasterRow(code, "room", f"{words.ROOM_TIERS[tier]} {name}", values))
    tax = rng.choice(words.VALUES["tax"])
    for term, package in product(words.RATE_TERMS, words.RATE_PACKAGES):
        term_name, cancellation = words.RATE_TERMS[term]
        name, inclusions = words.RATE_PACKAGES[package]
        values = {"inclusions": inclusions, "tax": tax, "cancellation": cancellation}
        code = _code(term, package, style, rng)
        items.append(MasterRow(code, "rate", f"{term_name} {name}", values))
    rng.shuffle(items)
    return items


def _code(first: str, second: str, style: CodeStyle, rng: Random) -> str:
    match style:
        case "short":
            return first[0] + second
        case "plain":
            return first + second
        case "numbered":
            return f"{first}{second}{rng.randrange(10, 100)}"
        case "long":
            return f"{first}_{second}_{rng.randrange(100, 1000)}"
