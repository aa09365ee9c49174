"""Slips in typing that leave a code or a name the same to the eye."""

import unicodedata

_STOPS = ".,;:"


def without_slips(text: str) -> str:
    """With no padding, no stop at its end and no full-width letter. Bare stops are kept."""
    text = narrowed(text).strip()
    return text.rstrip(_STOPS).rstrip() or text


def narrowed(text: str) -> str:
    """As typed with an East Asian keyboard switched off. "M²" stays apart from "M2"."""
    if text.isascii():
        return text
    return "".join(
        unicodedata.normalize("NFKC", each) if unicodedata.east_asian_width(each) == "F" else each
        for each in text
    )
