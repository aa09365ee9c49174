"""A written hotel as tables: in step, but for what its own names and notes say."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from harness.generator.field.values import another_value

ATTRIBUTES = {"room": ("occupancy", "beds", "view"), "rate": ("board", "tax", "cancellation")}
SHARE_WITH_ATTRIBUTES = 0.5
"""Of a hotel's channels. The others give only ids and names."""

Written = dict[str, Any]
"""A line of hotels.jsonl, or a part of one."""


@dataclass
class Product:
    kind: str
    code: str
    name: str
    pms_code: str
    pms_name: str
    values: dict[str, str]
    pms_values: dict[str, str]


@dataclass
class Row:
    channel: str
    kind: str
    code: str
    name: str
    target: str
    values: dict[str, str]
    """Empty where the channel gives only a name."""


class Truth(NamedTuple):
    """A line of known.csv."""

    channel: str
    code: str
    target: str
    break_class: str
    evidence: str
    state: str = "open"
    note: int | None = None
    """Which of the hotel's notes shows it."""


@dataclass
class Hotel:
    code: str
    products: list[Product]
    rows: list[Row]
    notes: list[str]
    spoken_of: set[str]
    """Products that a note or a wrong name is about. Nothing is planted on them."""
    known: list[Truth] = field(default_factory=list)

    @property
    def is_clean(self) -> bool:
        return all(truth.state != "open" for truth in self.known)

    def row(self, channel: str, target: str) -> Row:
        return next(row for row in self.rows if (row.channel, row.target) == (channel, target))

    def mark(
        self,
        row: Row,
        break_class: str,
        evidence: str = "column",
        state: str = "open",
        note: int | None = None,
    ) -> None:
        self.known.append(
            Truth(row.channel, row.code, row.target, break_class, evidence, state, note)
        )


def class_of(attribute: str) -> str:
    if attribute in ATTRIBUTES["room"]:
        return "product_mismatch"
    return "tax_treatment_drift" if attribute == "tax" else "inclusion_drift"


def hotel_from(written: Written, rng: Random) -> Hotel:
    described = {name for name in written["channels"] if rng.random() < SHARE_WITH_ATTRIBUTES}
    described -= {wrong["channel"] for wrong in written["wrong_names"]}
    differences = [note["differs"] for note in written["notes"] if note["differs"]]
    described |= {differs["channel"] for differs in differences}
    spoken_of = {
        each["code"] for each in (*written["notes"], *written["wrong_names"], *differences)
    }
    hotel = Hotel(written["id"], [], [], [note["text"] for note in written["notes"]], spoken_of)
    for kind, attributes in ATTRIBUTES.items():
        for each in written[f"{kind}s"]:
            values = {name: str(each[name] or "") for name in attributes}
            names = (each[name] for name in ("code", "name", "pms_code", "pms_name"))
            code, name, pms_code, pms_name = names
            hotel.products.append(Product(kind, code, name, pms_code, pms_name, values, {**values}))
            for channel in written["channels"]:
                given = {**values} if channel in described else {}
                own_id, own_name = each["ids"][channel], each["names"][channel]
                hotel.rows.append(Row(channel, kind, own_id, own_name, code, given))
    for wrong in written["wrong_names"]:
        row = hotel.row(wrong["channel"], wrong["code"])
        row.name, row.values = wrong["name"], {}
        hotel.mark(row, "product_mismatch" if row.kind == "room" else "inclusion_drift", "name")
    for number, note in enumerate(written["notes"]):
        _apply(note, number, hotel)
    return hotel


def _apply(note: Written, number: int, hotel: Hotel) -> None:
    """A concern makes no break under the standard, and so leaves no mark."""
    if note["event"] == "repoint":
        for channel in note["channels"]:
            hotel.mark(hotel.row(channel, note["code"]), "product_mismatch", "note", note=number)
    if differs := note["differs"]:
        row, attribute = hotel.row(differs["channel"], differs["code"]), differs["attribute"]
        row.values[attribute] = another_value(attribute, row.values[attribute])
        if note["event"] == "correction":
            hotel.mark(row, class_of(attribute), "note", "withdrawn", number)
        else:
            hotel.mark(row, class_of(attribute))
