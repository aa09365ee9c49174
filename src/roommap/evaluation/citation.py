"""Find a quote in a packet, and measure how it overlaps the lines that the answer key accepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from roommap.errors import CallError

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
)


class Overlap(NamedTuple):
    coverage: float
    """The share of the keyed line that is quoted."""
    precision: float
    """The share of the quote that lies in the keyed line."""


@dataclass(frozen=True)
class Thresholds:
    coverage_min: float = 0.60
    precision_min: float = 0.30

    def __post_init__(self) -> None:
        if not (0 <= self.coverage_min <= 1 and 0 <= self.precision_min <= 1):
            raise CallError.of("INPUT_THRESHOLD", "a citation threshold lies between 0 and 1")

    def met_by(self, overlap: Overlap) -> bool:
        return overlap.coverage >= self.coverage_min and overlap.precision >= self.precision_min


DEFAULT_THRESHOLDS = Thresholds()


def fold(text: str) -> str:
    plain = text if text.isascii() else text.translate(_PLAIN)  # translating is slow
    return " ".join(plain.split())


def overlaps(quote: str, packet: str, lines: Sequence[int]) -> list[Overlap]:
    """For each line, its best overlap with any occurrence of the quote. Empty if there is none."""
    places = _occurrences(quote, packet)
    if not places:
        return []
    spans = _folded(packet)[1]
    found = []
    for span in (spans[line] for line in lines):
        shared = max(_shared(place, span) for place in places)
        found.append(Overlap(shared / len(span), shared / len(places[0])))
    return found


def quoted_lines(quote: str, packet: str) -> list[int]:
    """Every line that any occurrence of the quote touches."""
    places = _occurrences(quote, packet)
    spans = _folded(packet)[1]
    return [line for line, span in spans.items() if any(_shared(at, span) for at in places)]


def _occurrences(quote: str, packet: str) -> list[range]:
    wanted = fold(quote)
    text = _folded(packet)[0]
    places, start = [], -1
    while wanted and (start := text.find(wanted, start + 1)) >= 0:  # occurrences may overlap
        places.append(range(start, start + len(wanted)))
    return places


@lru_cache(maxsize=1024)
def _folded(packet: str) -> tuple[str, dict[int, range]]:
    """The folded packet, and where in it each line of text lies."""
    spans, start = {}, 0
    for number, line in enumerate(map(fold, packet.split("\n")), start=1):
        if line:
            spans[number] = range(start, start + len(line))
            start += len(line) + 1
    return fold(packet), spans


def _shared(first: range, second: range) -> int:
    return max(0, min(first.stop, second.stop) - max(first.start, second.start))
