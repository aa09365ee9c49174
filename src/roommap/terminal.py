"""Makes users' text safe to print: control characters are escaped, and long output is cut."""

from collections.abc import Callable, Sequence
from typing import TypeVar

_T = TypeVar("_T")
_LINES_SHOWN = 12
_WIDEST_LINE = 600


def listing_of(items: Sequence[_T], indent: str = "", line_of: Callable[[_T], str] = str) -> str:
    lines = [printable(line_of(item)) for item in items[:_LINES_SHOWN]]
    if len(items) > _LINES_SHOWN:
        lines.append(f"... and {len(items) - _LINES_SHOWN:,} more")
    return "\n".join(indent + line for line in lines)


def some_of(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    half = _WIDEST_LINE // 2
    shown = text if len(text) <= _WIDEST_LINE else f"{text[:half]} ... {text[-half:]}"
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in shown)
