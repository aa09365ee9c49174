"""One break of any class that the columns show, planted on a product that no text is about."""

from dataclasses import replace
from random import Random

from harness.generator.field.hotel import Hotel, Product, Row, Truth, class_of
from harness.generator.field.values import another_value, is_stated
from roommap.records import BY_SEVERITY

CLASSES = BY_SEVERITY[:-1]


def plant(break_class: str, hotel: Hotel, rng: Random) -> None:
    """A hotel with no free row that could show this class is left as it is."""
    products = {p.code: p for p in hotel.products if p.code not in hotel.spoken_of}
    rows = [row for row in hotel.rows if row.target in products]
    if break_class == "code_collision":
        if rooms := [product for product in products.values() if product.kind == "room"]:
            _pms_differs(rng.choice(rooms), hotel, rng)
    elif break_class in ("orphan_mapping", "duplicate_mapping", "unmapped_product"):
        if rows:
            _coverage_gap(break_class, rng.choice(rows), hotel)
    elif cells := [
        (row, name)
        for row in rows
        for name, value in row.values.items()
        if class_of(name) == break_class and is_stated(value)
    ]:
        row, name = rng.choice(cells)
        row.values[name] = another_value(name, row.values[name])
        hotel.mark(row, break_class)


def _pms_differs(room: Product, hotel: Hotel, rng: Random) -> None:
    name = rng.choice([name for name, value in room.values.items() if is_stated(value)])
    room.pms_values[name] = another_value(name, room.values[name])
    for row in hotel.rows:
        if row.target == room.code:
            hotel.mark(row, "code_collision")


def _coverage_gap(break_class: str, row: Row, hotel: Hotel) -> None:
    if break_class == "unmapped_product":
        hotel.rows.remove(row)
        hotel.known.append(Truth(row.channel, "", row.target, break_class, "column"))
        return
    leftover = replace(row, code=f"{row.code}90")
    if break_class == "orphan_mapping":
        leftover.target = f"{row.target}-OLD"
    else:
        hotel.mark(row, break_class)
    hotel.rows.insert(hotel.rows.index(row) + 1, leftover)
    hotel.mark(leftover, break_class)
