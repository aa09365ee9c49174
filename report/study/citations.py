"""What the grader page needs to credit a citation at any thresholds, and one worked example."""

from dataclasses import dataclass, replace

from report.study import PacketLineup
from roommap.evaluation.citation import Overlap, fold, overlaps
from roommap.evaluation.grading import Scored
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores


@dataclass(frozen=True)
class Quote:
    """The scorer's measurements of one answer. The browser only compares them with the sliders."""

    acceptable: list[Overlap]
    primary: list[Overlap]
    others_right: bool = False
    clean_and_unquoted: bool = False

    @property
    def is_partial(self) -> bool:
        """Whether it is neither exactly a keyed line nor clear of them all.

        Only such a quote gains or loses credit as a threshold moves between 1% and 100%.
        """
        return bool(self.acceptable) and max(self.acceptable) not in ((0, 0), (1, 1))


@dataclass(frozen=True)
class Worked:
    run: Run | None
    """None for a quote that was made up, because no run gave a partial one."""
    packet: Packet
    quote: str

    @property
    def line(self) -> str:
        return fold(self.packet.key.citation or "")

    @property
    def overlap(self) -> Overlap:
        return next(iter(_measured(self.quote, self.packet).primary), Overlap(0, 0))

    @property
    def shared(self) -> str:
        """The characters that the line and the quote have in common."""
        size = round(self.overlap.coverage * len(self.line))
        if size == len(self.line):
            return self.line
        starts_in_line = size == len(self.quote) or self.line.endswith(self.quote[:size])
        return self.quote[:size] if starts_in_line else self.line[:size]


def quotes_of(scores: Scores) -> list[Quote]:
    return [_quote(row) for row in scores.rows]


def practice_quotes(lineup: PacketLineup) -> list[Quote]:
    """Made-up quotes, to exercise the sliders. They start up to 45% of the way along a keyed
    line, and are from a sixth of its length to six times it."""
    return [
        _measured(_cut(packet, number % 4 * 0.15, 2 ** ((number % 17 - 8) / 3)), packet)
        for number, packet in enumerate(_with_a_break(lineup))
    ]


def worked_example(lineup: PacketLineup) -> Worked | None:
    """A quote that only partly matches its line, since an exact one shows no arithmetic.

    The best shows both fractions at work: it misses some of the line and runs on past it.
    """
    recorded = (Worked(s.run, row.packet, fold(_cited(row))) for s in lineup.runs for row in s.rows)
    if partial := [one for one in recorded if 0 < min(one.overlap) < 1]:
        return min(partial, key=lambda one: max(one.overlap) == 1)
    for packet in _with_a_break(lineup):
        whole_words = _cut(packet, 0.15, 1.35).split()[1:-1]
        return Worked(None, packet, " ".join(whole_words))
    return None


def _with_a_break(lineup: PacketLineup) -> list[Packet]:
    return [packet for packet in lineup.corpus.packets if packet.key.primary_line]


def _cut(packet: Packet, start: float, length: float) -> str:
    """A stretch of the packet from within its keyed line. Both measures are shares of that line."""
    line, *rest = packet.text.split("\n")[(packet.key.primary_line or 1) - 1 :]
    size = len(fold(line))
    return fold(" ".join([line, *rest]))[round(start * size) :][: round(length * size)].strip()


def _quote(row: Scored) -> Quote:
    return replace(
        _measured(_cited(row), row.packet),
        others_right=set(row.rechecked.wrong_fields) <= {"citation"},
        clean_and_unquoted=not row.has_break and row.rechecked.citation,
    )


def _measured(quote: str, packet: Packet) -> Quote:
    key = packet.key
    primary = [key.primary_line] if key.primary_line else []
    text = packet.text
    return Quote(overlaps(quote, text, key.acceptable_lines), overlaps(quote, text, primary))


def _cited(row: Scored) -> str:
    return (row.entry.answer and row.entry.answer.citation) or ""
