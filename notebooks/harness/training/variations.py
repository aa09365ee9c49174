"""Vary the training notes afresh at every round, in ways that leave a known label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from harness.training.examples import MARK, UNKNOWN, Example, names_in
from roommap.notes.masking import Role, spellings_of

_AND = {"en": "and", "de": "und", "fr": "et", "es": "y", "it": "e"}
_ALL_BUT = {
    "en": ("everyone but", "every channel except", "all sites apart from", "everything bar"),
    "de": ("jeder Kanal außer", "alles bis auf", "allen Portalen außer", "überall außer bei"),
    "fr": ("tout le monde sauf", "tous les canaux à part", "partout sauf sur", "tous hormis"),
    "es": ("todos menos", "todos los canales salvo", "todo el mundo excepto"),
    "it": ("tutti tranne", "ogni canale eccetto", "tutti i portali a parte", "ovunque tranne su"),
}
_OF_OTHER_CHANNELS = re.compile(
    r"\b(?:other|rest|only|alone|else|remain|all|every|one|last|just|ander|übrig|nur|einzig|sonst"
    r"|autre|seul|ailleurs|tou[st]|otr|demás|s[oó]l|[uú]nic|tod|altr|tutt)",
    re.IGNORECASE,
)
_QUOTES = (
    " > ",
    " > ",
    " > Sent: Friday > ",
    " On Monday, Reservations wrote: > ",
    " From: Revenue ",
)
_SETTLING = ("resolved", "cancelled", "retracted", "negated", "confirms")
_UNSETTLED = ("question", "planned", "hypothetical", "resolved", "requested", "confirms")
_THREAD = re.compile(r"[>\n]|From:")
_BULLETS = ("", "", "- ", "* ", "\u2022 ", "{}. ", "{}) ")
_LONGEST_ITEM = 200
_ONE_PAIR_IN = 50


def varied(
    drawn: Sequence[Example], everything: Sequence[Example], rng: Random
) -> Iterator[tuple[str, Example]]:
    """Each drawn note's own text with a variation of it; then a few notes of two events."""
    vary = _Variations(everything, rng)
    for example in drawn:
        yield example.text, vary(example)
    events = [example for example in drawn if example.code and _is_short(example)]
    for example in rng.sample(events, min(len(drawn) // _ONE_PAIR_IN, len(events))):
        if pair := vary.with_a_second_event(example):
            yield "", pair


class _Variations:
    def __init__(self, everything: Sequence[Example], rng: Random) -> None:
        self._rng = rng
        self._short: dict[tuple[str, str], list[Example]] = defaultdict(list)
        self._phrases: dict[tuple[str, Role], list[str]] = defaultdict(list)
        codes = {each: spellings_of(each.codes) for each in {note.hotel for note in everything}}
        for example in everything:
            if _is_short(example):
                self._short[example.hotel.id, example.language].append(example)
            for words, label in MARK.findall(example.text):
                name, *others = names_in(label, example.hotel)
                if not others and words not in codes[example.hotel]:
                    self._phrases[example.language, name.role].append(words)

    def __call__(self, example: Example) -> Example:
        chance = self._rng.random
        if chance() < 0.06:
            example = self._with_a_further_channel(example)
        elif chance() < 0.15:
            example = self._by_exclusion(example)
        if chance() < (0.25 if example.kind in _SETTLING else 0.06):
            example = self._quoting(example)
        if chance() < 0.07 and not _THREAD.search(example.text):
            example = self._among_items(example, self._rng.choice((1, 1, 1, 1, 2, 2, 3, 7)))
        if chance() < 0.3:
            example = self._renamed(example)
        text = example.text
        if chance() < 0.12:
            text = re.sub(r"(?<![\w(@+])[^\W\d_]{5,}(?![^(]*\))", self._mistyped, text)
        if chance() < 0.05:
            text = re.sub(r"[.,;:'!](?= |$)(?![^(]*\))", "", text)
        return replace(example, text=text)

    def with_a_second_event(self, example: Example) -> Example | None:
        if self._rng.random() < 0.3:
            codes = example.hotel.codes
            other = self._rng.choice(codes.rooms if example.code in codes.rooms else codes.rates)
            text = _with_a_twin(example, example.code, other)
        else:
            others = [each for each in self._neighbours(example) if each.code]
            text = self._listed([example, self._rng.choice(others)]) if others else example.text
        if text == example.text:
            return None
        return self._renamed(replace(example, text=text, events=("several",), code=None))

    def _neighbours(self, example: Example) -> list[Example]:
        """Short notes about other products, which cannot take back what this one says."""
        own, near = _products_in(example), self._short[example.hotel.id, example.language]
        sample = self._rng.sample(near, min(len(near), 60))
        return [each for each in sample if (named := _products_in(each)) and not named & own]

    def _among_items(self, example: Example, count: int) -> Example:
        asides = [each for each in self._neighbours(example) if each.events == ("none",)]
        return replace(example, text=self._listed([example, *asides[:count]]))

    def _listed(self, items: list[Example]) -> str:
        bullet = self._rng.choice(_BULLETS)
        return "\n".join(
            bullet.format(number) + item.text + ("" if item.text[-1] in ".!?" else ".")
            for number, item in enumerate(self._rng.sample(items, len(items)), start=1)
        )

    def _with_a_further_channel(self, example: Example) -> Example:
        """Say of a channel that is not named whatever the note says of one that is."""
        live = example.hotel.channels
        labels = [label for _, label in MARK.findall(example.text)]
        named = [channel for channel in live if channel in labels]
        unnamed = [channel for channel in live if all(channel not in each for each in labels)]
        by_id = any("@" in label for label in labels)
        if not named or len(unnamed) < 2 or by_id or "correction" in example.events:
            return example
        one, twin = self._rng.choice(named), self._rng.choice(unnamed)
        channels = example.channels - {twin} | ({twin} if one in example.channels else set())
        return replace(example, text=_with_a_twin(example, one, twin), channels=channels)

    def _by_exclusion(self, example: Example) -> Example:
        """Where a note speaks of one channel alone, say the same of all the others instead."""
        live = example.hotel.channels
        named = [
            mark
            for mark in MARK.finditer(example.text)
            if any(name.role == "channel" for name in names_in(mark[2], example.hotel))
        ]
        is_plain = example.code and not _OF_OTHER_CHANNELS.search(example.text)
        if not is_plain or "correction" in example.events or len(named) != 1:
            return example
        if {named[0][2]} != example.channels:
            return example
        all_but = f"{self._rng.choice(_ALL_BUT[example.language])} {named[0][0]}"
        text = example.text.replace(named[0][0], all_but)
        return replace(example, text=text, channels=frozenset(live) - example.channels)

    def _quoting(self, example: Example) -> Example:
        """Make the note a reply that overrules an older message about the same product."""
        if not example.kind or not (example.code or example.kind in _SETTLING):
            return example
        older = [
            each
            for each in self._rng.sample(self._short[example.hotel.id, example.language], 60)
            if (each.kind in _UNSETTLED if example.code else each.code)
            and each.is_of_a_difference == example.is_of_a_difference
            and len(_products_in(each)) == 1
        ]
        if not older or len(own := _products_in(example)) != 1:
            return example
        quoted = older[0].text.replace(_products_in(older[0]).pop(), own.pop())
        opening = self._rng.choice(("", "", "Subject: RE: mapping ", "Update: "))
        return replace(example, text=opening + example.text + self._rng.choice(_QUOTES) + quoted)

    def _renamed(self, example: Example) -> Example:
        """Call things by their codes, or by words that other notes use for other things."""
        chosen: dict[str, str] = {}

        def rename(mark: re.Match[str]) -> str:
            name, *others = names_in(mark[2], example.hotel)
            phrases = self._phrases[example.language, name.role]
            if others or not phrases or name.code == UNKNOWN:
                return mark[0]
            by_phrase = self._rng.random() < (0.25 if name.role == "channel" else 0.75)
            words = self._rng.choice(phrases) if by_phrase else name.code
            return f"[{chosen.setdefault(name.code, words)}]({mark[2]})"

        return replace(example, text=MARK.sub(rename, example.text))

    def _mistyped(self, found: re.Match[str]) -> str:
        word = found[0]
        if self._rng.random() > 0.15:
            return word
        at = self._rng.randrange(1, len(word) - 1)
        one, other = word[at], word[at + 1]
        return word[:at] + self._rng.choice([other + one, other, 2 * one + other]) + word[at + 2 :]


def _is_short(example: Example) -> bool:
    return len(example.text) < _LONGEST_ITEM and not _THREAD.search(example.text)


def _products_in(example: Example) -> set[str]:
    labels = (label for _, label in MARK.findall(example.text))
    names = (name for label in labels for name in names_in(label, example.hotel))
    return {name.code for name in names if name.role != "channel"}


def _with_a_twin(example: Example, label: str | None, twin: str) -> str:
    addition = "" if twin == label else f" {_AND[example.language]} [{twin}]({twin})"
    return MARK.sub(lambda mark: mark[0] + (addition if mark[2] == label else ""), example.text)
