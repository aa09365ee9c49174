"""Set a labelled note in a hotel, and make the tables agree with its label."""

import json
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import Literal

from harness.generator.hotel import Hotel, NoteRow, Planted
from harness.generator.plants import ROOM_ATTRIBUTES, alter, count
from harness.paths import DATA_DIR

DEVELOPMENT_NOTES = DATA_DIR / "notes" / "development.jsonl"


@dataclass(frozen=True)
class LabelledNote:
    id: int
    """Its line in the file."""
    event: Literal["repoint", "correction", "none"]
    stale: list[str]
    setting: Literal["clean", "discrepant"]
    kind: str
    text: str


def read_labelled_notes(path: Path = DEVELOPMENT_NOTES) -> list[LabelledNote]:
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [
        LabelledNote(number, row["event"], row["stale"], row["setting"], row["kind"], row["text"])
        for number, row in enumerate(rows, start=1)
    ]


def plant_note(hotel: Hotel, note: LabelledNote, rng: Random) -> None:
    room = hotel.claim("room", rng)
    rows = hotel.rows_to(room)
    first, second = rng.sample(rows, 2)
    others = [item for item in hotel.crs if item.sellable and item is not room]
    values = {
        "ROOM": room.code,
        "ROOM2": rng.choice([item.code for item in others if item.kind == "room"]),
        "RATE": rng.choice([item.code for item in others if item.kind == "rate"]),
        "CH1": first.channel,
        "CH2": second.channel,
        "ROW": first.code,
        "PAST": str(hotel.extracted - timedelta(days=rng.randrange(5, 60))),
        "FUTURE": str(hotel.extracted + timedelta(days=rng.randrange(14, 90))),
    }
    stale = hotel.channels if note.stale == ["ALL"] else [values[name] for name in note.stale]
    placed = NoteRow(note.id, note.text.format(**values), note.event, note.kind, stale, values)
    hotel.product_notes.append(placed)
    count(hotel, "product_mismatch", [row for row in rows if row.channel in stale], placed)
    if note.setting == "discrepant":
        alter(first, [rng.choice(ROOM_ATTRIBUTES)], rng)
        withdrawn = note.event == "correction"
        hotel.planted.append(Planted("product_mismatch", first, withdrawn=withdrawn))
