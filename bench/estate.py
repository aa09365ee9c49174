"""An invented hotel group as three CSV exports, with two planted breaks at every property."""

import csv
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Literal, NamedTuple

from harness.training.labelled import read_labelled
from harness.training.sets import NOTES_DIR

Layout = Literal["code", "pair"]
BREAKS_PER_PROPERTY = 2

_CHANNELS = ("OTA-A", "OTA-B", "GDS-C", "WEB-D")
_ROOMS, _RATES = 8, 5
_PAIRS_PER_CHANNEL = 13
_ATTRIBUTES = ["Max Occupancy", "Beds", "View", "Inclusions", "Tax", "Cancellation"]
_CHOICES = {
    "room": (
        ("1", "2", "3", "4"),
        ("1 king", "2 queens", "2 twins", "1 double", "1 king + 1 sofa bed"),
        ("sea", "city", "garden", "courtyard", "pool"),
    ),
    "rate": (
        ("room only", "breakfast", "half board", "breakfast + parking"),
        ("inclusive", "exclusive"),
        ("24h", "48h", "7 days", "non-refundable"),
    ),
}
_SYLLABLES = [consonant + vowel for consonant in "bdfghjklmnprvz" for vowel in ("ar", "el", "on")]
_GRADES = ("Standard", "Classic", "Superior", "Deluxe", "Premium", "Executive", "Club", "Comfort")
_OFFERS = ("Best Rate", "Member Rate", "Weekend Offer", "Long Stay", "Seasonal Offer", "Escape")
_SHARE_WITH_HOUSE_NAME = 0.25
_WORDINGS = {
    "room": (
        *("{grade} {beds} {view} view", "{grade} {view} {beds}"),
        *("{grade} Room, {beds}, {view} view", "{grade} Room with {view} view"),
        *("{grade} {beds} - Free WiFi", "{grade} ({view} view, {beds})"),
    ),
    "rate": (
        *("{grade} {meals}", "{grade} - {meals}", "{grade}, {meals}"),
        *("{meals} ({grade})", "{grade}", "{grade}: {meals}"),
    ),
}
_MAPPING_COLUMNS = {
    "code": ["Channel Code", "Kind", "Maps To"],
    "pair": ["Channel Room ID", "Channel Rate ID", "Room Code", "Rate Code"],
}


class Product(NamedTuple):
    code: str
    kind: str
    said: tuple[str, ...]

    @property
    def cells(self) -> tuple[str, ...]:
        return (*self.said, "", "", "") if self.kind == "room" else ("", "", "", *self.said)


def write_estate(folder: Path, properties: int, layout: Layout, *, named: bool = False) -> None:
    """52 mapping rows a property. Every channel id is distinct, as real ones are.

    A `named` estate has the same rows, with a name on each.
    """
    rng = random.Random(properties)
    folder.mkdir()
    with (
        (folder / "crs.csv").open("w", newline="") as crs_file,
        (folder / "pms.csv").open("w", newline="") as pms_file,
        (folder / "mappings.csv").open("w", newline="") as mappings_file,
    ):
        crs, pms, mappings = map(csv.writer, (crs_file, pms_file, mappings_file))
        name = ["Name"] if named else []
        crs.writerow(["Property", "Code", "Kind", *_ATTRIBUTES, "Sellable", *name])
        pms.writerow(["Property", "Code", "Kind", *_ATTRIBUTES, *name])
        mappings.writerow(
            ["Property", "Channel", *_MAPPING_COLUMNS[layout], *_ATTRIBUTES, "Status", *name]
        )
        for number in range(properties):
            hotel = _hotel(number)
            products = [
                Product(f"{kind[:2].upper()}{index}", kind, tuple(map(rng.choice, _CHOICES[kind])))
                for kind, count in (("room", _ROOMS), ("rate", _RATES))
                for index in range(count)
            ]
            names = names_of(products, number) if named else {}
            crs.writerows(
                [hotel, p.code, p.kind, *p.cells, "Y", *names.get((p.code, "CRS"), ())]
                for p in products
            )
            pms.writerows(
                [hotel, p.code, p.kind, *p.cells, *names.get((p.code, "PMS"), ())] for p in products
            )
            rows = _mapping_rows(number, products, layout, rng)
            mappings.writerows(
                [hotel, *row, "Active", *names.get((row[3], row[0]), ())] for row in rows
            )


def names_of(products: list[Product], hotel: int) -> dict[tuple[str, str], list[str]]:
    """By code and system: each words a product in its own way, and no two hotels do alike."""
    rng = random.Random(hotel)
    house = "".join(rng.choices(_SYLLABLES, k=3)).title()
    names = {}
    for product in products:
        first, second, third = product.said
        if product.kind == "room":
            words = {"grade": rng.choice(_GRADES), "beds": second, "view": third}
        else:
            words = {"grade": rng.choice(_OFFERS), "meals": first}
        own = (
            f"{house} {words['grade']}" if rng.random() < _SHARE_WITH_HOUSE_NAME else words["grade"]
        )
        for system, wording in zip(
            ("CRS", "PMS", *_CHANNELS), _WORDINGS[product.kind], strict=True
        ):
            names[product.code, system] = [wording.format(**words | {"grade": own})]
    return names


def write_notes(file: Path, properties: int) -> None:
    """One development note a property, in that property's codes."""
    names = {"ROOM": "RO0", "ROOM2": "RO1", "RATE": "RA0", "PAST": "3 May", "FUTURE": "9 June"}
    names |= {f"CH{number}": channel for number, channel in enumerate(_CHANNELS, start=1)}
    notes = cycle(read_labelled(NOTES_DIR / "development.jsonl"))
    rows = (
        [_hotel(number), next(notes).text.format(ROW=_channel_id(number, 0, 0), **names)]
        for number in range(properties)
    )
    with file.open("w", newline="", encoding="utf-8") as opened:
        csv.writer(opened).writerows([["Property", "Note"], *rows])


def _hotel(number: int) -> str:
    return f"H{number:05}"


def _channel_id(hotel: int, channel: int, product: int) -> str:
    return f"{hotel + 10_000}{channel}{product:02}"


def _mapping_rows(
    number: int, products: list[Product], layout: Layout, rng: random.Random
) -> Iterator[list[str]]:
    spots = [(channel, product) for channel in _CHANNELS for product in products]
    broken = rng.sample(spots, BREAKS_PER_PROPERTY)
    for position, channel in enumerate(_CHANNELS):
        listed = [_drifted(p) if (channel, p) in broken else p for p in products]
        ids = [_channel_id(number, position, index) for index in range(len(listed))]
        if layout == "code":
            yield from (
                [channel, id_, p.kind, p.code, *p.cells] for id_, p in zip(ids, listed, strict=True)
            )
            continue
        for pair in range(_PAIRS_PER_CHANNEL):
            at_room, at_rate = pair % _ROOMS, _ROOMS + pair % _RATES
            room, rate = listed[at_room], listed[at_rate]
            yield [
                channel,
                ids[at_room],
                ids[at_rate],
                room.code,
                rate.code,
                *room.said,
                *rate.said,
            ]


def _drifted(product: Product) -> Product:
    first, second, third = product.said
    # Not "1 king", which is no break where the row's name adds the sofa bed.
    other = next(choice for choice in _CHOICES[product.kind][1] if choice not in (second, "1 king"))
    return product._replace(said=(first, other, third))
