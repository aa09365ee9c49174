"""Spots columns that need rewriting before use, such as a hotel typed once above its rows.

`exports/habits.py` does the rewriting.
"""

from itertools import pairwise

import numpy as np

from roommap.attributes import columns_of
from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES, NAMES
from roommap.inputs.spellings import split_code
from roommap.plan.candidate import Part
from roommap.plan.profile import Profile
from roommap.plan.record import Form


def forms_of(fields: dict[str, Profile], part: Part) -> dict[str, Form]:
    forms: dict[str, Form] = {}
    for name in fields.keys() & {"property", "channel", "kind"}:
        if _is_outlined(fields[name]):
            forms[name] = "outlined"
    if not part.grid_label and _has_rooms_above_rates(fields):
        of_a_room = {"channel_room_id", "room_code", "room_name", *columns_of("room")}
        forms |= dict.fromkeys(fields.keys() & of_a_room, "outlined")
    for key, name in zip((*CHANNEL_IDS, *MASTER_CODES), NAMES * 2, strict=True):
        if not (column := fields.get(key)):
            continue
        if part.grid_label and key in CHANNEL_IDS and column.signs["answers"]:
            forms[key] = "ticks"
        elif column is fields.get(name) and column.values.share(_holds_a_code) >= 0.8:
            forms |= {key: "code part", name: "name part"}
    if any(signs["mapped_say_no"] for signs in part.signs_of(["distributed"])):
        forms["distributed"] = "reversed"
    return forms


def _holds_a_code(cell: str) -> bool:
    return bool(split_code(cell)[1]) or cell.isdigit()


def _is_outlined(column: Profile) -> bool:
    """Whether each value is typed once, on the first row of its group, with blanks beneath."""
    if column.signs["gaps"] < 0.5 or not column.values.sample[0]:
        return False
    cells = column.values.whole.merged()
    return bool(np.diff(cells.places[cells.where(str.strip)]).all())


def _has_rooms_above_rates(fields: dict[str, Profile]) -> bool:
    """Whether each room is typed once, with its rates on the rows beneath.

    A list of all the rooms and then all the rates does not count: its rates belong to no one room.
    """
    room, rate = fields.get("channel_room_id"), fields.get("channel_rate_id")
    if not room or not rate or room.signs["gaps"] < 0.3:
        return False
    rows = list(zip(room.values.sample, rate.values.sample, strict=True))
    is_grouped = all(own != next_ for (own, _), (next_, _) in pairwise(rows) if own)
    return bool(rows[0][0]) and is_grouped and (any(map(all, rows)) or _alternates(rows))


def _alternates(rows: list[tuple[str, str]]) -> bool:
    """Whether each room stands on a row of its own, with rates straight under it."""
    rooms = [at for at, (room, _) in enumerate(rows[:-1]) if room]
    return len(rooms) > 1 and all(rows[at + 1][1] for at in rooms)
