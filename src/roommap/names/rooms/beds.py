"""The beds in a room's name. "Double" alone gives the number of guests, and not the bed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from roommap.attributes.beds import Beds
from roommap.names.claims import ANYTHING, Claim
from roommap.names.facts import Draft
from roommap.names.rooms.phrases import NOUNS, SLEEPS, Phrases

ANY_SIZE, FOR_TWO = "any", "bed for two"
_SIZES = {"super king": "king", "california king": "king", "small double": FOR_TWO}
_MAIN_BEDS = ("single", "double", "queen", "king", "bunk", FOR_TWO)
_BARE_TWIN, _BARE_LARGE = ("bare:single", 1), (f"bare:{FOR_TWO}", 1)
"""Pseudo-beds that stand for the word "Twin" or "King" with no count.

A claim accepts such a name by listing the pseudo-bed in its widest reading.
"""

_Offer = tuple[str, int]


class Bed(NamedTuple):
    size: str
    number: int
    """0 where the words leave it open."""
    is_counted: bool = True
    """False for a bare "King", which only suggests that there is one."""


def add_beds(name: Phrases) -> frozenset[Bed]:
    """Record the beds in a name, and return them.

    A name may list only some of the beds, or one of several layouts. So each bed is recorded as an
    alternative, and two claims agree if they have any bed in common.
    """
    draft, beds = name.draft, _beds_in(name)
    if any(_is_offer(name, index) for index in name.sizes):
        draft.remarks.add("choice of beds")
    if "sofa" in name.meanings("style"):
        draft.remarks.add("sofa bed")
    if beds:
        wider = {offer for bed in beds for offer in _wider(bed)}
        wider.add((ANY_SIZE, sum(bed.number for bed in beds)))
        is_open = name.has_several_bedrooms or any(
            bed.size == ANY_SIZE and bed.number > 2 for bed in beds
        )
        claim = Claim(
            _any_of(offer for bed in beds for offer in _likely(bed)),
            ANYTHING if is_open else _any_of(wider),
            "stated" if any(bed.is_counted for bed in beds) else "hinted",
        )
        draft.add("beds", claim, *_labels(beds))
    return beds


def add_column(draft: Draft, column: Beds) -> None:
    """Record a beds column, with a wide reading because countries use the words differently.

    One country's king is another's queen, and outside Europe a twin room has two doubles.
    """
    layouts = (*column.layouts, *column.also, *column.doubtful)
    sized = ((_SIZES.get(size, size), count) for layout in layouts for size, count in layout)
    if not (beds := {Bed(*bed) for bed in sized if bed[0] in _MAIN_BEDS}):
        return
    wider = {(ANY_SIZE, 1), (ANY_SIZE, 2)}  # a name's "2 beds" may count a sofa bed
    for size, number, _ in beds:
        if size != "single":
            wider |= {(FOR_TWO, number), _BARE_LARGE}
        if number == 2:
            wider.add(_BARE_TWIN)
    widest = ANYTHING if any(bed.size == "bunk" for bed in beds) else _any_of(wider)
    draft.add("beds", Claim(_any_of(bed[:2] for bed in beds), widest), *_labels(beds))


def _likely(bed: Bed) -> Iterator[_Offer]:
    sizes = (ANY_SIZE, "single", FOR_TWO, "bunk") if bed.size == ANY_SIZE else (bed.size,)
    yield from ((size, number) for size in sizes for number in {bed.number or 1, bed.number or 2})
    if not bed.is_counted and (bed.number == 2) == (bed.size == "single"):
        yield f"bare:{bed.size}", 1


def _wider(bed: Bed) -> Iterator[_Offer]:
    """Other beds that the words may mean.

    A twin room may have a third bed, and "double bed" is said of any bed for two.
    """
    if bed == Bed("single", 2, is_counted=False):
        yield from (("single", 3), ("single", 4))
    if bed.size == "double":
        yield FOR_TWO, bed.number
    if bed[:2] == ("double", 2):
        yield _BARE_TWIN


def _any_of(offers: Iterable[_Offer]) -> Beds:
    return Beds(tuple((offer,) for offer in sorted(set(offers))))


def _labels(beds: Iterable[Bed]) -> Iterator[str]:
    for size, number, _ in beds:
        if size not in (ANY_SIZE, FOR_TWO):
            yield "twin" if size == "single" and number > 1 else size
        if number > 1 and size != "single":
            yield f"x{number}"


def _beds_in(name: Phrases) -> frozenset[Bed]:
    named = {bed for index in name.sizes if (bed := _bed(name, index))}
    counted = {bed.size for bed in named if bed.is_counted}
    # "Queen Room with Two Queen Beds" has two.
    beds = {bed for bed in named if bed.is_counted or bed.size not in counted}
    if any(name[index].meaning == "double" and _is_offer(name, index) for index in name.sizes):
        beds.add(Bed("single", 2, is_counted=False))  # "matrimoniale o doppia"
    total = next((index - 1 for index in name.where(*NOUNS) if name.number(index - 1)), None)
    if counted or total is None:
        return frozenset(beds)
    name.cite("beds", total, total + 1)
    sizes = {bed.size for bed in beds} or {ANY_SIZE}
    return frozenset(Bed(size, name.number(total)) for size in sizes)


def _bed(name: Phrases, index: int) -> Bed | None:
    size, before, after = name[index].meaning.replace("_", " "), name[index - 1], name[index + 1]
    is_of_a_sofa = (after.role == "style" and after.meaning != "crib" and size in SLEEPS) or (
        before.role == "style" and size != "king"
    )
    if SLEEPS.get(size, 0) > 2 or is_of_a_sofa:
        return None
    start = index - 1 - (before.role in (*NOUNS, "times"))
    count = 0 if name[start - 1].role in ("for", "building") else name.number(start)
    count = name.number(index + 2) if after.role == "times" else count
    noun = next((word.role for word in (after, before) if word.role in NOUNS), "")
    is_several = noun == "beds" or (size in ("double", "queen") and name.is_plural(index))

    if size in ("single", "double"):
        if after.meaning in ("king", "queen"):  # "Double Queen"
            return None
        if not (count or noun or is_several):
            is_one_bed = size == "double" and _is_offer(name, index)
            return Bed(FOR_TWO, 1, is_counted=False) if is_one_bed else None
    name.cite("beds", start if count else index, index + (after.role in NOUNS))
    if size == "twin":
        is_for_one = "single" in name.meanings("size") and noun == "bed"
        is_one = count < 2 and (is_for_one or (count == 1 and after.role == "bed"))
        return Bed("single", 1 if is_one else max(count, 2), is_counted=bool(count))
    likely = 2 if is_several else 0 if before.meaning in ("double", "twin") else 1
    return Bed(size, count or likely, is_counted=bool(count))


def _is_offer(name: Phrases, index: int) -> bool:
    return any(
        name[index + step].role in ("or", "slash")
        and name[index + 2 * step].role in ("size", "number", *NOUNS)
        for step in (-1, 1)
    )
