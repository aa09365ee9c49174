"""Gather the words that a model took for products and channels, and say which each one means."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import exp
from statistics import fmean
from typing import NamedTuple

from roommap.notes.belief import Belief
from roommap.notes.masking import Masked, Name, Role
from roommap.notes.naming import Directory

_ENDS_A_NAME = frozenset(",;:|=>?!")


class Mention(NamedTuple):
    text: str
    role: Role
    names: frozenset[Name]
    """The products that it could mean, or all the channels that it means. Empty if none fits."""
    words: tuple[int, ...]
    """The indexes of its words in the masked note."""


class Referent(NamedTuple):
    """All the mentions of one thing, and the model's probabilities for it."""

    text: str
    names: frozenset[Name]
    involved: float
    exempt: float


def mentions_in(masked: Masked, belief: Belief, directory: Directory) -> list[Mention]:
    found = []
    for (role, name), places in _runs(masked, belief, directory):
        text = "".join(masked.words[at].text for at in range(places[0], places[-1] + 1)).strip()
        if name:
            found.append(Mention(name.code, role, frozenset({name}), places))
        else:
            names = directory.meant_by(text, role)
            found.append(Mention(text, next(iter(names)).role if names else role, names, places))
    return found


def products_among(mentions: list[Mention], belief: Belief) -> list[Referent]:
    """The product mentions, grouped by the product that they mean.

    An ambiguous one, such as "the twins", joins an exact mention elsewhere in the note if just one
    of those fits it.
    """
    products = [mention for mention in mentions if mention.role != "channel"]
    exact = {name for mention in products if len(mention.names) == 1 for name in mention.names}
    alike = defaultdict(list)
    for mention in products:
        narrowed = mention.names & exact
        alike[narrowed if len(narrowed) == 1 else mention.names or mention.text].append(mention)
    return [
        _referent(frozenset() if isinstance(names, str) else names, group, belief)
        for names, group in alike.items()
    ]


def channels_among(mentions: list[Mention], belief: Belief) -> list[Referent]:
    """The channel mentions, grouped by channel.

    What a note says about Expedia by name overrides what it says about "the OTAs".
    """
    alone: dict[Name, list[Mention]] = defaultdict(list)
    in_a_group: dict[Name, list[Mention]] = defaultdict(list)
    unplaced = []
    for mention in mentions:
        if mention.role == "channel":
            for name in mention.names:
                (alone if len(mention.names) == 1 else in_a_group)[name].append(mention)
            if not mention.names:
                unplaced.append(_referent(frozenset(), [mention], belief))
    named = (in_a_group | alone).items()
    return [*(_referent(frozenset({name}), group, belief) for name, group in named), *unplaced]


def probability(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -50)))


def _referent(names: frozenset[Name], mentions: list[Mention], belief: Belief) -> Referent:
    words = [belief.words[at] for mention in mentions for at in mention.words]
    return Referent(
        mentions[0].text,
        names,
        probability(fmean(word.involved for word in words)),
        probability(fmean(word.exempt for word in words)),
    )


def _runs(
    masked: Masked, belief: Belief, directory: Directory
) -> Iterator[tuple[tuple[Role, Name | None], tuple[int, ...]]]:
    """Runs of adjacent words with the same tag. The punctuation in "B&B" does not end a run."""
    texts = [word.text.strip() for word in masked.words]
    spelt_out = {at: kind for places, kind in directory.whole_names(texts) for at in places}
    kinds: dict[int, tuple[Role, Name | None] | None] = {}
    for at, (word, text) in enumerate(zip(masked.words, texts, strict=True)):
        if word.masks:
            kinds[at] = (word.masks.role, word.masks)
        elif text.isalnum():
            tag = spelt_out.get(at, belief.words[at].tag)
            kinds[at] = (tag, None) if tag else None
        elif text in _ENDS_A_NAME and at not in spelt_out:
            kinds[at] = None
    for kind, places in groupby(kinds, key=kinds.__getitem__):
        if kind:
            yield kind, tuple(places)
