"""Codes that miss each other only by letter case, a stray space or a spreadsheet's damage."""

import calendar
import re
from collections.abc import Iterable
from decimal import Decimal

_MONTHS = {
    spelling.lower(): number
    for number in range(1, 13)
    for spelling in (calendar.month_abbr[number], calendar.month_name[number])
} | {"sept": 9}
_NUMBER = re.compile(r"\d{1,30}(\.\d{1,30})?(e[+-]?\d{1,3})?")
_AS_A_SPREADSHEET_WRITES_NUMBERS = re.compile(r"(0|[1-9]\d*)(\.\d+)?(e[+-]\d+)?")
_AS_A_SPREADSHEET_WRITES_DATES = re.compile(
    r"\d\d?[-. ]+[a-z]{3,4}([-. ]\d{2,4})?|[a-z]{3}-\d\d|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}( 00:00.*)?"
)


def likely_codes(written: str, codes: Iterable[str]) -> dict[str, str]:
    """Each code that `written` may stand for, with the cause of the difference."""
    return {code: cause for code in codes if (cause := _cause(written, code))}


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
    return None


def _closed_up(code: str) -> str:
    return re.sub(r"[\s\u200b\ufeff]", "", code)


def _became_number(code: str, damaged: str) -> bool:
    damaged = damaged.replace(",", ".")
    if not (_NUMBER.fullmatch(code) and _NUMBER.fullmatch(damaged)):
        return False
    if not _AS_A_SPREADSHEET_WRITES_NUMBERS.fullmatch(damaged):
        return False
    if "e" in damaged:  # 1.23E+11 keeps only as many digits as it shows
        decimals = len(damaged.partition("e")[0].partition(".")[2])
        return Decimal(f"{Decimal(code):.{decimals}e}") == Decimal(damaged)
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
