"""The field corpus on disk: its written hotels, and the exports that a seed makes of them."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from harness.generator.field.hotel import Written
from harness.generator.field.render import field_files
from harness.paths import FIELD_DIR
from roommap.errors import CallError
from roommap.evaluation.corpus import Recipe
from roommap.evaluation.corpus_folder import FORMAT, RECIPE
from roommap.evaluation.exports.corpus import load_exports
from roommap.evaluation.statistics import Rate

WRITTEN = FIELD_DIR / "written" / "hotels.jsonl"


def read_lines(path: Path = WRITTEN) -> list[Written]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def label_agreement(folder: Path = WRITTEN.parent) -> dict[str, Rate]:
    """How often a second, blind labelling gave the writer's label."""
    hotels = {hotel["id"]: hotel for hotel in read_lines(folder / WRITTEN.name)}

    def meaning(note: Written) -> tuple[object, ...]:
        event = note["event"]
        return (event,) if event == "none" else (event, note["code"], set(note["channels"]))

    def name_label(name: Written) -> str:
        wrong = {(each["code"], each["channel"]) for each in hotels[name["hotel"]]["wrong_names"]}
        return "conflict" if (name["code"], name["channel"]) in wrong else "same"

    notes = [
        meaning(second) == meaning(hotels[second["hotel"]]["notes"][second["note"]])
        for second in read_lines(folder / "second-labels-notes.jsonl")
    ]
    names = [
        second["label"] == name_label(second)
        for second in read_lines(folder / "second-labels-names.jsonl")
    ]
    return {"notes": Rate(sum(notes), len(notes)), "names": Rate(sum(names), len(names))}


def differing_files(files: dict[str, str], folder: Path) -> list[str]:
    """Those that the folder lacks, or holds with other text."""
    held = {name: (folder / name).read_text("utf-8") for name in files if (folder / name).is_file()}
    return [name for name, text in files.items() if held.get(name) != text]


def write_field_corpus(written: Sequence[Written], seed: int, folder: Path) -> None:
    """Refuses to write over any other corpus, since runs may depend on it."""
    files = field_files(written, seed)
    if any(path.is_file() for path in folder.glob("*")) and differing_files(files, folder):
        raise CallError.of("CORPUS_EXISTS", "the folder already holds other files", folder.name)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", newline="\n")
    recipe = asdict(Recipe("field", seed, len(written)))
    stamp = {"format": FORMAT, "recipe": recipe, "sha256": load_exports(folder).sha256}
    (folder / RECIPE).write_text(json.dumps(stamp, indent=2) + "\n", "utf-8", newline="\n")
