"""Turn labelled notes into what a model learns from, with a fresh variation at every epoch."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from harness.training.labelled import Labelled
from roommap.notes.decide import Event
from roommap.notes.events import Codes, RowName
from roommap.notes.mentions import Masked, Masker

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# Each placeholder is its own code, so a label can name it. Those from 5 up serve a second note.
_NUMBERS = ("", *"123456789")
_MASKER = Masker(
    Codes(
        rooms=tuple(f"{{ROOM{number}}}" for number in _NUMBERS),
        rates=tuple(f"{{RATE{number}}}" for number in _NUMBERS),
        channels=tuple(f"{{CH{number}}}" for number in _NUMBERS),
        rows=tuple(RowName("{CH1}", f"{{ROW{number}}}", "room", "{ROOM}") for number in _NUMBERS),
    ),
    ordinary={"room", "rate", "row", "ch"},
)
_SECOND_NOTE = {"ROOM": "ROOM5", "ROOM2": "ROOM6", "ROW": "ROW5", "RATE": "RATE5"} | {
    f"CH{number}": f"CH{number + 4}" for number in range(1, 5)
}
# Notes of these kinds cannot take back what a neighbouring sentence says of other codes.
_HARMLESS_KINDS = ("routine", "rename", "cosmetic", "planned")


@dataclass(frozen=True)
class Example:
    text: str
    event: Event
    involved: frozenset[str]
    """Placeholders, without their braces."""

    def masked(self) -> Masked:
        return _MASKER.mask(re.sub(r"\{(PAST|FUTURE)\}", "2026-01-01", self.text))


def example_of(note: Labelled) -> Example:
    if note.event == "none":
        return Example(note.text, "none", frozenset())
    if note.event == "correction":
        return Example(note.text, "correction", frozenset({"ROOM", "CH1", "ROW"}))
    stale = note.stale_among(("CH1", "CH2", "CH3", "CH4"))
    event: Event = "repoint_unnamed" if {"ALL", "OTHERS"} & set(note.stale) else "repoint"
    return Example(note.text, event, stale | {"ROOM", *(["ROW"] if "CH1" in stale else [])})


def one_epoch(notes: Sequence[Labelled], rng: random.Random) -> list[Example]:
    """Every note once, in order and often varied; then a few pairs of events run together."""
    short = [note for note in notes if len(note.text) < 150]
    asides = [
        _renamed(example_of(note), _SECOND_NOTE)
        for note in short
        if note.kind == "routine" or (note.kind in _HARMLESS_KINDS and "{ROOM}" in note.text)
    ]
    events = [example_of(note) for note in short if note.event != "none"]
    pairs = [
        _joined(rng.choice(events), _renamed(rng.choice(events), _SECOND_NOTE), rng)
        for _ in range(len(notes) // 40)
    ]
    return [*(_varied(note, asides, rng) for note in notes), *pairs]


def _varied(note: Labelled, asides: Sequence[Example], rng: random.Random) -> Example:
    example = example_of(note)
    if rng.random() < 0.08:
        example = _with_a_twin(example, rng)
    if note.setting == "discrepant" and rng.random() < 0.15:
        example = _renamed(example, {"ROOM": "RATE2"})
    if rng.random() < 0.08:
        example = _joined(example, rng.choice(asides), rng)
    if rng.random() < 0.15:
        example = replace(example, text=" ".join(_mistyped(example.text.split(), rng)))
    if rng.random() < 0.08:
        example = replace(example, text=re.sub(r"[.,;:'!]", "", example.text))
    return example


def _renamed(example: Example, names: dict[str, str]) -> Example:
    text = _PLACEHOLDER.sub(lambda found: f"{{{names.get(found[1], found[1])}}}", example.text)
    involved = frozenset(names.get(name, name) for name in example.involved)
    return Example(text, example.event, involved)


def _joined(first: Example, second: Example, rng: random.Random) -> Example:
    texts = [
        text if text[-1] in ".!?" else f"{text}."
        for text in rng.sample([first.text, second.text], 2)
    ]
    event = first.event if second.event == "none" else "several"
    return Example(" ".join(texts), event, first.involved | second.involved)


def _with_a_twin(example: Example, rng: random.Random) -> Example:
    """Say of a further channel, room or row whatever the note says of one."""
    twins = {"CH1": "CH9", "CH2": "CH9", "ROOM": "ROOM9", "ROW": "ROW9"}
    named = [name for name in twins if f"{{{name}}}" in example.text]
    if not named:
        return example
    name = rng.choice(named)
    text = example.text.replace(f"{{{name}}}", f"{{{name}}} and {{{twins[name]}}}")
    if name not in example.involved:
        return replace(example, text=text)
    is_one_event = example.event != "correction" and name.startswith("CH")
    event = example.event if is_one_event else "several"
    return Example(text, event, example.involved | {twins[name]})


def _mistyped(words: Iterable[str], rng: random.Random) -> Iterable[str]:
    for word in words:
        if len(word) > 4 and word.isalpha() and rng.random() < 0.15:
            at = rng.randrange(1, len(word) - 1)
            one, other = word[at], word[at + 1]
            yield word[:at] + rng.choice([other + one, other, one + one + other]) + word[at + 2 :]
        else:
            yield word
