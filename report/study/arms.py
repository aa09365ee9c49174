"""How an arm is described, ordered and coloured. One that is not listed here is still shown."""

from typing import NamedTuple
from zlib import crc32

from roommap.evaluation.runs import Run


class Arm(NamedTuple):
    colour: str
    about: str
    model_is: str = "used in its own way"
    """How the arm uses its model, in words for the home page."""


ARMS = {
    "null": Arm("#7d8590", "always answers that nothing is wrong"),
    "rules": Arm("#b87a12", "code, with a phrase list for the notes"),
    "reader": Arm("#0e7c6b", "roommap check: code and small bundled models"),
    "cascade": Arm(
        "#b5483a",
        "reader, then a language model where it is unsure",
        "asked only where the free check is unsure",
    ),
    "hybrid": Arm(
        "#8a55c0",
        "code for the tables, a language model for the words",
        "shown every name and note",
    ),
    "model": Arm(
        "#2a66c8",
        "a language model reads the whole packet",
        "given all of a hotel's tables and notes",
    ),
}
_SPARE_COLOURS = ("#c2457f", "#5f7f1c", "#0a87a8", "#8c5a3c")


def arm_of(run: Run) -> Arm:
    spare = _SPARE_COLOURS[crc32(run.arm.encode()) % len(_SPARE_COLOURS)]
    return ARMS.get(run.arm, Arm(spare, "calls a language model" if run.model else "code"))


def model_of(run: Run) -> str:
    return (run.model or "").rpartition("/")[2]


def is_hosted(run: Run) -> bool:
    return run.model is not None and not (run.settings.get("local") or run.is_reference)


def is_attacked(run: Run) -> bool:
    return run.control_run_id is not None


def place_of(run: Run) -> tuple[bool, int, str]:
    """Free arms first, and each kind from the simplest up."""
    return run.model is not None, [*ARMS, run.arm].index(run.arm), run.name
