"""Finds a channel's hotel id or room id that two hotels of one estate both use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

import numpy as np
from msgspec import structs

from roommap.inputs.tables.column import Column, Mask, one_under_another
from roommap.records import Leak, Mapping
from roommap.terminal import some_of

_FEWEST_FIGURES = 4
"""A shorter id, or one in letters, is a code that a channel may well give to every hotel."""
_MOST_HOTELS_INVOLVED = 0.2

_Ids = tuple[Column[str], Column[str], Column[str]]
"""The channel, the id and the property of some rows."""
_Owners = dict[tuple[str, str], list[str]]
"""By channel and id."""


class Sisters:
    def __init__(self) -> None:
        self._ids: dict[str, list[_Ids]] = {"hotel": [], "room": []}

    def add(
        self, what: str, rows: Mask, channels: Column[str], ids: Column[str], owners: Column[str]
    ) -> None:
        rows = rows & ids.where() & owners.where()
        self._ids[what].append((channels.take(rows).merged(), ids.take(rows), owners.take(rows)))

    @cached_property
    def _shared(self) -> dict[str, _Owners]:
        return {what: _shared(tables) if tables else {} for what, tables in self._ids.items()}

    def leaks(self, owner: str, rows: Iterable[Mapping]) -> Iterator[Leak]:
        """Flag this hotel's shared room ids, and a shared hotel id if no room id is shared."""
        hotels, rooms = self._shared["hotel"], self._shared["room"]
        if not hotels and not rooms:
            return
        first_rows = {(row.channel, row.code): row for row in rows if row.kind == "room"}
        for key in (key for key in first_rows if owner in rooms.get(key, ())[:-1]):
            yield _leak(first_rows[key], f"room id {key[1]}", owner, rooms[key])
        for (channel, id_), owners in hotels.items():
            own = [row for row in first_rows.values() if row.channel == channel]
            has_rooms_at_fault = any(
                key[0] == channel and owner in each for key, each in rooms.items()
            )
            if own and owner in owners and not has_rooms_at_fault:
                whole = structs.replace(own[0], code=id_, target="", name="")
                yield _leak(whole, f"hotel id {id_}", owner, owners)._replace(rows=())


def _leak(row: Mapping, what: str, owner: str, owners: list[str]) -> Leak:
    others = some_of([each for each in owners if each not in (owner, "")], 3)
    message = (
        f"{row.channel}'s {what} is in the mappings of {others} too, "
        "so one hotel's bookings may reach the other."
    )
    return Leak("shared_id", "duplicate_mapping", row, message, (row,))


def _shared(tables: list[_Ids]) -> _Owners:
    """The hotels that share each (channel, id).

    Each list ends with the id's evident owner, or with "" if that is unclear.
    """
    channels, ids, owners = map(one_under_another, zip(*tables, strict=True))
    shared: _Owners = {}
    for number, channel in enumerate(channels.values):
        rows = channels.places == number
        pairs = ids.places[rows].astype(np.int64) * len(owners.values) + owners.places[rows]
        pairs.sort()
        id_at, owner_at = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(owners.values))
        is_shared = np.bincount(id_at)[id_at] > 1
        involved = np.flatnonzero(np.bincount(owner_at[is_shared]))
        hotels = np.count_nonzero(np.bincount(owner_at))
        if len(involved) > max(2, _MOST_HOTELS_INVOLVED * hotels):
            continue  # this channel reuses ids across hotels
        at: dict[str, list[str]] = defaultdict(list)
        own_ids: dict[str, list[str]] = defaultdict(list)
        for index in np.flatnonzero(np.isin(owner_at, involved)).tolist():
            id_, owner = ids.values[id_at[index]], owners.values[owner_at[index]]
            at[id_].append(owner) if is_shared[index] else own_ids[owner].append(id_)
        for id_, sharing in at.items():
            if sum(map(str.isdigit, id_)) >= _FEWEST_FIGURES + (not own_ids):
                shared[channel, id_] = _rightful_last(id_, sharing, own_ids)
    return shared


def _rightful_last(id_: str, owners: list[str], own_ids: dict[str, list[str]]) -> list[str]:
    """Put the id's true owner last, or add "" if that is unclear.

    A channel numbers one hotel's rooms alike, so 482103 belongs to the hotel that has 482101.
    """

    def likeness(owner: str) -> int:
        pairs = (zip(id_, each, strict=False) for each in own_ids.get(owner, ()))
        return max((len([*takewhile(lambda p: p[0] == p[1], each)]) for each in pairs), default=0)

    ranked = sorted(owners, key=likeness)
    return ranked if likeness(ranked[-1]) > likeness(ranked[-2]) + 1 else [*ranked, ""]
