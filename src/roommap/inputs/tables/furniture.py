"""Rows under the header that hold no data: blanks, rules, repeated headers, totals, sign-offs."""

import re
from collections.abc import Callable
from typing import NamedTuple

from roommap.attributes import ATTRIBUTES, Glossary
from roommap.inputs.tables.header import Header

FOOTER_ROWS = 10

_TOTAL = re.compile(r"((grand|sub)\W?)?totals?\b.*", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"\W*(report|generated|printed|exported|run (by|on)|page|end of|confidential|sum|count"
    r"|rows|records|number of|\d+ (row|record|room|rate|item|mapping|result)s?)\b.*",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[\d\W]+")
_NAMES_A_ROW = ("channel", "code", "room_code", "rate_code", "note", "property", "id")
_MAPS = ("channel_code", "maps_to", "channel_room_id", "room_code", "channel_rate_id", "rate_code")


class Furniture(NamedTuple):
    header: Header

    @property
    def quick_tests(self) -> list[tuple[int, Callable[[str], bool]]]:
        """Columns, each with a test on its cell. A row that passes none needs no closer look."""
        titles, found = self.header.titles, self.header.found
        first = next(at for at, title in enumerate(titles) if title.strip())
        naming = next((found[field][0] for field in _NAMES_A_ROW if field in found), first)
        return [
            (first, lambda cell: cell == titles[first] or bool(_TOTAL.fullmatch(cell.strip()))),
            (naming, lambda cell: not any(map(str.isalnum, cell))),
        ]

    def holds(self, cells: list[str], *, near_the_end: bool) -> bool:
        """`cells` are stripped, and not all blank."""
        first, *others = filled = [cell for cell in cells if cell]
        if cells == [title.strip() for title in self.header.titles]:
            return True
        if not any(map(str.isalnum, "".join(filled))) and "*" not in filled:
            return True
        if "note" in self.header.found:  # any sentence may be a note
            return bool(_TOTAL.fullmatch(first)) and len(" ".join(filled).split()) <= 3
        if self._describes_a_product(cells) or self._is_a_whole_mapping(cells):
            return False
        if _TOTAL.fullmatch(first) or (near_the_end and _SIGN_OFF.fullmatch(first)):
            # TOTAL, SUM and PAGE may be codes, with a name beside them.
            is_one_word = first.isalnum()
            return not is_one_word or not others or others[0][0].isdigit()
        if not near_the_end:
            return False
        is_sentence = not others and len(first.split()) > 2 and len(cells) > 1
        return is_sentence or (all(map(_FIGURE.fullmatch, filled)) and self._is_nameless(cells))

    def _describes_a_product(self, cells: list[str]) -> bool:
        glossary, found = Glossary(), self.header.found
        worded = (name for name in ATTRIBUTES if name in found and name != "occupancy")
        return any(glossary.value(name, cells[found[name][0]]).meaning for name in worded)

    def _is_a_whole_mapping(self, cells: list[str]) -> bool:
        codes = [cells[self.header.found[name][0]] for name in _MAPS if name in self.header.found]
        return len(codes) > 1 and all(codes) and not all(map(_FIGURE.fullmatch, codes))

    def _is_nameless(self, cells: list[str]) -> bool:
        found = self.header.found
        return not any(cells[found[field][0]] for field in _NAMES_A_ROW if field in found)
