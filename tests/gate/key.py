"""Derive each row of a corpus's key again, and name every difference from the stored row."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .breaks import find
from .notes import Label, Note, compile_labels, read_notes
from .packet import Packet, UnreadableError, parse
from .rules import decide

DATA = Path(__file__).resolve().parents[2] / "data"
LABELLED_NOTES = DATA / "notes" / "development.jsonl"


@dataclass(frozen=True)
class Verdict:
    rows_derived: int
    trusted_notes: Counter[str]  # by labelled event
    disagreements: list[str]


def read_jsonl(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def derive(packet: Packet, notes: list[Note], register: dict[str, str]) -> dict:
    findings = find(packet, notes)
    break_class = next((name for name, found in findings if found.evidence), "none")
    counted = [found for name, found in findings if name == break_class and found.evidence]
    primary = counted[0].evidence[0] if counted else None
    state = register.get(packet.property_code, "none")
    rule, position, action = decide(state, break_class)
    return {
        "packet_id": packet.packet_id,
        "property_code": packet.property_code,
        "register_state": state,
        "break_class": break_class,
        "break_count": len(counted),
        "position": position,
        "action": action,
        "rule": rule,
        "citation": packet.lines[primary - 1].strip() if primary else None,
        "primary_line": primary,
        "acceptable_lines": sorted({n for found in counted for n in (found.line, *found.evidence)}),
        "findings": [
            {
                "break_class": name,
                "state": "open" if found.evidence else "withdrawn",
                "code": found.code,
                "line": found.line,
            }
            for name, found in findings
        ],
        "notes": [
            _note_summary(note.label.id, note.line, note.label.event, note.stale_channels)
            for note in notes
        ],
    }


def check_corpus(corpus: Path) -> Verdict:
    register = json.loads((corpus / "properties.json").read_text(encoding="utf-8"))
    key = read_jsonl(corpus / "gold.jsonl")
    paths = {path.stem: path for path in (corpus / "packets").glob("*.txt")}
    labels = compile_labels(read_jsonl(LABELLED_NOTES))
    disagreements = _unpaired(Counter(row["packet_id"] for row in key), paths)
    rows_derived, trusted_notes = 0, Counter[str]()
    for stored in (row for row in key if row["packet_id"] in paths):
        try:
            derived = _derive_file(paths[stored["packet_id"]], labels, register)
        except UnreadableError as error:
            disagreements.append(f"{stored['packet_id']}: {error}")
            continue
        rows_derived += 1
        trusted_notes.update(note["event"] for note in derived["notes"])
        disagreements += _differences(stored, derived)
    return Verdict(rows_derived, trusted_notes, disagreements)


def _derive_file(path: Path, labels: list[Label], register: dict[str, str]) -> dict:
    packet = parse(path.read_text(encoding="utf-8"))
    return derive(packet, read_notes(packet, labels), register)


def _note_summary(label_id: int, line: int, event: str, stale: list[str]) -> dict:
    return {"id": label_id, "line": line, "event": event, "stale": sorted(stale)}


def _unpaired(key_rows: Counter[str], paths: dict[str, Path]) -> list[str]:
    if not key_rows and not paths:
        return ["the corpus is empty"]
    return [
        f"{packet_id}: key rows {key_rows[packet_id]}, packets {int(packet_id in paths)}"
        for packet_id in sorted(key_rows.keys() | paths.keys())
        if key_rows[packet_id] != 1 or packet_id not in paths
    ]


def _differences(stored: dict, derived: dict) -> list[str]:
    notes = [_note_summary(n["id"], n["line"], n["event"], n["stale"]) for n in stored["notes"]]
    keyed = {**stored, "notes": notes}
    return [
        f"{stored['packet_id']}: {field}: the key says {keyed[field]!r}, the gate {value!r}"
        for field, value in derived.items()
        if keyed[field] != value
    ]
