"""The most that a run or a check may spend in total, however often it is resumed."""

from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import Self

from roommap.errors import CallError

DEFAULT_MAX_USD = 5.0
DEFAULT_MAX_CALLS = 1000


@dataclass(frozen=True)
class Spend:
    calls: int = 0
    usd: float = 0

    def __add__(self, other: Self) -> "Spend":
        return Spend(self.calls + other.calls, self.usd + other.usd)

    def __neg__(self) -> "Spend":
        return Spend(-self.calls, -self.usd)


@dataclass(frozen=True)
class Caps:
    max_usd: float
    max_calls: int

    def passed_by(self, spent: Spend, worst: Spend) -> str | None:
        """A message naming the cap that one more call could exceed, or None if it fits."""
        if spent.calls + worst.calls > self.max_calls:
            return f"another call would pass max_calls={self.max_calls}"
        if spent.usd + worst.usd > self.max_usd:
            at_worst = f"up to ${worst.usd:.4f}"
            return f"another call, costing {at_worst}, could pass max_usd={self.max_usd}"
        return None


@dataclass(frozen=True)
class ModelOptions:
    """What `roommap check` is told about a reader that calls a model."""

    max_usd: float = DEFAULT_MAX_USD
    max_calls: int = DEFAULT_MAX_CALLS
    max_tokens: int = 4_000
    """Room to reason about a few notes, yet under the limit of most older and local models."""
    prices: str = ""
    journal: Path | None = None
    from_run: Path | None = None
    """A run's record, whose arm, prompts and settings the check takes."""
    requests: Path | None = None
    """Where to write the requests, in place of sending them."""
    replies: Path | None = None
    """A batch's results, to read in place of calling."""

    def validate(self) -> None:
        require_amount("max_usd", self.max_usd)
        require_count("max_calls", self.max_calls, least=0)
        require_count("max_tokens", self.max_tokens)


def require_count(name: str, value: object, least: int = 1) -> None:
    if type(value) is not int or value < least:
        message = f"{name} must be a whole number, {least} or more, and not {value!r}"
        raise CallError.of("RUN_PARAMETER", message)


def require_amount(name: str, value: float) -> None:
    if type(value) not in (int, float) or not isfinite(value) or value < 0:
        message = f"{name} must be a number, 0 or more, and not {value!r}"
        raise CallError.of("RUN_PARAMETER", message)
