"""Adds up the evidence for a choice, with the weights in `resources/plan.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, NamedTuple

Signs = Mapping[str, float]
"""Clues by name, each with its strength, usually from 0 to 1: {"says_code": 1, "gaps": 0.2}."""

CLOSE_CALL = 1.0
"""If the runner-up scores within this of the winner, the plan records a doubt."""
ANSWERED = 100.0
"""The score of a choice that a person made. It outweighs all evidence."""


class Score(NamedTuple):
    total: float
    choice: str = ""
    signs: Signs = MappingProxyType({})

    def plus(self, signs: Signs) -> "Score":
        more = weigh(self.choice, signs).total - _tables()[self.choice]["base"]
        return Score(round(self.total + more, 6), self.choice, {**self.signs, **signs})

    @property
    def evidence(self) -> tuple[str, ...]:
        """The signs that speak most for it, in words."""
        if self.total > ANSWERED / 2:
            return ("you said so",)
        words, weights = _tables()["words"], _tables().get(self.choice, {})
        gains = {sign: weights[sign] * self.signs.get(sign, 0) for sign in weights if sign in words}
        ranked = sorted(gains, key=gains.__getitem__, reverse=True)
        return tuple(words[sign] for sign in ranked[:3] if gains[sign] >= 0.5)


def weigh(choice: str, signs: Signs) -> Score:
    """Add up the signs, with the weights in the table of `plan.toml` that `choice` names."""
    weights = _tables()[choice]
    total = sum(weights[sign] * signs[sign] for sign in weights.keys() & signs.keys())
    # Rounded, so that the order of the sum cannot decide a tie.
    return Score(round(weights["base"] + total, 6), choice, signs)


def most_from_others(score: Score) -> float:
    """The most that the signs not yet measured could add to this score."""
    weights = _tables()[score.choice]
    return float(
        sum(max(weights[sign], 0) for sign in weights.keys() - score.signs.keys() - {"base"})
    )


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((files("roommap") / "resources/plan.toml").read_text("utf-8"))
