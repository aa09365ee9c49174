"""The packet board: each packet beside its key and what every arm said of it."""

from collections import defaultdict
from dataclasses import dataclass

from report.study import Lineup, Study
from roommap.evaluation.citation import quoted_lines
from roommap.evaluation.grading import Scored
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Run
from roommap.records import Answer
from roommap.standard import Standard

MOST_FROM_ANOTHER_CORPUS = 20


@dataclass(frozen=True)
class Said:
    run: Run
    row: Scored
    rechecked: Answer | None
    cause: str | None


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    keyed: bool
    cited_by: list[Run]

    @property
    def is_heading(self) -> bool:
        return bool(self.text[:1].strip())


@dataclass(frozen=True)
class Card:
    corpus: str
    packet: Packet
    runs: list[Run]
    said: list[Said]
    lines: list[Line]

    @property
    def marks(self) -> list[tuple[Run, str]]:
        """One for each arm, so that they line up from card to card."""
        marks = {said.run.name: "right" for said in self.said}
        marks |= dict.fromkeys(self.missed_by, "missed")
        return [(run, marks.get(run.name, "unreached")) for run in self.runs]

    @property
    def missed_by(self) -> list[str]:
        return list(dict.fromkeys(said.run.name for said in self.said if said.cause))

    @property
    def defeats_all(self) -> bool:
        """The null arm is left out: it is right only by luck."""
        causes = [said.cause for said in self.said if said.run.arm != "null"]
        return bool(causes) and all(causes)

    @property
    def telling_lines(self) -> list[Line]:
        """The keyed lines, the notes, and the master rows that they name, under their headings."""
        key = self.packet.key
        wanted = {*key.acceptable_lines, *(finding.line for finding in key.findings)}
        wanted |= {note.line for note in key.notes if note.kind != "routine"}
        named = {word.strip(".,:;") for n in wanted for word in self.lines[n - 1].text.split()}
        shown: dict[int, Line] = {}
        heading = self.lines[0]
        for line in self.lines:
            first = line.text.split()[:1]
            if line.is_heading:
                heading = line
            elif line.number in wanted or ("MASTER" in heading.text and named.intersection(first)):
                shown |= {heading.number: heading, line.number: line}
        return [*shown.values()]


def cards_of(lineup: Lineup, standard: Standard, only: list[Packet] | None = None) -> list[Card]:
    said = defaultdict(list)
    for scores in lineup.arms:
        for row in scores.rows:
            answer = row.entry.answer
            rechecked = answer and standard.recheck(answer, row.packet.register_state)
            said[row.packet.id].append(Said(scores.run, row, rechecked, row.cause))
    runs = [scores.run for scores in lineup.arms]
    return [
        Card(lineup.name, packet, runs, said[packet.id], _lines(packet, said[packet.id]))
        for packet in (lineup.corpus.packets if only is None else only)
    ]


def misses_elsewhere(study: Study) -> list[Card]:
    """From each other corpus, the first packets that its best arm misses."""
    cards = []
    for lineup in study.others:
        if best := lineup.best_of(lineup.arms):
            missed = {row.packet.id: row.packet for row in best.rows if not row.rechecked.right}
            cards += cards_of(lineup, study.standard, [*missed.values()][:MOST_FROM_ANOTHER_CORPUS])
    return cards


def success(lineup: Lineup, cards: list[Card]) -> tuple[Card, Said] | None:
    """A listed break that the best arm gets right, of the kind that needs least explaining."""
    best = lineup.best_of(lineup.arms)
    found = (
        (card, said)
        for card in sorted(cards, key=lambda card: card.packet.key.family != "room_differs")
        for said in card.said
        if best and said.run is best.run and not said.cause and card.packet.key.action == "LIST"
    )
    return next(found, None)


def failure(lineup: Lineup, cards: list[Card]) -> tuple[Card, Said] | None:
    """A miss by the best arm that has one."""
    ranked = sorted(lineup.arms, key=lambda scores: -(scores.rate().value or 0))
    found = (
        (card, said)
        for scores in ranked
        for card in cards
        for said in card.said
        if said.run is scores.run and said.cause
    )
    return next(found, None)


def _lines(packet: Packet, said: list[Said]) -> list[Line]:
    cited: dict[int, dict[str, Run]] = defaultdict(dict)
    for one in said:
        if one.rechecked and one.rechecked.citation:
            for number in quoted_lines(one.rechecked.citation, packet.text):
                cited[number][one.run.name] = one.run
    return [
        Line(number, text, number in packet.key.acceptable_lines, [*cited[number].values()])
        for number, text in enumerate(packet.text.rstrip("\n").split("\n"), start=1)
    ]
