"""Gives each field at most one column, and each column at most one field, for the best total."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

_Field = TypeVar("_Field", bound=Hashable)
_Column = TypeVar("_Column", bound=Hashable)

_LONGEST_CHAIN = 4


def best_assignment(scores: Mapping[_Field, Mapping[_Column, float]]) -> dict[_Field, _Column]:
    """Place the fields one by one. A field may take another's column if the total then rises.

    The displaced field looks for another column, and may displace a third in turn.
    """
    holder_of: dict[_Column, _Field] = {}
    ranked = {
        field: {c: own[c] for c in sorted(own, key=own.__getitem__, reverse=True) if own[c] > 0}
        for field, own in scores.items()
    }
    for field in scores:
        holder_of |= _best_chain(field, [], ranked, holder_of)[1]
    return {field: column for column, field in holder_of.items()}


def _best_chain(
    field: _Field,
    barred: list[_Column],
    ranked: dict[_Field, dict[_Column, float]],
    holder_of: dict[_Column, _Field],
) -> tuple[float, dict[_Column, _Field]]:
    """The most that placing this field adds to the total, and the moves that it takes."""
    best: tuple[float, dict[_Column, _Field]] = 0, {}
    for column in (each for each in ranked[field] if each not in barred):
        gain, moves = ranked[field][column], {column: field}
        if gain <= best[0]:
            break
        if column in holder_of:
            holder = holder_of[column]
            regained, more = 0.0, dict[_Column, _Field]()
            if len(barred) < _LONGEST_CHAIN:
                regained, more = _best_chain(holder, [*barred, column], ranked, holder_of)
            gain, moves = gain - ranked[holder][column] + regained, moves | more
        if gain > best[0]:
            best = gain, moves
    return best
