"""Judge a reading against a note's label."""

from collections.abc import Collection, Iterable
from typing import Literal, get_args

from harness.training.examples import UNKNOWN, Example
from roommap.notes.events import Codes, Concern, Correction, Reading, Repoint, Undecided

Verdict = Literal["right", "undecided", "wrong"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


def labelled_reading(
    event: str, code: str | None, channels: Collection[str], codes: Codes
) -> Reading:
    if code is None:
        return None
    if code == UNKNOWN:
        return Undecided("its product cannot be placed")
    if event == "repoint":
        return Repoint(code, frozenset(channels))
    if event == "concern":
        return Concern("room" if code in codes.rooms else "rate", code, frozenset(channels))
    [row] = (row for row in codes.rows if row.target == code and row.channel in channels)
    return Correction(row)


def verdict_on(reading: Reading, labelled: Reading) -> Verdict:
    if isinstance(reading, Undecided):
        return "right" if isinstance(labelled, Undecided) else "undecided"
    return "right" if reading == labelled else "wrong"


def verdict_on_example(reading: Reading, example: Example) -> Verdict:
    if isinstance(reading, Concern) and example.events == ("none", "concern"):
        return "undecided"
    label = (example.events[0], example.code, example.channels)
    return verdict_on(reading, labelled_reading(*label, example.hotel.codes))


def counted(verdicts: Iterable[Verdict]) -> dict[str, int]:
    listed = list(verdicts)
    return {"n": len(listed)} | {verdict: listed.count(verdict) for verdict in VERDICTS}
