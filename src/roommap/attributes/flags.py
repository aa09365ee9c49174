"""Columns that answer their header with yes or no."""

from functools import cache

from roommap.attributes.lexicon import Lexicon
from roommap.attributes.values import Attribute, Cells, Read, Value
from roommap.attributes.words import VOCABULARY, by_spelling, fold

_TICKS = {"\u2713": True, "\u2714": True, "\u2717": False, "\u2718": False}
_QUESTIONS = Lexicon(VOCABULARY["questions"])


def answer(cell: str) -> bool | None:
    return _answers().get(fold(cell).removesuffix(".").removesuffix(".0"))


def is_negative(title: str) -> bool:
    """Whether a header asks the other way round, as "Non-refundable" does."""
    return "not" in _QUESTIONS.translate(spaced(title)).split()


def spaced(title: str) -> str:
    """ "IsTaxIncl" as "Is Tax Incl"."""
    pairs = zip(f" {title}", title, strict=False)
    return "".join(f" {c}" if before.islower() and c.isupper() else c for before, c in pairs)


def with_header(cells: Cells, field: str, meaning: object) -> Value:
    """A cell such as "Y" or "2" is shown with the header that gives it sense."""
    title, text = cells[field]
    return Value(" ".join(f"{title.strip()}: {text}".split()), meaning)


def contradiction(attribute: Attribute, values: list[Value], read: Read) -> Value:
    """Cells of one row that disagree are one unrecognised value, unless the config settles it."""
    return read(attribute, " versus ".join(value.text for value in values))


@cache
def _answers() -> dict[str, bool]:
    spellings = by_spelling(VOCABULARY["answers"]) | by_spelling(VOCABULARY["replies"])
    return {word: meaning == "yes" for word, meaning in spellings.items()} | _TICKS
