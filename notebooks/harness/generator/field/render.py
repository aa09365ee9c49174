"""From written hotels and a seed to the files of a corpus of exports."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, cycle
from random import Random

from harness.generator.core import HOLDING_STATES
from harness.generator.field.hotel import ATTRIBUTES, Hotel, Written, hotel_from
from harness.generator.field.plants import CLASSES, plant
from harness.generator.field.values import as_a_channel_says

SHARE_CLEAN = 1 / 3
SHARE_ALSO_PLANTED = 0.5
"""Of the hotels whose names or notes already show a break."""
SHARE_HELD = 0.3

_HEADERS = {
    "room": ("Max Occupancy", "Beds", "View"),
    "rate": ("Meal Plan", "Tax", "Cancellation"),
}
_Cells = Sequence[object]


def field_files(written: Sequence[Written], seed: int) -> dict[str, str]:
    """The text of each file, by name."""
    hotels = _planted(written, Random(f"field/{seed}"))
    draw = Random(f"field/{seed}/register")
    register = [
        (hotel.code, draw.choice(HOLDING_STATES) if draw.random() < SHARE_HELD else "certified")
        for hotel in hotels
    ]
    notes = ((hotel.code, note) for hotel in hotels for note in hotel.notes)
    return {
        **dict(_masters(hotels)),
        "mappings.csv": _mappings(hotels),
        "notes.csv": _csv(("Property", "Note"), notes),
        "register.csv": _csv(("Property", "State"), register),
        "known.csv": _known(hotels),
    }


def _planted(written: Sequence[Written], rng: Random) -> list[Hotel]:
    hotels = [hotel_from(each, rng) for each in written]
    clean = [hotel for hotel in hotels if hotel.is_clean]
    surplus = rng.sample(clean, max(0, len(clean) - round(SHARE_CLEAN * len(hotels))))
    also = [h for h in hotels if not h.is_clean and rng.random() < SHARE_ALSO_PLANTED]
    for hotel, break_class in zip([*surplus, *also], cycle(CLASSES), strict=False):
        plant(break_class, hotel, rng)
    return hotels


def _masters(hotels: list[Hotel]) -> Iterator[tuple[str, str]]:
    for kind, headers in _HEADERS.items():
        held = [(h.code, p) for h in hotels for p in h.products if p.kind == kind]
        code = f"{kind.title()} Code"
        crs = ((hotel, p.code, p.name, p.pms_code, *p.values.values()) for hotel, p in held)
        pms = ((hotel, p.pms_code, p.pms_name, *p.pms_values.values()) for hotel, p in held)
        yield f"crs-{kind}s.csv", _csv(("Property", code, "Name", "PMS Code", *headers), crs)
        yield f"pms-{kind}s.csv", _csv(("Property", code, "Description", *headers), pms)


def _mappings(hotels: list[Hotel]) -> str:
    header = ("Property", "Channel", "Kind", "Channel Code", "Name on Channel", "Maps To")
    attributes = (*ATTRIBUTES["room"], *ATTRIBUTES["rate"])
    rows = (
        (
            *(hotel.code, row.channel, row.kind, row.code, row.name, row.target),
            *(as_a_channel_says(row.values.get(name, "")) for name in attributes),
        )
        for hotel in hotels
        for row in hotel.rows
    )
    return _csv((*header, *_HEADERS["room"], *_HEADERS["rate"]), rows)


def _known(hotels: list[Hotel]) -> str:
    header = ("property", "channel", "channel code", "master code", "class", "evidence", "state")
    first_rows = accumulate((len(hotel.notes) for hotel in hotels), initial=2)
    rows = (
        (hotel.code, *truth[:-1], "" if truth.note is None else f"notes.csv:{first + truth.note}")
        for hotel, first in zip(hotels, first_rows, strict=False)
        for truth in hotel.known
    )
    return _csv((*header, "note"), rows)


def _csv(header: _Cells, rows: Iterable[_Cells]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()
