"""The cards of the board: a packet or a hotel, beside its key and what every run said of it."""

from functools import lru_cache

from report.board.card import Card
from report.board.hotels import hotel_cards
from report.board.packets import packet_cards
from report.board.sets import set_cards
from report.study import Study
from roommap.evaluation.exports.sets import SetsCorpus


@lru_cache(maxsize=1)
def cards_of(study: Study) -> dict[str, list[Card]]:
    """By corpus: every set and hotel, every core packet, and any other packet that a run missed."""
    cards = {
        one.name: set_cards(one, one.corpus)
        if isinstance(one.corpus, SetsCorpus)
        else hotel_cards(one, one.corpus)
        for one in study.exports
    }
    for lineup in study.packets:
        cards[lineup.name] = packet_cards(lineup, study.standard, lineup is study.core)
    return cards
