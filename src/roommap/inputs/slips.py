"""Slips in typing or saving that leave a code, a name or a count the same to a person."""

import re
import unicodedata

_STOPS = ".,;:"
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?E\+0[0-2]", re.IGNORECASE)


def without_slips(text: str) -> str:
    """Strip padding and final punctuation, and narrow full-width letters. A lone "." is kept."""
    text = narrowed(text).strip()
    return text.rstrip(_STOPS).rstrip() or text


def narrowed(text: str) -> str:
    """Turn full-width letters and digits into plain ones. Unlike NFKC, this leaves "M²" alone."""
    if text.isascii():
        return text
    return "".join(
        unicodedata.normalize("NFKC", each) if unicodedata.east_asian_width(each) == "F" else each
        for each in text
    )


def in_plain_figures(cell: str) -> str:
    """A column in a spreadsheet's scientific format is saved as 2.00E+00."""
    return f"{float(cell.replace(',', '.')):g}" if _SCIENTIFIC.fullmatch(cell) else cell
