"""Habits of people's own sheets, undone so that each row is one whole mapping or product."""

import re
from typing import cast

import numpy as np
import pandas as pd

from roommap.attributes import columns_of
from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES
from roommap.inputs.layouts.contents import is_error
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.slips import in_plain_figures
from roommap.inputs.statuses import answer_of, is_placeholder
from roommap.inputs.tables.sheet import (
    Cells,
    Mask,
    Numbers,
    blank,
    boxed,
    by_value,
    combinations,
    where,
)

Fields = dict[str, Cells]

_BETWEEN_IDS = re.compile(r"[,;+&\n]| / ")
_ID = re.compile(r"(?=.*\d)[\w.-]+")


def repaired(layout: Layout, cells: Fields) -> tuple[Fields, Numbers]:
    """The cells by field, and the number of each row."""
    cells = cells | {"row": cast("Cells", layout.block.row_numbers)}  # to be cut and repeated alike
    for name in ("property", "channel", "kind"):
        if name in layout and name in cells:
            cells[name] = _filled_down_if_outlined(cells[name])
    if "channel_room_id" in cells and "channel_rate_id" in cells and not layout.grid_channel:
        cells |= _rooms_filled_down(cells)
        cells |= _capacities(layout, cells)
    if layout.grid_channel:
        cells = _one_row_an_id(_only(cells, _has_any(cells, CHANNEL_IDS)))
    if layout.holds_both_kinds:
        cells = _only(cells, _has_any(cells, MASTER_CODES))
    return cells, cast("Numbers", cells.pop("row"))


def _only(cells: Fields, rows: Mask) -> Fields:
    return {name: column[rows] for name, column in cells.items()}


def _has_any(cells: Fields, names: tuple[str, ...]) -> Mask:
    def says_something(cell: str) -> bool:
        is_a_no = answer_of(cell) is False and not (len(cell) == 1 and cell.isalnum())
        return is_error(cell) or not (is_placeholder(cell) or is_a_no)

    rows: Mask = np.any([where(cells[n], says_something) for n in names if n in cells], axis=0)
    return rows


def _latest(filled: Mask) -> Numbers:
    """For each row, the nearest filled one at or above it."""
    return np.maximum.accumulate(np.where(filled, np.arange(len(filled)), 0))


def _filled_down_if_outlined(column: Cells) -> Cells:
    """A name typed only on the first row of its group. An odd blank is a slip, and stays."""
    filled = ~blank(column)
    is_outline = filled[:1].all() and filled.sum() <= len(column) / 2
    has_repeats = is_outline and any(column[filled][1:] == column[filled][:-1])
    return column[_latest(filled)] if is_outline and not has_repeats else column


def _rooms_filled_down(cells: Fields) -> Fields:
    """A room typed once, above its rates."""
    names = [
        n for n in ("channel_room_id", "room_code", "room_name", *columns_of("room")) if n in cells
    ]
    has_id = cells["channel_room_id"] != ""
    if has_id.sum() > len(has_id) / 2:
        return {}
    filled = np.any([cells[name] != "" for name in names], axis=0)
    scope = combinations([cells[n] for n in ("property", "channel") if n in cells], len(filled))
    latest = _latest(filled | np.r_[True, scope[1:] != scope[:-1]])
    # In a list of rooms and then rates, no row has both, and the rates belong to no one room.
    is_outline = (has_id & (cells["channel_rate_id"] != "")).any()
    return {name: cells[name][latest] for name in names} if is_outline else {}


def _capacities(layout: Layout, cells: Fields) -> Fields:
    """A price tier's guests, or a single-use rate's, give way to the most that the room takes."""
    if "occupancy" not in cells:
        return {}
    guests = by_value(cells["occupancy"], _count).astype(int)
    scope = [cells[name] for name in ("property", "channel") if name in cells]

    def most_within(*names: str) -> Numbers:
        group = combinations([*scope, *(cells[name] for name in names)], len(guests))
        return pd.Series(guests).groupby(group).transform("max").to_numpy()

    in_room = most_within("channel_room_id")
    is_tier = (guests > 0) & (guests < in_room)
    if not is_tier.any():
        return {}
    if layout.fields["occupancy"].heading.has(
        "max"
    ):  # then only single use, or a higher tier, explains it
        rate = "rate_code" if "rate_code" in cells else "channel_rate_id"
        is_single_use = (most_within(rate) == 1) | (most_within("channel_rate_id") == 1)
        is_tier &= is_single_use | (guests < most_within("channel_room_id", rate))
    return {"occupancy": np.where(is_tier, in_room.astype(str).astype(object), cells["occupancy"])}


def _one_row_an_id(cells: Fields) -> Fields:
    """A cell of a grid may hold two ids, which are two mappings."""
    for name in (name for name in CHANNEL_IDS if name in cells):
        ids = list(map(_ids_in, cells[name]))
        counts = list(map(len, ids))
        cells = {field: column.repeat(counts) for field, column in cells.items()}
        cells[name] = boxed([id_ for each in ids for id_ in each])
    return cells


def _ids_in(cell: str) -> list[str]:
    parts = [part.strip() for part in _BETWEEN_IDS.split(cell)]
    return parts if all(map(_ID.fullmatch, parts)) else [cell]


def _count(cell: str) -> int:
    figures = in_plain_figures(cell)
    return int(figures) if figures.strip().isdecimal() and len(figures) < 5 else 0
