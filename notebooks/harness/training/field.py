"""Notes as people write them, each put through `roommap.check` beside its hotel's exports."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

import roommap
from harness.training.hotels import COLUMNS, Hotel, read_hotels
from harness.training.verdicts import Verdict, labelled_reading, verdict_on
from roommap.evaluation.statistics import Rate
from roommap.notes.builtin import Reader, read_builtin
from roommap.notes.events import Reading
from roommap.notes.masking import Masker
from roommap.notes.mentions import mentions_in, products_among
from roommap.notes.naming import Directory

# Two values of each column, of which at least one differs from any hotel's.
_OTHER_VALUES = {
    "occupancy": ("9", "11"),
    "beds": ("7 king", "9 single"),
    "view": ("desert", "golf"),
    "board": ("full board", "room only"),
    "tax": ("inclusive", "exclusive"),
    "cancellation": ("90 days", "non-refundable"),
}
_KEYS = ("language", "refers_by", "event", "code", "channels", "differs", "text", "fault")
_Row = dict[str, Any]


@dataclass(frozen=True)
class FieldNote:
    hotel: Hotel
    language: str
    refers_by: str
    event: str
    code: str | None
    channels: list[str]
    differs: dict[str, str] | None
    """The code, channel and attribute of a mapping row that must differ from the CRS."""
    text: str
    fault: str = ""
    """In a few words, what else a note reports as wrong, if it is none of the three events."""

    @property
    def matters(self) -> bool:
        return self.event != "none" or bool(self.fault)

    @property
    def reading(self) -> Reading:
        return labelled_reading(self.event, self.code, self.channels, self.hotel.codes)

    @property
    def breaks(self) -> set[tuple[str | None, str, str]]:
        """The product, channel and state of each break that the check should list."""
        states = {}
        if self.differs:
            row = self.differs["code"], self.differs["channel"]
            states[row] = "withdrawn" if self.event == "correction" else "open"
        stale = self.channels if self.event == "repoint" else []
        return {(*row, state) for row, state in states.items()} | {
            (self.code, channel, "open") for channel in stale
        }


def read_field_notes(folder: Path, file: Path | None = None) -> list[FieldNote]:
    """The folder's own notes, or those of another `file` about its hotels."""
    hotels = read_hotels(folder / "hotels.json")
    notes = map(json.loads, (file or folder / "notes.jsonl").read_text("utf-8").splitlines())
    return [
        FieldNote(hotels[note["hotel"]], **{key: note[key] for key in _KEYS if key in note})
        for note in notes
    ]


def second_labelling(folder: Path) -> Rate:
    """On how many notes a blind second label has the same event, product and channels."""
    lines = (folder / "second-labels.jsonl").read_text("utf-8").splitlines()
    agreed = [
        (label["event"], label["code"], set(label["channels"]))
        == (note.event, note.code, set(note.channels))
        for note, label in zip(read_field_notes(folder), map(json.loads, lines), strict=True)
    ]
    return Rate(sum(agreed), len(agreed))


def check_field_notes(notes: Sequence[FieldNote]) -> list[Verdict]:
    """A note is right if the reading and the outputs both are."""
    return list(map(_verdict, notes, results_of(notes)))


def results_of(notes: Sequence[FieldNote]) -> list[dict[str, Any]]:
    """Each note has a property to itself. These are the properties of `result.json`."""
    tables: dict[str, list[_Row]] = {"crs": [], "pms": [], "mappings": [], "notes": []}
    for number, note in enumerate(notes):
        for table, row in _exports(note):
            tables[table].append({"Property": f"P{number:04}"} | row)
    with TemporaryDirectory() as folder:
        files: dict[str, Any] = {name: Path(folder, f"{name}.csv") for name in tables}
        for name, rows in tables.items():
            pd.DataFrame(rows).to_csv(files[name], index=False)
        roommap.check(**files, out=Path(folder, "out"))
        return list(json.loads(Path(folder, "out/result.json").read_bytes())["properties"])


def parts_right(note: FieldNote, reader: Reader) -> dict[str, bool]:
    """The two halves of the task apart, and with no abstaining."""
    masked = Masker(note.hotel.codes, reader.ordinary_words).mask(note.text)
    *_, belief = reader.beliefs(masked)
    parts = {"event": belief.event == note.event}
    if note.code:
        products = products_among(mentions_in(masked, belief, Directory(note.hotel.codes)), belief)
        placed = {name.code for each in products if len(each.names) == 1 for name in each.names}
        parts["product placed"] = note.code in placed
    return parts


def _verdict(note: FieldNote, result: dict[str, Any]) -> Verdict:
    review = {item["code"] for item in result["review"]}
    if "NOTE_UNDECIDED" in review:
        return "undecided"
    breaks = {(each["target"], each["channel"], each["state"]) for each in result["findings"]}
    if breaks != note.breaks or ("NOTE_CONCERN" in review) != (note.event == "concern"):
        return "wrong"
    # The outputs alone would forgive the correction of a row that does not differ.
    return verdict_on(read_builtin([note.text], note.hotel.codes)[0], note.reading)


def _exports(note: FieldNote) -> Iterator[tuple[str, _Row]]:
    yield "notes", {"Note": note.text}
    for kind, product in note.hotel.products:
        code, name = product["code"], product["name"]
        cells = {column: str(product[column]) for column in COLUMNS[kind]}
        master = {"Kind": kind, "Name": name} | cells
        yield "crs", {"Code": code, "PMS Code": product["pms_code"]} | master
        yield "pms", {"Code": product["pms_code"]} | master
        for channel, own in product["ids"].items():
            row = {"Channel": channel, "Channel Code": own, "Kind": kind, "Maps To": code} | cells
            if note.differs and (note.differs["code"], note.differs["channel"]) == (code, channel):
                column = note.differs["attribute"]
                row[column] = next(v for v in _OTHER_VALUES[column] if v != cells[column])
            yield "mappings", row
