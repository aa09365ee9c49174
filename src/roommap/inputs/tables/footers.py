"""Rows under the header that hold no data: rules, totals, sign-offs, remarks and headings."""

import re
from collections.abc import Container
from typing import NamedTuple

from roommap.attributes.words import VOCABULARY, any_of, fold

FOOTER_ROWS = 10

_TOTAL = re.compile(rf"\W*{any_of(VOCABULARY['footers']['total'])}")
_SIGN_OFF = re.compile(rf"\W*(?:{any_of(VOCABULARY['footers']['sign_off'])}|\d+ [a-z]{{4,}}$)")
_FIGURES = re.compile(r"[\d\W]+")
_WORDS = re.compile(r"[^\W\d_]{6,}:?|\D+ \D+")
_MOST_READ = 80


def has_footer_words(cell: str) -> bool:
    words = fold(cell[:_MOST_READ])
    return bool(_TOTAL.match(words) or _SIGN_OFF.match(words))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.match(fold(cell[:_MOST_READ])))


class Footers(NamedTuple):
    """Tells a footer from the rows of one table."""

    usual_width: float
    """How many cells a row of data fills."""
    first_cells: Container[str]
    """Those that start full rows, so that a hotel called Key West is no sign-off."""

    def holds(self, cells: list[str], *, near_the_end: bool, after_a_gap: bool) -> bool:
        """`cells` are stripped, and not all blank."""
        first, *others = filled = [cell for cell in cells if cell]
        if not any(map(str.isalnum, "".join(filled))) and "*" not in filled:
            return True
        if len(set(filled)) == 1 and len(cells) > 1:
            is_remark = len(first.split()) > 2 and (self.usual_width > 2 or near_the_end)
            is_heading = self.usual_width > 2 and _WORDS.fullmatch(first[:_MOST_READ])
            if is_remark or is_heading:
                return True
        if _FIGURES.fullmatch(first) and (label := next(filter(is_total, others), "")):
            first, others = label, [cell for cell in filled if cell != label]
        is_sparse = len(filled) < self.usual_width * 0.75
        is_sum = all(cell[0].isdigit() for cell in others)
        if has_footer_words(first) and (near_the_end or is_total(first) or not first.isalnum()):
            if first.isalnum():  # TOTAL, SUM and PAGE may be codes, with a name beside them
                is_dated = is_sparse and bool(others) and others[0][0].isdigit()
                return is_sum or is_dated or (is_sparse and after_a_gap)
            is_set_apart = first.endswith(":") or after_a_gap or is_sum
            return (is_sparse and first not in self.first_cells) or (near_the_end and is_set_apart)
        return near_the_end and is_sparse and not cells[0] and all(map(_FIGURES.fullmatch, filled))
