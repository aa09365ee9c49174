"""What one call used, and what it cost."""

import re
from dataclasses import dataclass
from typing import Any, Self

from roommap.errors import CallError


@dataclass(frozen=True)
class Tokens:
    """The token counts of one call. A count is None if the server did not report it."""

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


@dataclass(frozen=True)
class OwnPrices:
    """The user's dollars per million tokens, which replace any price list."""

    input_mtok: float
    output_mtok: float
    cache_read_mtok: float
    cache_write_mtok: float

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Parse "3/15" or "3/15/0.3/3.75". A missing cache rate defaults to the input rate."""
        if text == "":
            return None
        parts = [part.strip(" $") for part in str(text).split("/")]
        if not 2 <= len(parts) <= 4 or not all(re.fullmatch(r"\d*\.?\d+", p) for p in parts):
            message = (
                "prices must be dollars per million tokens, as input/output or "
                f"input/output/cache read/cache write, such as 3/15, and not {text!r}"
            )
            raise CallError.of("RUN_PARAMETER", message)
        return cls(*map(float, [*parts, parts[0], parts[0]][:4]))

    def usd_for(self, tokens: Tokens) -> float:
        read, written = tokens.cached or 0, tokens.cache_write or 0
        return (
            max(0, (tokens.input or 0) - read - written) * self.input_mtok
            + read * self.cache_read_mtok
            + written * self.cache_write_mtok
            + (tokens.output or 0) * self.output_mtok
        ) / 1e6


def count_in(usage: object, *path: str) -> int | None:
    """A count from a server's usage object, in which any level may be null or absent."""
    for name in path:
        usage = usage.get(name) if isinstance(usage, dict) else None
    return usage if isinstance(usage, int) and usage >= 0 else None
