"""The mapping set that packets and exports both become, and what is found in it.

An estate has a million rows, so they and what is found in them are msgspec's structs, which are
quicker to make and to read than dataclasses or named tuples.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple, get_args

import msgspec

from roommap.attributes import (
    NOTHING_SAID,
    Attribute,
    Attributes,
    Comparison,
    Value,
    compare,
    with_tax,
)

Kind = Literal["room", "rate"]
MasterName = Literal["CRS", "PMS"]
Panel = Literal["product", "case"]
BreakClass = Literal[
    "product_mismatch",
    "code_collision",
    "tax_treatment_drift",
    "inclusion_drift",
    "orphan_mapping",
    "duplicate_mapping",
    "unmapped_product",
    "none",
]
Reason = Literal[
    "attribute",
    "unsellable",
    "stale_listing",
    "pms_differs",
    "no_target",
    "missing_from_crs",
    "missing_from_pms",
    "inactive_in_pms",
    "not_listed",
    "inactive_on_channel",
    "shared_target",
    "two_targets",
    "no_mapping",
]
LeakReason = Literal[
    "channel_dark", "private_rate", "shared_id", "derived_unmapped", "pms_only", "other_column"
]
State = Literal["open", "withdrawn", "waived"]

UNNAMED_PROPERTY = "PROPERTY"
"""The code of a sole hotel that no table names."""
KINDS: tuple[Kind, ...] = get_args(Kind)
BY_SEVERITY: tuple[BreakClass, ...] = get_args(BreakClass)


class Product(msgspec.Struct, frozen=True, gc=False):
    """A room type or a rate plan, as one master holds it."""

    code: str
    kind: Kind
    attributes: Attributes
    sellable: bool
    file: str
    line: int
    pseudo: bool = False
    """A posting room or a house-use rate, which no channel is expected to list."""
    name: str = ""
    pms_code: str = ""
    """The PMS's own code for it, where that is known to be another than the CRS's."""
    distributed: bool = True
    private: bool = False
    """A staff, corporate, group or voice-only rate, which is not for the public."""


class Mapping(msgspec.Struct, frozen=True, gc=False):
    """One channel code and the CRS code behind it.

    A room-and-rate pair row becomes two mappings, each with the other's code as `partner`.
    """

    channel: str
    code: str
    kind: Kind
    target: str
    attributes: Attributes
    file: str
    line: int
    partner: str | None = None
    name: str = ""
    """The channel's own name for the product."""


class Unlisted(NamedTuple):
    """Why a channel's catalogue does not sell what a live row maps."""

    reason: Literal["not_listed", "inactive_on_channel"]
    listing: Mapping | None = None
    as_pair: bool = False
    """It sells the room and the rate, but not together."""


class Leak(NamedTuple):
    """What looks wrong in a hotel's exports, though no test of the standard fails."""

    reason: LeakReason
    break_class: BreakClass
    evidence: Mapping | Product
    message: str
    rows: tuple[Mapping, ...] = ()
    """The live rows that it puts in doubt."""


class Note(msgspec.Struct, frozen=True, gc=False):
    text: str
    panel: Panel
    file: str
    line: int
    about: str = ""
    """The room or rate that a tracker's own column gives, as typed."""
    channel: str = ""
    progress: Literal["", "open", "closed"] = ""
    date: str = ""


Row = Product | Mapping | Note
Master = dict[Kind, dict[str, Product]]


place_of: Callable[[Mapping], tuple[str, int, str]] = attrgetter("file", "line", "channel")
"""The supplied row that a mapping comes from. A line of a grid is one for each channel."""

link_of: Callable[[Mapping], tuple[str, str, Kind, str]] = attrgetter(
    "channel", "code", "kind", "target"
)
"""What a mapping links. Many rows of a table of pairs may repeat one link."""


def source_of(row: Row) -> str:
    return f"{row.file}:{row.line}"


@dataclass(frozen=True)
class ReviewItem:
    """Something that a person must settle before the check is complete."""

    code: str
    source: str
    message: str
    config_line: str = ""
    """The line that would settle it, with a gap for the answer."""
    question: str = ""
    """If this is a question, the key under which its answer is kept from check to check."""
    choices: tuple[str, ...] = ()
    """The answers to choose from. With none, the question takes any words."""


class MappingSet(msgspec.Struct, frozen=True, dict=True):
    """One property at one extract date. If a master has no "rate" key, no rates were supplied."""

    property_code: str
    crs: Master
    pms: Master
    live_channels: tuple[str, ...]
    mappings: list[Mapping]
    """The active rows of live channels, in the order supplied."""
    notes: list[Note] = []
    unmapped_listings: list[Mapping] = []
    """Products on sale in a channel's own catalogue that no mapping row mentions."""
    new_channel_listings: list[Mapping] = []
    """Those of a channel that has no mapping row yet. They get candidates, and are no breaks."""
    unlisted: dict[Mapping, Unlisted] = {}
    listing_of: dict[Mapping, Mapping] = {}
    """The row of a catalogue that describes a mapping, or that has it off sale."""
    listed_channels: frozenset[str] = frozenset()
    """The channels whose catalogue was supplied."""
    set_aside: list[Mapping] = []
    """Rows in force that could not be read, and so are in no test."""
    supplied_rows: int = 0
    ignored_rows: int = 0
    ignored_channels: tuple[str, ...] = ()
    not_for_sale: frozenset[tuple[str, Kind, str]] = frozenset()
    """Each (channel, kind, code) that needs no mapping: pseudo rooms, or scoped away."""
    tax_basis: dict[str, Value] = {}
    """By channel, a tax treatment that is expected in place of the CRS's."""
    review: list[ReviewItem] = []
    lines: list[str] = []
    """A packet's text, to cite from. Exports have none."""
    master_name: MasterName = "CRS"
    """Whose table `crs` is. A hotel with only a PMS has it there, and nothing in `pms`."""
    channel_aliases: dict[str, tuple[str, ...]] = {}
    """By live channel, the nicknames that the config adds."""
    leaks: list[Leak] = []
    switched_off: list[tuple[Mapping, bool]] = []
    """For each channel with every row switched off: one row, and whether other hotels use it."""

    @property
    def has_names(self) -> bool:
        """Whether any channel or the PMS gives a name to compare with the master's."""
        named = (self.mappings, self.unmapped_listings, *map(dict.values, self.pms.values()))
        return any(any(map(attrgetter("name"), rows)) for rows in named)

    @cached_property
    def rows_to(self) -> dict[Kind, dict[str, list[Mapping]]]:
        """The mappings, by kind and target."""
        rows_to: dict[Kind, dict[str, list[Mapping]]] = {kind: {} for kind in KINDS}
        for row in self.mappings:
            rows_to[row.kind].setdefault(row.target, []).append(row)
        return rows_to

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """Each mapping against its CRS row. A target that the CRS lacks says nothing."""
        expected = {
            kind: {code: product.attributes for code, product in self.crs.get(kind, {}).items()}
            for kind in KINDS
        }
        found = [
            compare(row.attributes, expected[row.kind].get(row.target, NOTHING_SAID))
            for row in self.mappings
        ]
        for index, row in enumerate(self.mappings if self.tax_basis else ()):
            if row.kind == "rate" and (basis := self.tax_basis.get(row.channel)):
                found[index] = compare(row.attributes, with_tax(found[index].other, basis))
        return found

    @cached_property
    def pms_comparisons(self) -> list[tuple[Product, Comparison]]:
        """Each PMS row against the CRS row of its code, whether or not a channel maps it."""
        return [
            (product, compare(product.attributes, sold[code].attributes))
            for kind, held in self.pms.items()
            if (sold := self.crs.get(kind))
            for code, product in held.items()
            if code in sold
        ]


class Finding(msgspec.Struct, frozen=True, gc=False):
    """One counted row in one break class."""

    break_class: BreakClass
    reason: Reason
    kind: Kind
    channel: str
    code: str
    target: str
    rows: list[Mapping]
    """Every supplied row that shows the break. An unmapped product has none."""
    evidence: Row
    """The line to cite."""
    crs: Product | None
    pms: Product | None
    differing: tuple[Attribute, ...] = ()
    state: State = "open"
    note: Note | None = None
    by_standard: "Finding | None" = None
    """What the standard's six attributes alone show, where further facts add to that.

    A break's digest starts with this one's, so that a waiver holds when more is compared.
    """

    @property
    def counted_row(self) -> Row:
        return self.rows[0] if self.rows else self.evidence


@dataclass(frozen=True)
class Answer:
    """What every arm says of one property. The first five fields are graded."""

    break_count: int
    break_class: BreakClass
    position: str
    action: str
    citation: str | None
    confidence: float | None = None
    why: str = ""
