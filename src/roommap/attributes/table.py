"""The attributes. A new one is an entry here, and its vocabulary."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from roommap.attributes import beds, cancellation, inclusions, occupancy, tax, view
from roommap.attributes.values import Attribute, Cells, Read, Value


@dataclass(frozen=True)
class Definition:
    """All that is particular to one attribute."""

    kind: Literal["room", "rate"]
    break_class: Literal["product_mismatch", "tax_treatment_drift", "inclusion_drift"]
    """Of a difference on a channel."""
    read: Callable[[str], Any]
    """From folded text to a meaning, or to None if the words are not understood."""
    choices: tuple[str, ...]
    """What a hint offers: every meaning, or else examples of each form."""
    agree: Callable[[Any, Any], bool | None] = operator.eq
    """Of two meanings. None where they cannot tell."""
    same: Callable[[Any, Any], bool] = operator.eq
    """Of two stored meanings, for packets."""
    other_columns: tuple[str, ...] = ()
    """The fields that feed it, besides the one of its own name."""
    combine: Callable[[Cells, Read], Value | None] | None = None
    """From a row's cells to one value, or to None if those columns do not state the attribute."""
    read_or_quote: Callable[[str], Any] | None = None
    """Makes a meaning of any words, for an attribute whose meanings no list can hold."""

    @property
    def pms_break_class(self) -> str:
        """Two masters that hold different rooms under one code collide."""
        return "code_collision" if self.kind == "room" else self.break_class


TABLE: dict[Attribute, Definition] = {
    "occupancy": Definition(
        kind="room",
        break_class="product_mismatch",
        read=occupancy.read,
        choices=("1", "2", "3", "2 adults + 1 child"),
        agree=occupancy.agree,
        other_columns=("adults", "children", "extra_beds"),
        combine=occupancy.combine,
    ),
    "beds": Definition(
        kind="room",
        break_class="product_mismatch",
        read=beds.read,
        choices=("1 king", "2 singles", "1 queen + 1 sofa bed", "1 double or 2 singles"),
        agree=beds.agree,
        same=beds.same,
        other_columns=("bed_count",),
        combine=beds.combine,
    ),
    "view": Definition(
        kind="room",
        break_class="product_mismatch",
        read=view.read,
        choices=("sea", "partial sea", "garden", "city", "none"),
        agree=view.agree,
        read_or_quote=view.read_or_quote,
    ),
    "inclusions": Definition(
        kind="rate",
        break_class="inclusion_drift",
        read=inclusions.read,
        choices=("room only", "breakfast", "half board", "full board", "breakfast + parking"),
        agree=inclusions.agree,
        same=inclusions.same,
        other_columns=("meals", "breakfast"),
        combine=inclusions.combine,
        read_or_quote=inclusions.read_or_quote,
    ),
    "tax": Definition(
        kind="rate",
        break_class="tax_treatment_drift",
        read=tax.read,
        choices=("inclusive", "exclusive"),
        combine=tax.combine,
    ),
    "cancellation": Definition(
        kind="rate",
        break_class="inclusion_drift",
        read=cancellation.read,
        choices=("non-refundable", "refundable", "24h", "7 days"),
        agree=cancellation.agree,
        other_columns=("refundable", "cancel_deadline"),
        combine=cancellation.combine,
    ),
}
ATTRIBUTES: tuple[Attribute, ...] = tuple(TABLE)


def attributes_of(kind: str) -> tuple[Attribute, ...]:
    return tuple(name for name, definition in TABLE.items() if definition.kind == kind)


def columns_of(kind: str) -> dict[str, Attribute]:
    """Each field of a table that describes a room, or a rate, and the attribute that it feeds."""
    return {
        field: name for name in attributes_of(kind) for field in (name, *TABLE[name].other_columns)
    }
