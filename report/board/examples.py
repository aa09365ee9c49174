"""The cards that are shown up front. They are chosen by rule, and not for their looks."""

from typing import NamedTuple

from report.board import cards_of
from report.board.card import Card, Said
from report.study import AnyLineup, Study


class Example(NamedTuple):
    card: Card
    said: Said


def success(study: Study, lineup: AnyLineup) -> Example | None:
    """A break that the best arm gets right, of the kind that needs least explaining."""
    plainest = (["room differs"], ["break in a name"])
    right = (one for one in _best_first(study, lineup) if not one.said.cause)
    return _shortest([one for one in right if one.card.families in plainest])


def failure(study: Study, lineup: AnyLineup) -> Example | None:
    """A miss of the best arm that has one."""
    return _shortest([one for one in _best_first(study, lineup) if one.said.cause])


def _shortest(examples: list[Example]) -> Example | None:
    """Of the first example's run, the one with least to read."""

    def length(one: Example) -> int:
        return sum(len(line.text.split()) for line in one.card.lines_bearing_on(one.said))

    of_that_run = [one for one in examples if one.said.run is examples[0].said.run]
    return min(of_that_run, key=length, default=None)


def _best_first(study: Study, lineup: AnyLineup) -> list[Example]:
    return [
        Example(card, said)
        for scores in sorted(lineup.whole, key=lambda scores: -(scores.rate().value or 0))
        for card in cards_of(study)[lineup.name]
        for said in card.said
        if said.run is scores.run
    ]
