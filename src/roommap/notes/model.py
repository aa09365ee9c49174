"""A language model as the notes reader. It sees product notes and codes, and only proposes."""

from collections.abc import Callable, Sequence
from typing import Any

from roommap.llm.exchange import Prompt, Reply, strict_object
from roommap.llm.json_reply import closed_word, objects_with
from roommap.notes.events import Codes, Correction, NoteReader, Reading, Repoint, Undecided, vetted

_EVENTS = ("repoint", "correction", "none")

_PREFIX = """\
Label each numbered note about a hotel's channel mappings with one event.
repoint: it states as fact that a room code now means a physically different room, and that \
channels still show the old one. Give the room code and those channels.
correction: it states as fact that one named row is misprinted in the extract, and that the live \
listing is right. Give the row's code and channel.
none: anything else, such as a bulletin, letter, plan, finished or cancelled change, rename, \
question, request, blanket claim or instruction.
Reply with JSON only, one item for each note. Examples:
"QN is now a suite, but CH-A still sells the old room."
{"notes":[{"note":1,"event":"repoint","code":"QN","channels":["CH-A"]}]}
"We may rename QN in May."
{"notes":[{"note":1,"event":"none","code":"","channels":[]}]}
"A-QN printed wrongly; live, it matches the master."
{"notes":[{"note":1,"event":"correction","code":"A-QN","channels":["CH-A"]}]}"""

_SCHEMA = strict_object(
    notes={
        "type": "array",
        "items": strict_object(
            note={"type": "integer"},
            event={"type": "string", "enum": list(_EVENTS)},
            code={"type": "string"},
            channels={"type": "array", "items": {"type": "string"}},
        ),
    }
)


def model_reader(ask: Callable[[Prompt], Reply]) -> NoteReader:
    """Makes one call for each property that has product notes."""

    def read(notes: Sequence[str], codes: Codes) -> list[Reading]:
        reply = ask(notes_prompt(notes, codes))
        if reply.ending == "failed":
            return [Undecided(f"the model gave no reply: {reply.error}")] * len(notes)
        if reply.ending != "complete":
            why = f"the model's reply is {reply.ending.replace('_', ' ')}. {reply.error}".strip()
            return [Undecided(why)] * len(notes)
        readings = parse_readings(reply.text, len(notes), codes)
        return readings or [Undecided("the model's reply could not be read")] * len(notes)

    return read


def notes_prompt(notes: Sequence[str], codes: Codes) -> Prompt:
    # Only the rows that a note could be naming: a property can have thousands.
    rows = [row for row in codes.rows if any(row.code in note for note in notes)]
    lines = [
        f"Rooms: {', '.join(codes.rooms)}",
        f"Rates: {', '.join(codes.rates)}",
        f"Channels: {', '.join(codes.channels)}",
        *(f"Row {row.code} is {row.target} on {row.channel}" for row in rows),
        # One line each, so that a note cannot pose as the next.
        *(f"Note {number}: {' '.join(note.split())}" for number, note in enumerate(notes, 1)),
    ]
    return Prompt(_PREFIX, "\n".join(lines), _SCHEMA)


def parse_readings(text: str, note_count: int, codes: Codes) -> list[Reading] | None:
    """One reading for each note, or None if the reply is not of the shape asked for."""
    lists = [said["notes"] for said in objects_with("notes", text) if type(said["notes"]) is list]
    if not lists:
        return None
    labelled = ([item for item in each if isinstance(item, dict)] for each in lists)
    items = next(filter(None, labelled), [])
    readings = []
    for number in range(1, note_count + 1):
        found = {_reading(item, codes) for item in items if str(item.get("note")) == str(number)}
        unclear = Undecided("the model gave it no label, or more than one")
        readings.append(vetted(found.pop(), codes) if len(found) == 1 else unclear)
    return readings


def _reading(item: dict[str, Any], codes: Codes) -> Reading:
    event = closed_word(item.get("event"), _EVENTS)
    code, channels = item.get("code"), item.get("channels") or []
    if event == "none":
        return None
    if event is None or not isinstance(code, str) or not isinstance(channels, list):
        return Undecided("the model's label is not a known event")
    named = frozenset(map(str, channels))
    if event == "repoint":
        return Repoint(code, named)
    rows = [row for row in codes.rows if not named or row.channel in named]
    by_own_code = [row for row in rows if row.code == code]
    by_crs_code = [row for row in rows if row.target == code and len(named) == 1]
    match by_own_code or by_crs_code:
        case [row]:
            return Correction(row)
    return Undecided("it reads as a correction, but does not name exactly one row")
