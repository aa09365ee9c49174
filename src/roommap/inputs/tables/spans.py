"""Which columns a label covers, in the upper row of a header of two."""

from bisect import bisect
from collections import Counter

_Owners = list[int | None]
"""For each column, where its label stands."""


def groups_over(labels: list[str], titles: list[str]) -> list[str]:
    """A label is typed over its first column, unless its last or its middle one fits better."""
    placed = [at for at, label in enumerate(labels) if label]
    first: _Owners = []
    last: _Owners = []
    middle: _Owners = []
    for at, label in enumerate(labels):
        following = bisect(placed, at)
        left = placed[following - 1] if following else None
        right = at if label else placed[following] if following < len(placed) else None
        titled = [each for each in (left, right) if each is not None and titles[each]]
        first.append(left)
        last.append(right)
        middle.append(at if label else min(titled, key=lambda each: abs(each - at), default=None))
    best = min((first, last, middle), key=lambda owners: _misfits(owners, labels, titles))
    return ["" if owner is None else labels[owner] for owner in best]


def _misfits(owners: _Owners, labels: list[str], titles: list[str]) -> int:
    """A title that comes several times belongs to as many groups, once to each."""
    times = Counter(filter(None, titles))
    groups = [labels[at] if at is not None and titles[at] else "" for at in owners]
    repeated = [pair for pair in zip(groups, titles, strict=True) if times[pair[1]] > 1]
    return len(repeated) - len({pair for pair in repeated if pair[0]})
