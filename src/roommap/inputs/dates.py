"""Whether a date, however it was typed, has passed."""

import re
from datetime import date, datetime, timedelta
from functools import partial

_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


def has_passed(text: str, today: date) -> bool:
    """Raise ValueError if it is no date, or if day-first and month-first would answer unalike."""
    verdicts = {reading < today for reading in _readings(text)}
    if len(verdicts) > 1:
        raise ValueError(f"{text!r} could be day-first or month-first; write it as YYYY-MM-DD")
    return verdicts.pop()


def _readings(text: str) -> set[date]:
    from dateutil import parser  # loaded only by a check that has dates to read

    if re.fullmatch(r"\d{5}", text):
        return {_SPREADSHEET_DAY_ZERO + timedelta(days=int(text))}
    orders = [False] if re.match(r"\d{4}", text) else [False, True]
    parse = partial(parser.parse, text, ignoretz=True)
    try:
        # What the text leaves out comes from the default, so two defaults expose a partial date.
        one, other = (
            {parse(default=default, dayfirst=order).date() for order in orders}
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        if one == other:
            return one
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"{text!r} is not a whole date; write it as YYYY-MM-DD")
