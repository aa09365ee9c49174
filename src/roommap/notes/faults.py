"""Whether a note that establishes nothing might still report a fault with a product.

The model was trained on three events. It confidently reads any other fault, such as a listing
created twice, as "none". So before a note is dismissed, the signs of a fault in it are added up.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from math import inf, log
from statistics import fmean

from roommap.attributes.words import VOCABULARY, any_of, fold, spelt_out
from roommap.notes.belief import Belief
from roommap.notes.masking import Masked, words_of
from roommap.notes.mentions import Mention

WEIGHTS = {
    "fault": 2.5,  # "twice", "instead of", "promises"
    "channel": 1.5,  # it names one
    "selling": 1,  # "listing", "bookable"
    "question": -1,
    "supposed": -2,  # "will", "if", "policy"
    "extract": -3,  # "report", "export": a row that differs there is listed anyway
    "settled": -3,  # "fixed", "as intended"
}
"""What each sign adds to the model's log-odds. A sign counts once, however often it occurs."""
ENOUGH = -5.5
"""The log-odds at which a note is shown to a person.

It is far below even odds, because the model's odds cover only its three events, and because a
missed fault costs more than a glance at a harmless note.
"""
_WORDS_THAT_A_NEGATION_REACHES = 3
_CLAUSE_END = re.compile(r"[.,;:!?]")


def evidence_of_fault(
    masked: Masked, beliefs: Sequence[Belief], mentions: Sequence[Mention]
) -> float:
    """The log-odds that the note reports a fault, or minus infinity if it names no product.

    `beliefs` has one item for each stage of the model. The first is too rough, and is ignored.
    """
    if all(mention.role == "channel" for mention in mentions):
        return -inf
    nothing = [min(max(belief.events["none"], 1e-4), 1 - 1e-4) for belief in beliefs[1:]]
    log_odds = fmean(log((1 - chance) / chance) for chance in nothing)
    return log_odds + sum(WEIGHTS[sign] for sign in signs_in(masked, mentions))


def signs_in(masked: Masked, mentions: Sequence[Mention]) -> set[str]:
    # A product's own name is no sign: think of "Best Flexible" or "Room Only".
    in_a_name = {place for mention in mentions for place in mention.words}
    prose = "".join(" _ " if at in in_a_name else word.text for at, word in enumerate(masked.words))
    signs = {sign for clause in _CLAUSE_END.split(prose) for sign in _worded_signs(clause)}
    if "?" in prose:
        signs.add("question")
    if any(mention.role == "channel" for mention in mentions):
        signs.add("channel")
    return signs


def _worded_signs(clause: str) -> Iterator[str]:
    text = _plain(clause)
    for sign in WEIGHTS.keys() & VOCABULARY["notes"]["signs"].keys():
        for found in _pattern(sign).finditer(text):
            before = " ".join(text[: found.start()].split()[-_WORDS_THAT_A_NEGATION_REACHES:])
            is_denied = sign == "settled" and _pattern("negation").search(before)
            yield "fault" if is_denied else sign  # "has not been fixed"


@cache
def _pattern(sign: str) -> re.Pattern[str]:
    return re.compile(any_of(map(_plain, spelt_out(VOCABULARY["notes"]["signs"][sign]))))


def _plain(text: str) -> str:
    return " ".join(words_of(fold(text)))
