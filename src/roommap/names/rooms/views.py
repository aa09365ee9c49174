"""The views in a room's name, and the places that may be views or may be only names."""

from collections.abc import Iterator

from roommap.names.rooms.phrases import Phrases

_OF_VIEWS = ("outlook", "view", "partial", "side")


def views_in(name: Phrases) -> tuple[frozenset[str], frozenset[str]]:
    """The views, and the places."""
    views: set[str] = set()
    places: dict[tuple[int, int], set[str]] = {}
    for first, last in _runs(name):
        before, after, run = name[first - 1], name[last + 1], name.words[first : last + 1]
        roles = {word.role for word in run}
        prefix = "partial " if "partial" in roles or {"side", "view"} <= roles else ""
        outlooks = {prefix + word.meaning for word in run if word.role == "outlook"}
        is_seen = roles & {"view", "partial", "side"}
        if before.role == "not":
            outlooks, first = {"none"} if roles == {"view"} else set(), first - 1
        elif not (is_seen or after.meaning == "panorama"):
            if _is_no_view(name, first, last):
                continue
            if before.role not in ("size", "grade") or after.role != "edge":  # "King Garden" is one
                places[first, last] = outlooks
                continue
        if outlooks:
            name.cite("view", first, last)
            views |= outlooks
    for first, last in () if views else places:
        name.cite("view", first, last)
    return _plain(views), _plain(set[str]().union(*places.values()) - views)


def _plain(outlooks: set[str]) -> frozenset[str]:
    return frozenset(outlook.replace("skyline", "city") for outlook in outlooks)


def _is_no_view(name: Phrases, first: int, last: int) -> bool:
    """As in "with garden", "near the beach", "Ocean Tower" and "Twin Lakes"."""
    before = name[first - 1]
    is_its_own = (before.role == "and" and before.text != ",") or name[
        first
    ].text.lower() == "patio"
    is_a_name = before.role == "size" and first - 1 not in name.sizes
    return is_its_own or is_a_name or before.role == "near" or name[last + 1].role == "building"


def _runs(name: Phrases) -> Iterator[tuple[int, int]]:
    """Stretches such as "partial sea view" and "garden or pool view"."""
    first = None
    for index in range(len(name.words) + 1):
        if first is not None and not _continues(name, index):
            yield first, index - 1
            first = None
        if first is None and name[index].role in _OF_VIEWS:
            first = index


def _continues(name: Phrases, index: int) -> bool:
    before, word, after = name[index - 1], name[index], name[index + 1]
    if word.role in ("and", "or", "slash"):
        return word.text != "," and before.role == after.role == "outlook"
    if word.role == "(":
        return after.role == "partial"
    return word.role in _OF_VIEWS and not word.role == before.role == "outlook"  # Garden Sea View
