"""Keeps a guest's e-mail address, telephone number and card number out of a prompt.

A guest's name is not masked, because no pattern can find it.
"""

import re
from collections.abc import Container

_FEWEST_DIGITS = 7
"""The shortest telephone number. Room numbers and prices are shorter."""

_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_DATE = r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)|20\d\d[/-]20\d\d"
_DATE_OR_NUMBER = re.compile(
    rf"(?P<date>(?:{_DATE})(?![./-]?\d))|\+?\(?\d(?:[ ()./\u2010-\u2015-]{{0,3}}\d)*"
)


def masked(text: str, codes: Container[str] = ()) -> str:
    """The text with e-mail addresses and long numbers replaced by placeholders.

    Dates are kept. So are the hotel's `codes`, since a channel's id can look like a phone number.
    """

    def hidden(found: re.Match[str]) -> str:
        digits = sum(map(str.isdigit, found[0]))
        is_own = found[0] in codes or all(part in codes for part in re.findall(r"\d+", found[0]))
        is_kept = found["date"] or digits < _FEWEST_DIGITS or is_own
        return found[0] if is_kept else f"[{digits} digits]"

    return _DATE_OR_NUMBER.sub(hidden, _EMAIL.sub("[e-mail]", " ".join(text.split())))
