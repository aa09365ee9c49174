"""From a model's probabilities to a reading that the property's tables allow, or an abstention."""

from collections.abc import Collection
from math import prod
from typing import NamedTuple

from roommap.notes.belief import Belief, Event
from roommap.notes.events import (
    Codes,
    Concern,
    Correction,
    Reading,
    Repoint,
    RowName,
    Undecided,
    is_abstention,
)
from roommap.notes.masking import Name
from roommap.notes.mentions import Mention, Referent, channels_among, probability, products_among

_CAUTION = 4
"""The power to which the chance of "none" is raised: 0.9 becomes a confidence of 0.66.

Dismissing a note needs more certainty than other readings, since nobody then looks at it.
"""
_UNSURE = "the reader cannot tell what it establishes"


class Guess(NamedTuple):
    reading: Reading
    confidence: float

    def decided_at(self, threshold: float) -> Reading:
        if self.confidence >= threshold or is_abstention(self.reading):
            return self.reading
        return Undecided(_UNSURE)


class _IncompleteEventError(Exception):
    """The event's product, channels or row cannot be identified. The message says which."""


def best_guess(
    belief: Belief, mentions: list[Mention], codes: Codes, rows_by_id: Collection[RowName] = ()
) -> Guess:
    """The likeliest reading, with the chance that its event, product and channels are right."""
    event, chance = belief.event, belief.events[belief.event]
    if event == "none":
        return Guess(None, chance**_CAUTION)
    if event == "several":
        return Guess(Undecided("it reads as more than one event"), chance)
    try:
        product, of_product = _product(products_among(mentions, belief))
        channels, of_channels = _channels(channels_among(mentions, belief), belief.rest, codes)
        reading = _reading(event, product, channels, codes, rows_by_id)
    except _IncompleteEventError as error:
        return Guess(Undecided(f"it reads as a {event}, but {error}"), chance)
    return Guess(reading, chance * of_product * of_channels)


def _product(referents: list[Referent]) -> tuple[Name, float]:
    if not referents:
        raise _IncompleteEventError("names no room or rate")
    best = max(referents, key=lambda each: each.involved)
    if len(best.names) != 1:
        fits = " or ".join(sorted(name.code for name in best.names)) or "no known room or rate"
        raise _IncompleteEventError(f'"{best.text}" could be {fits}')
    [name] = best.names
    return name, best.involved * prod(1 - each.involved for each in referents if each is not best)


def _channels(referents: list[Referent], rest: float, codes: Codes) -> tuple[frozenset[str], float]:
    """The affected channels, and the probability that exactly those are affected.

    A note either lists them, or says "all" and lists the exceptions. Both readings are weighed.
    """
    placed = {name.code: each for each in referents for name in each.names}
    named = {channel: placed[channel] for channel in codes.channels if channel in placed}
    unplaced = [each for each in referents if not each.names]
    of_rest = probability(rest)
    for each in unplaced:
        if (each.exempt if of_rest > 0.5 else each.involved) > 0.5:
            raise _IncompleteEventError(f'"{each.text}" is not one of the known channels')
    ways = [
        (
            (1 - of_rest) * prod(1 - each.involved for each in unplaced),
            {
                channel: named[channel].involved if channel in named else 0
                for channel in codes.channels
            },
        ),
        (
            of_rest * prod(1 - each.exempt for each in unplaced),
            {
                channel: 1 - named[channel].exempt if channel in named else 1
                for channel in codes.channels
            },
        ),
    ]

    def chance(affected: frozenset[str]) -> float:
        return sum(
            weight * prod(p if channel in affected else 1 - p for channel, p in chances.items())
            for weight, chances in ways
        )

    likeliest = (frozenset(c for c, p in chances.items() if p > 0.5) for _, chances in ways)
    if not (affected := max(likeliest, key=chance)):
        raise _IncompleteEventError("names no live channel as affected")
    return affected, chance(affected)


def _reading(
    event: Event,
    product: Name,
    channels: frozenset[str],
    codes: Codes,
    rows_by_id: Collection[RowName],
) -> Reading:
    if event == "concern":
        return Concern("room" if product.role == "room" else "rate", product.code, channels)
    if event == "repoint":
        if product.role != "room":
            raise _IncompleteEventError(f"{product.code} is a rate")
        return Repoint(product.code, channels)
    rows = [r for r in codes.rows if (r.kind, r.target) == product and r.channel in channels]
    match [row for row in rows if row in rows_by_id] or rows:
        case [row] if len(channels) == 1:
            return Correction(row)
    raise _IncompleteEventError("not of exactly one known row")
