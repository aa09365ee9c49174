"""What one call used, and what it cost."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Tokens:
    """None is a count that the server did not report."""

    input: int | None = None
    """Includes `cached` and `cache_write`."""
    cached: int | None = None
    cache_write: int | None = None
    output: int | None = None
    """Includes `reasoning`."""
    reasoning: int | None = None


@dataclass(frozen=True)
class Price:
    usd: float
    tariff: dict[str, Any]
    """The price list, the model that matched in it, and its dollars per million tokens."""


def count_in(usage: object, *path: str) -> int | None:
    """A count from a server's usage object, in which any level may be null or absent."""
    for name in path:
        usage = usage.get(name) if isinstance(usage, dict) else None
    return usage if isinstance(usage, int) and usage >= 0 else None
