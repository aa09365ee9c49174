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


@dataclass(frozen=True)
class Worked:
    run: Run
    row: Scored
    quote: str
    line: str
    overlap: Overlap

    @property
    def shared(self) -> int:
        return round(self.overlap.coverage * len(self.line))


def quotes_of(scores: Scores) -> list[Quote]:
    return [_quote(row) for row in scores.rows]


def practice_quotes(lineup: PacketLineup) -> list[Quote]:
    """Keyed lines cut short or run on, by steps. No arm said these; they exercise the sliders."""
    quotes = []
    for number, packet in enumerate(lineup.corpus.packets):
        if first := packet.key.primary_line:
            line, *rest = map(fold, packet.text.split("\n")[first - 1 :])
            length = len(line) * 2 ** ((number % 17 - 8) / 3)
            quotes.append(_measured(" ".join([line, *rest])[: round(length)], packet))
    return quotes


def worked_example(lineup: PacketLineup) -> Worked | None:
    """A quote that only partly matches its line, if any arm made one, since that teaches most."""
    examples = []
    for scores in lineup.runs:
        for row in scores.rows:
            if (found := _quote(row).primary) and found[0].coverage:
                line = fold(row.packet.key.citation or "")
                examples.append(Worked(scores.run, row, fold(_cited(row)), line, found[0]))
    return min(examples, key=lambda example: min(example.overlap) == 1, default=None)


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
