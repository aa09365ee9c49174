"""Whether a date, however it was typed, has passed."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import partial

from roommap.attributes.words import VOCABULARY, fold

SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
_MONTHS_IN_ENGLISH = (
    "jan",
    "feb",
    "mar",
    "apr",
    "may",
    "jun",
    "jul",
    "aug",
    "sep",
    "oct",
    "nov",
    "dec",
)
_MONTHS = {
    spelling: _MONTHS_IN_ENGLISH[index % 12]
    for index, spellings in enumerate(VOCABULARY["dates"]["months"])
    for spelling in spellings.split()
}
_OPEN_ENDED = set(VOCABULARY["dates"]["open_ended"])
_IN_FIGURES = re.compile(r"\s*(\d\d?)([-/.])(\d\d?)\2\d{2,4}\b")
_NEVER = re.compile(r"\b(1899|1900)\b|^(31.12|12.31).99\b")
_LONGEST = 60
_DAY_OR_VERSION = re.compile(
    r"(?<![^\W_])(?:v?\d{4,}|v\d+|\d\d?(?=[-._]\d)|(?<=\d[-._])\d\d?)(?![^\W_])|\(\d+\)",
    re.IGNORECASE,
)
_WORD_IN_A_DATE = re.compile(r"(?<![^\W_])\d*([^\W\d_]+)\d*(?![^\W_])(?=([-_. ]\d)?)")
_ALSO_OTHER_WORDS = {"set", "out", "ago", "gen", "mag", "marco"}
"""Months that count as such only beside a number."""


def undated(name: str) -> str:
    """A file's name without what changes from month to month."""

    def unless_a_month(found: re.Match[str]) -> str:
        word, has_a_number = fold(found[1]), found[2] or found[0] != found[1]
        is_a_month = word in _MONTHS and (has_a_number or word not in _ALSO_OTHER_WORDS)
        return "" if is_a_month else found[0]

    return _DAY_OR_VERSION.sub("", _WORD_IN_A_DATE.sub(unless_a_month, name)).strip(" _-.")


def has_passed(text: str, today: date, day_first: bool | None = None) -> bool:
    """Raise ValueError if it is no date, or if day-first and month-first would answer unalike."""
    verdicts = {reading < today for reading in readings_of(text, day_first)}
    if len(verdicts) > 1:
        raise ValueError(f"{text!r} could be day-first or month-first; write it as YYYY-MM-DD")
    return verdicts.pop()


def is_open_ended(text: str) -> bool:
    """Such as "never", and the 00.00.0000, 1900-01-01 or 31/12/99 that systems print for it."""
    return fold(text) in _OPEN_ENDED or not text.strip("0-/.: ") or bool(_NEVER.search(text))


def is_day_first(column: Iterable[str]) -> bool | None:
    """Whether a column's dates put the day first, as 31/01/26 and 1.2.26 do. None if unclear."""
    orders = set()
    for found in filter(None, map(_IN_FIGURES.match, column)):
        if int(found[3]) > 12:
            orders.add(False)
        elif int(found[1]) > 12 or found[2] == ".":
            orders.add(True)
    return orders.pop() if len(orders) == 1 else None


def readings_of(text: str, day_first: bool | None = None) -> set[date]:
    """Each date that the text could mean: two for 01/02/2026. Raises ValueError if none."""
    from dateutil import parser  # loaded only by a check that has dates to read

    if re.fullmatch(r"\d{5}", text):
        return {SPREADSHEET_DAY_ZERO + timedelta(days=int(text))}
    orders = [False, True] if day_first is None else [day_first]
    parse = partial(parser.parse, _in_english(text[:_LONGEST]), ignoretz=True)
    try:
        # What the text leaves out comes from the default, so two defaults expose a partial date.
        one, other = (
            {
                parse(default=default, dayfirst=order and not re.match(r"\d{4}", text)).date()
                for order in orders
            }
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        if one == other:
            return one
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"{text!r} is not a whole date; write it as YYYY-MM-DD")


def _in_english(text: str) -> str:
    """Put the month into English, as in "1er août 2026" or "31 de diciembre de 2026"."""
    text = re.sub(r"(?<=1)er\b|\bdel?\b", "", text)
    return re.sub(
        r"[^\W\d]{3,}\.?", lambda word: _MONTHS.get(fold(word[0]).rstrip("."), word[0]), text
    )
