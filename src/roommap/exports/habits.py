"""Rewrites sheets laid out for people, so that each row is one whole mapping or product.

For example, a hotel typed once above its rows is copied down, and "101, 102" becomes two rows.
"""

import re

import numpy as np

from roommap.inputs.fields import CHANNEL_IDS, TARGETS
from roommap.inputs.headings import heading_of
from roommap.inputs.slips import in_plain_figures
from roommap.inputs.spellings import is_error, split_code
from roommap.inputs.statuses import answer_of, is_placeholder
from roommap.inputs.tables.column import Column, Mask, Numbers, latest_of, side_by_side
from roommap.plan.record import TablePlan

Fields = dict[str, Column[str]]

_BETWEEN_IDS = re.compile(r"[,;+&\n]| / ")
_ID = re.compile(r"(?=.*\d)[\w.-]+")
_SCOPE = ("property", "channel")
_REWRITES = {
    "code part": lambda cell: split_code(cell)[0],
    "name part": lambda cell: split_code(cell)[1],
    "reversed": lambda cell: "no" if answer_of(cell) else "yes",
}


def without_habits(plan: TablePlan, cells: Fields, numbers: Numbers) -> tuple[Fields, Numbers]:
    """The cells by field, and the number of each row."""
    forms = {column.field.chosen: column.form for column in plan.columns if column.form}
    outlined = [name for name, form in forms.items() if form == "outlined"]
    for name in (name for name in outlined if name in (*_SCOPE, "kind")):
        cells[name] = cells[name].take(latest_of(cells[name].where(str.strip)))
    if of_a_room := [name for name in outlined if name not in (*_SCOPE, "kind")]:
        starts = np.diff(_groups(cells, len(numbers)), prepend=-1) != 0
        rooms = latest_of(np.any([starts, *(cells[n].where(str.strip) for n in of_a_room)], axis=0))
        cells |= {name: cells[name].take(rooms) for name in of_a_room}
    for name, form in forms.items():
        if form in _REWRITES:
            cells[name] = cells[name].map(_REWRITES[form])
        elif form == "ticks":  # a product then goes by the hotel's own code
            target = next(cells[each] for each in TARGETS if each in cells)
            cells[name] = target.replaced(
                ~cells[name].where(answer_of), Column.repeating("", len(numbers))
            )
    if plan.is_grid:
        return _one_row_an_id(cells, numbers)
    if cells.keys() >= {"channel_room_id", "channel_rate_id", "occupancy"}:
        [title] = (column.title for column in plan.columns if column.field.chosen == "occupancy")
        cells["occupancy"] = _capacities(cells, says_most=heading_of(title).has("max"))
    return cells, numbers


def _groups(cells: Fields, rows: int, *names: str) -> Numbers:
    """A group number for each row. Rows share one if hotel, channel and `names` all match."""
    return side_by_side([cells[name] for name in (*_SCOPE, *names) if name in cells], rows).places


def _capacities(cells: Fields, *, says_most: bool) -> Column[str]:
    """The occupancy, with a price tier's guests raised to the most that its room takes.

    A double that is priced for 1 and for 2 guests has rows saying 1 and 2. Both become 2.
    """
    stated = cells["occupancy"]
    guests = np.array(stated.map(_count).values, dtype=np.int32)[stated.places]

    def most_within(*names: str) -> Numbers:
        groups, most = _groups(cells, len(guests), *names), np.zeros_like(guests)
        np.maximum.at(most, groups, guests)
        return most[groups]

    in_room = most_within("channel_room_id")
    is_tier: Mask = (guests > 0) & (guests < in_room)
    if not is_tier.any():
        return stated
    if says_most:  # then only single use, or a higher tier, explains it
        rate = "rate_code" if "rate_code" in cells else "channel_rate_id"
        is_single_use = (most_within(rate) == 1) | (most_within("channel_rate_id") == 1)
        is_tier &= is_single_use | (guests < most_within("channel_room_id", rate))
    return stated.replaced(is_tier, Column.of(map(str, in_room.tolist())))


def _one_row_an_id(cells: Fields, numbers: Numbers) -> tuple[Fields, Numbers]:
    """A cell of a grid may hold no id, which is no mapping, or two ids, which are two."""
    names = [name for name in CHANNEL_IDS if name in cells]
    rows = np.flatnonzero(np.any([cells[name].where(_says_something) for name in names], axis=0))
    split: Fields = {}
    for name in names:
        ids = cells[name].take(rows).map(_ids_in)
        copies = np.repeat(np.arange(len(rows)), list(ids.map(len)))
        rows, split = rows[copies], {field: column.take(copies) for field, column in split.items()}
        split[name] = Column.of(id_ for each in ids for id_ in each)
    return {field: column.take(rows) for field, column in cells.items()} | split, numbers[rows]


def _says_something(cell: str) -> bool:
    is_a_no = answer_of(cell) is False and not (len(cell) == 1 and cell.isalnum())
    return is_error(cell) or not (is_placeholder(cell) or is_a_no)


def _ids_in(cell: str) -> list[str]:
    parts = [part.strip() for part in _BETWEEN_IDS.split(cell)]
    return parts if all(map(_ID.fullmatch, parts)) else [cell]


def _count(cell: str) -> int:
    figures = in_plain_figures(cell)
    return int(figures) if figures.strip().isdecimal() and len(figures) < 5 else 0
