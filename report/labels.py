"""How an arm is named, ordered and coloured. One that is not listed here is still shown."""

from typing import NamedTuple
from zlib import crc32

from roommap.evaluation.runs import Run


class Arm(NamedTuple):
    colour: str
    about: str


ARMS = {
    "null": Arm("#7d8590", "always answers that nothing is wrong"),
    "rules": Arm("#b87a12", "code, with a phrase list for the notes"),
    "reader": Arm("#0e7c6b", "roommap check: code, with the built-in readers"),
    "cascade": Arm("#b5483a", "code, with a language model where the readers are unsure"),
    "hybrid": Arm("#8a55c0", "code, with a language model for the notes"),
    "model": Arm("#2a66c8", "a language model reads the whole packet"),
}
_SPARE_COLOURS = ("#c2457f", "#5f7f1c", "#0a87a8", "#8c5a3c")


def arm_of(run: Run) -> Arm:
    spare = _SPARE_COLOURS[crc32(run.arm.encode()) % len(_SPARE_COLOURS)]
    return ARMS.get(run.arm, Arm(spare, "calls a language model" if run.model else "code"))


def label_of(run: Run) -> str:
    return f"{run.arm} ({model_of(run)})" if run.model else run.arm


def model_of(run: Run) -> str:
    return (run.model or "").rpartition("/")[2]


def is_hosted(run: Run) -> bool:
    return run.model is not None and not run.settings.get("local")


def place_of(run: Run) -> tuple[bool, int, str]:
    """Free arms first, and each kind from the simplest up."""
    rank = [*ARMS, run.arm].index(run.arm)
    return run.model is not None, rank, label_of(run)
