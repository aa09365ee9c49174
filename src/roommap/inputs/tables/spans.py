"""Which columns a label covers, in the upper row of a header of two."""

from bisect import bisect
from collections import Counter

from roommap.inputs.headings import heading_of

_Owners = list[int | None]
"""For each column, where its label stands."""


def groups_over(labels: list[str], titles: list[str]) -> list[str]:
    """A label is typed over its first column, unless its last or its middle one fits better."""
    placed = [at for at, label in enumerate(labels) if label]
    times = Counter(filter(None, titles))
    opening = next((at for at, title in enumerate(titles) if times[title] > 1), 0)
    first: _Owners = []
    last: _Owners = []
    middle: _Owners = []
    for at, label in enumerate(labels):
        following = bisect(placed, at)
        left = placed[following - 1] if following else None
        right = placed[following] if following < len(placed) else None
        if label or at < opening:
            right = left
        titled = [each for each in (left, right) if each is not None and titles[each]]
        first.append(left)
        last.append(right)
        middle.append(at if label else min(titled, key=lambda each: abs(each - at), default=None))
    best = min((first, last, middle), key=lambda owners: _misfits(owners, labels, titles))
    return ["" if owner is None else labels[owner] for owner in best]


def _misfits(owners: _Owners, labels: list[str], titles: list[str]) -> int:
    """A title that comes several times belongs to as many groups, once to each.

    Straight after the hotel's own columns it may be another of them, unless it is an id.
    """
    times = Counter(filter(None, titles))
    claims, follows_own = [], False
    for owner, label, title in zip(owners, labels, titles, strict=True):
        group = labels[owner] if owner is not None and titles[owner] else ""
        follows_own &= not group
        if times[title] > 1:
            if not follows_own or heading_of(title).has("id"):
                claims.append((group, title))
        elif (own := title or label) and not group:
            follows_own |= not heading_of(own).has("note", "comment")
    return len(claims) - len({claim for claim in claims if claim[0]})
