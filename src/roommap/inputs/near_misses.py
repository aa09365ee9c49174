"""Codes that miss each other only by a slip in typing or a spreadsheet's damage."""

import calendar
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from roommap.inputs.slips import narrowed, without_slips

_MONTHS = {
    spelling.lower(): number
    for number in range(1, 13)
    for spelling in (calendar.month_abbr[number], calendar.month_name[number])
} | {"sept": 9}
_MOST_DECIMALS = 15
_NUMBER = re.compile(r"\d{1,30}(\.\d{1,30})?(e[+-]?\d{1,3})?")
_AS_A_SPREADSHEET_WRITES_NUMBERS = re.compile(r"(0|[1-9]\d*)(\.\d+)?(e[+-]\d+)?")
_AS_A_SPREADSHEET_WRITES_DATES = re.compile(
    r"\d\d?[-. ]+[a-z]{3,4}([-. ]\d{2,4})?|[a-z]{3}-\d\d|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}( 00:00.*)?"
)


class NearMisses:
    """Codes indexed by what each could have been damaged into, and from."""

    def __init__(self, codes: Iterable[str]) -> None:
        self._index: dict[object, list[str]] = defaultdict(list)
        for code in codes:
            for key in _keys(code, "intact", "damaged"):
                self._index[key].append(code)

    def likely(self, written: str) -> dict[str, str]:
        """Each code that `written` may stand for, with the cause of the difference."""
        keys = _keys(written, "damaged", "intact")
        candidates = sorted({code for key in keys for code in self._index.get(key, ())})
        return {code: cause for code in candidates if (cause := _cause(written, code))}


def _keys(code: str, as_original: str, as_result: str) -> Iterator[object]:
    """Index keys under which a code meets its damaged form, as "0123" meets "123".

    Stored codes and looked-up codes pass the two tags in opposite order. So an original matches a
    spreadsheet's version of it, and two originals do not match by their value alone.
    """
    text = code.strip().casefold()
    yield _bare(text)
    if _NUMBER.fullmatch(number := text.replace(",", ".")):
        value = Decimal(number)
        yield as_original, value
        yield from ((as_original, f"{value:.{decimals}e}") for decimals in range(_MOST_DECIMALS))
        yield as_result, f"{value:.{_decimals(number)}e}" if "e" in number else value
    yield from ((as_original, day) for day in _month_and_number(text))
    if _AS_A_SPREADSHEET_WRITES_DATES.fullmatch(text):
        yield from ((as_result, day) for day in _month_and_number(text))


def _decimals(number: str) -> int:
    return len(number.partition("e")[0].partition(".")[2])


def _cause(one: str, other: str) -> str | None:
    if one.casefold() == other.casefold():
        return "letter case"
    if _closed_up(one) == _closed_up(other):
        return "a stray space"
    one, other = one.strip().casefold(), other.strip().casefold()
    if _closed_up(one) == _closed_up(other):
        return "letter case and a stray space"
    if one.strip("'=\"") == other.strip("'=\""):
        return "the quotation mark with which a spreadsheet guards text"
    if _became_number(one, other) or _became_number(other, one):
        return "a spreadsheet that read the code as a number"
    if _became_date(one, other) or _became_date(other, one):
        return "a spreadsheet that read the code as a date"
    if narrowed(one) == narrowed(other):
        return "full-width letters"
    return "stray punctuation" if _bare(one) == _bare(other) else None


def _bare(code: str) -> str:
    return without_slips(_closed_up(code).strip("'=\""))


def _closed_up(code: str) -> str:
    return re.sub(r"[\s\u200b\ufeff]", "", code)


def _became_number(code: str, damaged: str) -> bool:
    damaged = damaged.replace(",", ".")
    if not (_NUMBER.fullmatch(code) and _NUMBER.fullmatch(damaged)):
        return False
    if not _AS_A_SPREADSHEET_WRITES_NUMBERS.fullmatch(damaged):
        return False
    if "e" in damaged:  # 1.23E+11 keeps only as many digits as it shows
        return Decimal(f"{Decimal(code):.{_decimals(damaged)}e}") == Decimal(damaged)
    return Decimal(code) == Decimal(damaged)


def _became_date(code: str, damaged: str) -> bool:
    if not _AS_A_SPREADSHEET_WRITES_DATES.fullmatch(damaged):
        return False
    return not _month_and_number(code).isdisjoint(_month_and_number(damaged))


def _month_and_number(text: str) -> set[tuple[int, int]]:
    """Every (month, day or two-digit year) that the text could be."""
    parts = re.findall(r"[a-z]+|\d{1,4}", text.partition(" 00:00")[0])
    numbers = [int(part) for part in parts if part.isdigit()]
    match [_MONTHS.get(part) for part in parts if not part.isdigit()], numbers:
        case [int(month)], [number, *_]:
            return {(month, number % 100)}
        case [], [year, month, day] if year > 31:
            return {(month, day), (month, year % 100)} if day == 1 else {(month, day)}
        case [], [first, second] | [first, second, _]:
            return {(first, second), (second, first)}
    return set()
