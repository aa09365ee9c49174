"""Rows under the header that hold no data: rules, totals, sign-offs, remarks and headings."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from roommap.attributes.words import VOCABULARY, any_of, fold

FOOTER_ROWS = 10

_TOTAL = re.compile(rf"\W*{any_of(VOCABULARY['footers']['total'])}")
_SUBTOTAL = re.compile(rf" {any_of(VOCABULARY['footers']['total'])}$")
_SIGN_OFF = re.compile(rf"\W*(?:{any_of(VOCABULARY['footers']['sign_off'])}|\d+ [a-z]{{4,}}$)")
_FIGURES = re.compile(r"[\d\W]+")
_WORDS = re.compile(r"[^\W\d_]{6,}:?|\D+ \D+")
_MOST_READ = 80


@lru_cache(maxsize=2**15)  # every table starts with the same hotels
def has_footer_words(cell: str) -> bool:
    words = fold(cell[:_MOST_READ])
    return bool(_TOTAL.match(words) or _SIGN_OFF.match(words) or _SUBTOTAL.search(words))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.match(fold(cell[:_MOST_READ])))


class Footers(NamedTuple):
    """Tells a footer from the rows of one table."""

    usual_width: float
    """How many cells a row of data fills."""
    first_cells: Container[str]
    """Those that start full rows, so that a hotel called Page House is no sign-off."""
    has_headings: bool
    """Its first row is a lone cell. Otherwise a lone word is likelier a bare product."""
    is_grid: bool
    """A row of bare figures is then some channels' ids, and no sum."""

    def holds(self, cells: list[str], *, near_the_end: bool, after_a_gap: bool) -> bool:
        """`cells` are stripped, and not all blank."""
        filled = [cell for cell in cells if cell]
        if not any(map(str.isalnum, "".join(filled))) and "*" not in filled:
            return True
        is_lone = len(set(filled)) == 1 and len(cells) > 1
        if is_lone and self._is_remark_or_heading(filled[0], near_the_end, after_a_gap):
            return True
        if _FIGURES.fullmatch(filled[0]):  # a total's label may follow its figure
            filled.sort(key=lambda cell: not is_total(cell))
        if has_footer_words(filled[0]) or filled[0].endswith(":"):
            return self._is_sign_off(filled, near_the_end, after_a_gap)
        is_bare_sum = not cells[0] and all(map(_FIGURES.fullmatch, filled)) and not self.is_grid
        return near_the_end and is_bare_sum and self._is_sparse(filled)

    def _is_remark_or_heading(self, text: str, near_the_end: bool, after_a_gap: bool) -> bool:
        if len(text.split()) > 2:
            return self.usual_width > 2 or near_the_end
        is_expected = self.usual_width > 2 and (self.has_headings or after_a_gap)
        return is_expected and bool(_WORDS.fullmatch(text[:_MOST_READ]))

    def _is_sign_off(self, filled: list[str], near_the_end: bool, after_a_gap: bool) -> bool:
        """Of a row that starts with a footer's word. TOTAL and PAGE may be codes all the same."""
        first, *others = filled
        is_sparse, is_sum = self._is_sparse(filled), all(cell[0].isdigit() for cell in others)
        is_plain_total = bool(_TOTAL.fullmatch(fold(first[:_MOST_READ])))
        if " " not in first and not first.endswith(":"):
            is_like_a_code = first.isupper() and not is_sparse and not is_plain_total
            if is_like_a_code or not (near_the_end or is_plain_total):
                return False
            return is_sum or (is_sparse and (after_a_gap or others[0][0].isdigit()))
        is_dated = any(map(str.isdigit, first)) or any(map(has_footer_words, others))
        is_set_apart = (
            first.endswith(":")
            or after_a_gap
            or is_sum
            or (is_dated and first not in self.first_cells)
        )
        return (is_sparse and first not in self.first_cells) or (near_the_end and is_set_apart)

    def _is_sparse(self, filled: list[str]) -> bool:
        return len(filled) < self.usual_width * 0.75
