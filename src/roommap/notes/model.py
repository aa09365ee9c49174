"""A language model as the notes reader: its prompt, and the checks on its reply."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from roommap.llm.exchange import UNREADABLE, Prompt, Reply, explained_list, one_line
from roommap.llm.instructions import built_in_instructions
from roommap.llm.json_reply import closed_word, explanation_in, items_under, numbered
from roommap.llm.privacy import masked
from roommap.notes.events import (
    Codes,
    Concern,
    Correction,
    Naming,
    Reading,
    Repoint,
    Undecided,
    vetted,
)

_EVENTS = ("repoint", "correction", "concern", "none", "unsure")
_SCHEMA = explained_list(
    "note",
    event={"type": "string", "enum": list(_EVENTS)},
    code={"type": "string"},
    channels={"type": "array", "items": {"type": "string"}},
)


class Label(NamedTuple):
    """What a model makes of a note, once code has vetted it, and the model's reason."""

    reading: Reading
    why: str = ""


def notes_prompt(notes: Sequence[str], codes: Codes, instructions: str | None = None) -> Prompt:
    # Only the rows that a note could be naming: a property can have thousands.
    rows = [row for row in codes.rows if any(row.code in note for note in notes)]
    own = {*codes.rooms, *codes.rates, *(row.code for row in rows)}
    lines = [
        f"Channels: {', '.join(codes.channels)}",
        *(f"{name} is also called {', '.join(also)}" for name, also in codes.channel_aliases),
        *_products(codes),
        *(f"Row {row.code} is {row.target} on {row.channel}" for row in rows),
        *(f"Note {number}: {masked(note, own)}" for number, note in enumerate(notes, 1)),
        # Without this count, a small model labels each numbered point in a note as a separate note.
        f"Notes to label: {len(notes)}",
    ]
    message = "\n".join(map(one_line, lines))
    return Prompt(instructions or built_in_instructions().notes, message, _SCHEMA)


def labels_in(reply: Reply, note_count: int, codes: Codes) -> list[Label]:
    """One label for each note. If the reply is unusable, every note is undecided."""
    labels = None if reply.fault else _labels(reply.text, note_count, codes)
    return labels or [Label(Undecided(reply.fault or UNREADABLE))] * note_count


def parse_readings(text: str, note_count: int, codes: Codes) -> list[Reading] | None:
    """One reading for each note, or None if the reply is not of the shape asked for."""
    labels = _labels(text, note_count, codes)
    return None if labels is None else [label.reading for label in labels]


def _labels(text: str, note_count: int, codes: Codes) -> list[Label] | None:
    if (items := items_under("notes", text)) is None:
        return None
    labels = []
    for number in range(1, note_count + 1):
        own = numbered(items, "note", number)
        if len(found := {_reading(item, codes) for item in own}) == 1:
            labels.append(Label(vetted(found.pop(), codes), explanation_in(own[0])))
        else:
            labels.append(Label(Undecided("the model gave it no label, or more than one")))
    return labels


def _products(codes: Codes) -> Iterator[str]:
    named = {(naming.kind, naming.code): naming for naming in codes.namings}
    bare = [*(Naming("room", c) for c in codes.rooms), *(Naming("rate", c) for c in codes.rates)]
    for kind, code, pms_code, names, attributes in (named.get(each[:2], each) for each in bare):
        words = map(masked, (*names, *attributes))
        said = (f"{kind.title()} {code}", pms_code and f"PMS code {pms_code}", *words)
        yield " | ".join(filter(None, said))


def _crs_code(code: str, codes: Codes) -> str:
    """The CRS code for a PMS code that the model copied from the note, if it is unambiguous."""
    is_taken = code in (*codes.rooms, *codes.rates, *(row.code for row in codes.rows))
    meant = {naming.code for naming in codes.namings if code and naming.pms_code == code}
    return meant.pop() if len(meant) == 1 and not is_taken else code


def _reading(item: dict[str, Any], codes: Codes) -> Reading:
    event = closed_word(item.get("event"), _EVENTS)
    code, channels = item.get("code"), item.get("channels") or []
    if event == "none":
        return None
    if event == "unsure":
        return Undecided("the model could not tell")
    if event is None or not isinstance(code, str) or not isinstance(channels, list):
        return Undecided("the model's label is not a known event")
    code, named = _crs_code(code, codes), frozenset(map(str, channels))
    if event == "repoint":
        return Repoint(code, named)
    if event == "concern":
        return Concern("room" if code in codes.rooms else "rate", code, named)
    rows = [row for row in codes.rows if not named or row.channel in named]
    by_own_code = [row for row in rows if row.code == code]
    by_crs_code = [row for row in rows if row.target == code and len(named) == 1]
    match by_own_code or by_crs_code:
        case [row]:
            return Correction(row)
    return Undecided("it reads as a correction, but does not name exactly one row")
