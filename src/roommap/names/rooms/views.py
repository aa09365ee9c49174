"""The views in a room's name, and the places that may be views or may be only names."""

from collections.abc import Iterator

from roommap.attributes.view import UNNAMED
from roommap.attributes.words import VOCABULARY
from roommap.names.claims import ANYTHING, Claim
from roommap.names.rooms.phrases import Phrases

_OF_VIEWS = ("outlook", "view", "partial", "side")
_SURE_PLACES = frozenset(VOCABULARY["names"]["sure_places"])
_SHORE = frozenset(VOCABULARY["names"]["shore"])


def add_view(name: Phrases) -> None:
    """Record the view. "Garden King" implies one, but the "Park" of "Park Suite" may be a name."""
    views, places = _views_and_places(name)
    outlooks = views | places
    sure = places & _SURE_PLACES
    widest = views | sure | {f"partial {place}" for place in sure}
    widest |= _SHORE if outlooks & _SHORE else set()
    if views:
        name.draft.add("view", Claim(_joined(views), _joined(widest)), *outlooks)
    elif places:
        reach = _joined(widest) if places == sure else ANYTHING
        name.draft.add("view", Claim(_joined(places), reach, "hinted"), *places)
    elif "window:no window" in name.draft.marks:
        name.draft.add("view", Claim("none", basis="hinted"))
    if outlooks & {"courtyard", "none"}:  # an inside room may have no window
        name.draft.claims.setdefault("window", Claim("window or no window", basis="assumed"))


def labels_of(view: str) -> frozenset[str]:
    return _plain(set(view.replace(" or ", " + ").split(" + ")) - {UNNAMED})


def _joined(outlooks: frozenset[str]) -> str:
    return " + ".join(sorted(outlooks))


def _views_and_places(name: Phrases) -> tuple[frozenset[str], frozenset[str]]:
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
            if outlooks == {"pool"}:
                _add_pool(name, first)
            if _is_no_view(name, first, last):
                continue
            # A place may be only a name, unless it comes last after a bed or grade: "King Garden".
            if before.role not in ("size", "grade") or after.role != "edge":
                places[first, last] = outlooks
                continue
        if outlooks:
            name.cite("view", first, last)
            views |= outlooks
    for first, last in () if views else places:
        name.cite("view", first, last)
    return _plain(views), _plain(set[str]().union(*places.values()) - views)


def _add_pool(name: Phrases, index: int) -> None:
    """Record a private pool where "pool" is no view: "terrace and pool", "Beach Villa Pool"."""
    before = name[index - 1]
    is_of_a_villa = "villa" in name.meanings("unit") and not name.is_in_a_remark(index)
    is_its_own = is_of_a_villa or (before.role == "and" and before.text != ",")
    is_beside = before.role == "near" or name[index].text.lower() == "poolside"
    if is_its_own and not is_beside and "private_pool" not in name.draft.claims:
        name.cite("private_pool", index, index)
        name.draft.add("private_pool", Claim("private pool", basis="hinted"), "private pool")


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
