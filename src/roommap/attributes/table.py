"""The attributes. A new one is an entry here, and its vocabulary."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from roommap.attributes import rates, rooms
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
    from_text: Callable[[str], Any] | None = None
    """Makes a meaning of any words, for an attribute whose meanings no list can hold."""

    @property
    def pms_break_class(self) -> str:
        """Two masters that hold different rooms under one code collide."""
        return "code_collision" if self.kind == "room" else self.break_class


TABLE: dict[Attribute, Definition] = {
    "occupancy": Definition(
        kind="room",
        break_class="product_mismatch",
        read=rooms.read_occupancy,
        choices=("1", "2", "3"),
        other_columns=("adults", "children", "extra_beds"),
    ),
    "beds": Definition(
        kind="room",
        break_class="product_mismatch",
        read=rooms.read_beds,
        choices=("1 king", "2 singles", "1 queen + 1 sofa bed", "1 double or 2 singles"),
        agree=rooms.same_beds,
        same=rooms.same_beds,
        other_columns=("bed_count",),
        combine=rooms.combine_beds,
    ),
    "view": Definition(
        kind="room",
        break_class="product_mismatch",
        read=rooms.read_view,
        choices=("sea", "partial sea", "garden", "city", "none"),
        from_text=rooms.as_text,
    ),
    "inclusions": Definition(
        kind="rate",
        break_class="inclusion_drift",
        read=rates.read_inclusions,
        choices=("room only", "breakfast", "half board", "full board", "breakfast + parking"),
        agree=rates.same_inclusions,
        same=rates.same_inclusions,
        other_columns=("meals", "breakfast"),
        combine=rates.combine_inclusions,
        from_text=rates.as_text,
    ),
    "tax": Definition(
        kind="rate",
        break_class="tax_treatment_drift",
        read=rates.read_tax,
        choices=("inclusive", "exclusive"),
        combine=rates.combine_tax,
    ),
    "cancellation": Definition(
        kind="rate",
        break_class="inclusion_drift",
        read=rates.read_cancellation,
        choices=("non-refundable", "24h", "7 days"),
        other_columns=("refundable", "cancel_deadline"),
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
