"""Read a long note as overlapping passages, each as short as the model's training notes."""

import re
from collections.abc import Callable, Container
from itertools import pairwise
from typing import NamedTuple

from roommap.attributes.words import VOCABULARY, any_of, fold, spelt_out
from roommap.notes.decide import Guess
from roommap.notes.events import Concern, Correction, Reading, Repoint, Undecided
from roommap.notes.language import FOREIGN

LONGEST_READ_WHOLE = 1_200
_HALF_A_PASSAGE = 320
_UP_TO_HALF = rf"\S.{{0,{_HALF_A_PASSAGE}}}"
_BLOCK = re.compile(rf"{_UP_TO_HALF}(?:$|[.!?](?= ))|{_UP_TO_HALF}(?= )|{_UP_TO_HALF}")
"""Whole sentences, or failing that whole words."""
_QUOTING = re.compile(rf" >|. {any_of(map(fold, spelt_out(VOCABULARY['notes']['quoting'])))} ?:")


class Passage(NamedTuple):
    guess: Guess
    products: Container[str]
    """The codes of the products that the passage may mention."""


def guess_by_passages(note: str, read: Callable[[str], Passage]) -> Guess:
    """One guess for a long note. An event is kept only if no other passage could contradict it."""
    blocks = list(_BLOCK.finditer(note))
    spans = [slice(one.start(), two.end()) for one, two in pairwise(blocks)]
    passages = [read(note[span]) for span in spans]
    events = {at: each.guess for at, each in enumerate(passages) if _product_of(each.guess.reading)}
    if not events:
        guesses = (each.guess for each in passages)
        return min(guesses, key=lambda guess: (guess.reading is None, guess.confidence))
    best = max(events, key=lambda at: events[at].confidence)
    reading, confidence = events[best]
    if any(p.guess.reading == FOREIGN for p in passages):
        return Guess(FOREIGN, 1.0)
    if best and _QUOTING.search(fold(note[: spans[best].stop])):
        return Guess(Undecided("it is a long thread, and an older message may be an event"), 1.0)
    # Adjacent passages overlap the best one, so they may see half of its event. Leave them out.
    apart = [each for at, each in enumerate(passages) if abs(at - best) > 1]
    is_disputed = any(each.reading != reading and each.confidence > 0.5 for each in events.values())
    if is_disputed or any(p.guess.reading or _product_of(reading) in p.products for p in apart):
        return Guess(Undecided("it is long, and its parts may not agree"), 1.0)
    return Guess(reading, min(confidence, *(each.guess.confidence for each in apart), 1.0))


def _product_of(reading: Reading) -> str:
    match reading:
        case Repoint(code, _) | Concern(_, code, _):
            return code
        case Correction(row):
            return row.target
    return ""
