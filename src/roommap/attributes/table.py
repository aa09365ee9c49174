"""The one table of facts, for columns and names. A new fact is an entry here, and its words."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from roommap.attributes import (
    beds,
    cancellation,
    features,
    inclusions,
    occupancy,
    quantities,
    tax,
    view,
)
from roommap.attributes.values import Attribute, Cells, Read, Value


@dataclass(frozen=True)
class Definition:
    """All that is particular to one attribute."""

    kind: Literal["room", "rate"]
    read: Callable[[str], Any]
    """From folded text to a meaning, or to None if the words are not understood."""
    choices: tuple[str, ...]
    """What a hint offers: every meaning, or else examples of each form."""
    agree: Callable[[Any, Any], bool | None] = operator.eq
    """Whether two meanings agree, or None if that cannot be told."""
    same: Callable[[Any, Any], bool] = operator.eq
    """Whether two `Value.stored` meanings are the same. Packets use this in place of `agree`."""
    other_columns: tuple[str, ...] = ()
    """The fields that feed it, besides the one of its own name."""
    combine: Callable[[Attribute, Cells, Read], Value | None] | None = None
    """From a row's cells to one value, or to None if those columns do not state the attribute."""
    read_or_quote: Callable[[str], Any] | None = None
    """Makes a meaning of any words, for an attribute whose meanings no list can hold."""
    states_itself: Callable[[str], bool] | None = None
    """Whether a cell is this attribute's under any header, as "Non-smoking" and "EUR" are."""
    is_closed: bool = False
    """Whether `choices` holds every meaning."""
    in_packets: bool = False
    """Whether it is one of the standard's six. Exports may hold any fact."""
    own_class: Literal["tax_treatment_drift"] | None = None
    usually: str | None = None
    """What a name that omits this fact is taken to say: "non-smoking", for smoking."""
    is_extra: bool = False
    """A perk, such as a balcony. A name may omit it, but not claim one that only others have."""

    @property
    def break_class(self) -> Literal["product_mismatch", "tax_treatment_drift", "inclusion_drift"]:
        """The class of break when a channel differs from the master in this attribute."""
        return self.own_class or ("product_mismatch" if self.kind == "room" else "inclusion_drift")

    @property
    def pms_break_class(self) -> str:
        """The class of break when the PMS differs from the CRS in this attribute."""
        return "code_collision" if self.kind == "room" else self.break_class


def feature(kind: Literal["room", "rate"], *choices: str, **in_names: Any) -> Definition:
    """A fact with a few named values, whose spellings are in the vocabulary's [features]."""
    reader = features.Feature(choices)
    return Definition(
        kind,
        reader.read,
        choices,
        features.agree,
        combine=reader.combine,
        states_itself=reader.states_itself,
        is_closed=True,
        **in_names,
    )


def extra(name: str) -> Definition:
    """Something that a room has or lacks, such as a balcony."""
    return feature("room", name, f"no {name}", is_extra=True)


def number(kind: Literal["room", "rate"], **particulars: Any) -> Definition:
    usual = Definition(
        kind, quantities.read, ("1", "2", "3"), quantities.agree, combine=quantities.combine
    )
    return replace(usual, **particulars)


TABLE: dict[Attribute, Definition] = {
    "occupancy": Definition(
        kind="room",
        in_packets=True,
        read=occupancy.read,
        choices=("1", "2", "3", "2 adults + 1 child"),
        agree=occupancy.agree,
        other_columns=("adults", "children", "extra_beds"),
        combine=occupancy.combine,
    ),
    "beds": Definition(
        kind="room",
        in_packets=True,
        read=beds.read,
        choices=("1 king", "2 singles", "1 queen + 1 sofa bed", "1 double or 2 singles"),
        agree=beds.agree,
        same=beds.same,
        other_columns=("bed_count",),
        combine=beds.combine,
    ),
    "view": Definition(
        kind="room",
        in_packets=True,
        read=view.read,
        choices=("sea", "partial sea", "garden", "city", "none"),
        agree=view.agree,
        read_or_quote=view.read_or_quote,
    ),
    "inclusions": Definition(
        kind="rate",
        in_packets=True,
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
        in_packets=True,
        own_class="tax_treatment_drift",
        read=tax.read,
        choices=("inclusive", "exclusive"),
        is_closed=True,
        combine=tax.combine,
    ),
    "cancellation": Definition(
        kind="rate",
        in_packets=True,
        read=cancellation.read,
        choices=("non-refundable", "refundable", "24h", "7 days"),
        agree=cancellation.agree,
        other_columns=("refundable", "cancel_deadline"),
        combine=cancellation.combine,
    ),
    "adults": number("room", combine=quantities.combine_adults),
    "children": number(
        "room",
        choices=("adults only", "1", "2"),
        other_columns=("adults_only",),
        combine=quantities.combine_children,
    ),
    "unit": Definition("room", features.read_unit, ("room", "suite", "villa"), features.agree),
    "bedrooms": number("room"),
    "grade": Definition(
        "room", features.read_grade, ("standard", "superior", "deluxe"), features.agree_in_grade
    ),
    "floor_area": Definition(
        kind="room",
        read=quantities.read_area,
        choices=("25 sqm", "270 sq ft"),
        agree=quantities.agree_in_area,
        combine=quantities.combine_area,
    ),
    "floor": number(
        "room",
        read=quantities.read_floor,
        choices=("ground floor", "low floor", "high floor", "3"),
        is_extra=True,
        agree=quantities.agree_in_floor,
    ),
    "accessible": feature("room", "accessible", "not accessible", usually="not accessible"),
    "smoking": feature("room", "smoking", "non-smoking", usually="non-smoking"),
    "bathroom": feature("room", "private bathroom", "shared bathroom", usually="private bathroom"),
    "window": feature("room", "window", "no window", usually="window"),
    "private_pool": feature("room", "private pool", "no private pool", usually="no private pool"),
    "club_access": feature(
        "room", "club access", "no club access", usually="no club access", is_extra=True
    ),
    "dormitory_sex": feature("room", "female", "male", "mixed", usually="mixed"),
    "dormitory_size": number("room"),
    "balcony": extra("balcony"),
    "kitchen": extra("kitchen"),
    "hot_tub": extra("hot tub"),
    "sauna": extra("sauna"),
    "fireplace": extra("fireplace"),
    "pool_access": extra("pool access"),
    "private_garden": extra("private garden"),
    "package": Definition("rate", features.read_package, ("parking", "ski pass"), features.agree),
    "currency": Definition(
        "rate",
        features.read_currency,
        ("EUR", "USD"),
        features.agree,
        states_itself=features.is_a_known_currency,
    ),
    "minimum_stay": number("rate", read=quantities.read_nights),
    "pricing_model": feature("rate", "per occupancy", "per room"),
}
ATTRIBUTES: tuple[Attribute, ...] = tuple(TABLE)


def attributes_of(kind: str) -> tuple[Attribute, ...]:
    return tuple(name for name, definition in TABLE.items() if definition.kind == kind)


def packet_attributes(kind: str) -> tuple[Attribute, ...]:
    return tuple(name for name in attributes_of(kind) if TABLE[name].in_packets)


def columns_of(kind: str) -> dict[str, Attribute]:
    """Each field of a table that describes a room, or a rate, and the attribute that it feeds."""
    return {
        field: name for name in attributes_of(kind) for field in (name, *TABLE[name].other_columns)
    }
