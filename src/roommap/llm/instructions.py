"""What a model is told before each question: the built-in texts, or a user's own."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

BUILT_IN = Path(__file__).parents[1] / "resources" / "prompts.toml"


@dataclass(frozen=True)
class Instructions:
    notes: str
    names: str
    questions: str
    packet: str | None = None
    """For the `model` arm. If None, the instructions are generated from the standard."""


@cache
def built_in_instructions() -> Instructions:
    return Instructions(**tomllib.loads(BUILT_IN.read_text("utf-8")))
