"""Words as they come out when typed in haste, or squeezed into a short field."""

import re
from collections.abc import Iterable, Iterator

_LONG_WORD = 7


class Speller:
    """Corrects typos in known words. Less is forgiven in short ones, where a slip makes a word."""

    def __init__(self, words: Iterable[str]) -> None:
        ordered = sorted(words, reverse=True)
        self._variants = {
            variant: word
            for variants in (_slips, _abbreviations)
            for word in ordered
            for variant in variants(word)
        }
        self._long_words = {word: word for word in ordered if len(word) >= _LONG_WORD}
        self._beginnings = {word[:end] for word in self._long_words for end in range(len(word) + 1)}

    def correct(self, token: str) -> str:
        """The word that was meant, or else the token itself."""
        if token in self._variants or len(token) <= _LONG_WORD:
            return self._variants.get(token, token)
        for index in range(1, len(token)):  # a stray letter, or a wrong one
            if token[:index] not in self._beginnings:
                break
            shorter = token[:index] + token[index + 1 :]
            word = self._long_words.get(shorter) or self._variants.get(shorter, "")
            if word == shorter or (len(word) == len(token) and word[:index] == token[:index]):
                return word
        return token


def _slips(word: str) -> Iterator[str]:
    """Two letters swapped, or one doubled or dropped."""
    for index in range(1, len(word) if len(word) > 3 else 0):
        head, tail = word[:index], word[index + 1 :]
        yield head + tail[:1] + word[index] + tail[1:]
        yield head + word[index] * 2 + tail
        if len(word) > 5:
            yield head + tail


def _abbreviations(word: str) -> Iterator[str]:
    """Cut short, or without its vowels."""
    yield from (word[:end] for end in range(max(6, len(word) * 2 // 3), len(word)))
    consonants = word[0] + re.sub("[aeiou]", "", word[1:])
    if len(word) > 4 and len(consonants) > 2:
        yield consonants
