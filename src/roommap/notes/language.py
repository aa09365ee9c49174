"""Notice a note in a language that the reader was not taught, since it would be misread."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from math import sqrt
from typing import Any

from roommap.notes.events import Undecided
from roommap.notes.masking import Masked

LANGUAGES = ("en", "de", "fr", "es", "it")
"""The languages of the training notes."""
FOREIGN = Undecided("it seems to be in a language that the reader lacks")
_BREAKS = frozenset(".!?>")
_WORDS_OF_A_SENTENCE = 6
_MARGIN = 2.0
"""Another language must lead by this much, or shorthand and jargon would count as foreign."""


def is_foreign(masked: Masked) -> bool:
    """Whether the note, or any one of its sentences, seems to be in another language.

    Sentences are tested separately, since a short reply may quote a long message in another
    language.
    """
    words = [word.text.strip().lower() for word in masked.words if not word.masks]
    return any(_lead_of_another_language(part) > _MARGIN for part in (words, *_sentences(words)))


@cache
def identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def _sentences(words: list[str]) -> Iterator[list[str]]:
    for _, run in groupby(words, key=_BREAKS.__contains__):
        if len(sentence := list(filter(str.isalpha, run))) >= _WORDS_OF_A_SENTENCE:
            yield sentence


def _lead_of_another_language(words: list[str]) -> float:
    if not (text := " ".join(filter(str.isalpha, words))):
        return 0
    scores: dict[str, float] = dict(identifier().rank(text))
    ours = max(scores[language] for language in LANGUAGES)
    return (max(scores.values()) - ours) / sqrt(len(text))
