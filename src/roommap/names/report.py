"""What the names of one property show."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from roommap.attributes import Attribute
from roommap.records import BreakClass, Kind, LeakReason, Mapping, Product

Verdict = Literal["agreed", "differed", "too_little"]


@dataclass(frozen=True)
class Suspect:
    """A mapping that a name puts in doubt. It is for a person to confirm, and is never a break."""

    break_class: BreakClass
    reason: Literal["name", "swap", "pms_name", "pair_missing"] | LeakReason
    kind: Kind
    channel: str
    """Blank, as is `code`, where the two masters' names disagree."""
    code: str
    target: str
    rows: tuple[Mapping, ...]
    """The rows of that mapping; where the masters disagree, every row that sells the product."""
    evidence: Mapping | Product
    message: str
    resembles: str | None
    """The master code that the name fits best."""
    facts: tuple[str, ...]
    """What differs: attributes, or "word" for a proper name.

    Empty if nothing differs, and the name only fits another product better.
    """
    differing: tuple[Attribute, ...]
    """The attributes among those facts."""


class Doubt(NamedTuple):
    """A name that neither clearly agrees nor clearly differs. A model may be asked about it."""

    row: Mapping | Product
    """The first channel row with that name, or the PMS's row."""
    product: Product


@dataclass(frozen=True)
class NameReport:
    suspects: list[Suspect] = field(default_factory=list)
    verdicts: list[Verdict | None] = field(default_factory=list)
    """One for each of the set's mappings. None for a row with no name or an unknown target."""
    pms_verdicts: dict[tuple[Kind, str], Verdict] = field(default_factory=dict)
    """By kind and CRS code, where both masters name the product."""
    resembles: dict[tuple[str, str, Kind, str], str] = field(default_factory=dict)
    """The product that an orphan or a differing row fits best, by channel, code, kind, target."""
    unsure: list[Doubt] = field(default_factory=list)
