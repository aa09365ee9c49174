"""The English notes that name everything by a placeholder for a code, such as {ROOM} and {CH1}."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any, Literal

from harness.training.examples import Example
from harness.training.hotels import COLUMNS, Hotel
from roommap.records import Kind

# These were labelled before there were concerns, and some notes of these kinds would now be one.
_MAY_BE_CONCERNS = ("requested", "cosmetic")
_CHANNELS = [f"CH{number}" for number in range(1, 8)]
_DATES = ("Tuesday", "3 May", "12/10", "2026-09-14", "June 9", "the 21st", "1 November", "04.02.")


@dataclass(frozen=True)
class Labelled:
    text: str
    event: Literal["repoint", "correction", "none"]
    stale: Sequence[str]
    """Placeholders; or ALL; or OTHERS, which is every channel that the note does not name."""
    setting: Literal["clean", "discrepant"]
    kind: str
    voice: str = ""

    def stale_among(self, placeholders: Iterable[str]) -> frozenset[str]:
        return frozenset(
            name
            for name in placeholders
            if name in self.stale
            or "ALL" in self.stale
            or ("OTHERS" in self.stale and f"{{{name}}}" not in self.text)
        )


def read_labelled(path: Path) -> list[Labelled]:
    return [Labelled(**json.loads(line)) for line in path.read_text("utf-8").splitlines()]


def _products(kind: Kind, prefix: str) -> list[dict[str, Any]]:
    return [
        {"code": code, "pms_code": "", "name": "", "ids": {"CH1": f"ID{code}"}}
        | dict.fromkeys(COLUMNS[kind], "")
        for code in (f"{prefix}{number}" for number in range(1, 7))
    ]


STAND_IN = Hotel("stand-in", "", _CHANNELS, _products("room", "RM"), _products("rate", "RT"))


def example_of(note: Labelled) -> Example:
    """The note at a hotel that has nothing but codes. Some corrections become those of a rate."""
    rng = Random(note.text)
    if note.setting == "discrepant" and rng.random() < 0.15:
        subject, other, rate = rng.sample([each["code"] for each in STAND_IN.rates], 3)
    else:
        subject, other = rng.sample([each["code"] for each in STAND_IN.rooms], 2)
        rate = "RT1"
    names = {"ROOM": subject, "ROOM2": other, "RATE": rate} | {each: each for each in _CHANNELS}
    text = note.text.format(
        **{placeholder: f"[{code}]({code})" for placeholder, code in names.items()},
        ROW=f"[ID{subject}]({subject}@CH1)",
        PAST=rng.choice(_DATES),
        FUTURE=rng.choice(_DATES),
    )
    example = Example(text, STAND_IN, "en", (note.event,), None, frozenset(), note.voice, note.kind)
    example = replace(example, is_of_a_difference=note.setting == "discrepant")
    if note.event != "none":
        channels = note.stale_among(_CHANNELS) if note.event == "repoint" else frozenset({"CH1"})
        return replace(example, code=subject, channels=channels)
    return (
        replace(example, events=("none", "concern")) if note.kind in _MAY_BE_CONCERNS else example
    )
