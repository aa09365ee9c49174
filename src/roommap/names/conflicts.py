"""Where two sets of facts cannot both be true of one product. Silence is no conflict."""

from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache

from roommap.attributes import cancellation, view
from roommap.attributes.words import VOCABULARY
from roommap.names.facts import ANY_SIZE, FOR_TWO, Bed, Facts


class Conflict(IntEnum):
    NONE = 0
    WEAK = 1
    """It counts only when a sibling fits better, as with Standard against Deluxe."""
    FIRM = 2


_OPPOSITES = [set(features) for features in VOCABULARY["names"]["opposites"]]
_SURE_PLACES = frozenset(VOCABULARY["names"]["sure_places"])
_SHORE = frozenset(VOCABULARY["names"]["shore"])
_ROOM_GRADES = frozenset(VOCABULARY["names"]["room_grades"])
_CLOSE_UNITS = {
    frozenset(("studio", "room")): Conflict.NONE,
    frozenset(("studio", "apartment")): Conflict.NONE,
    frozenset(("studio", "suite")): Conflict.WEAK,
    frozenset(("suite", "apartment")): Conflict.WEAK,
}


@lru_cache(maxsize=2**17)
def conflicts(name: Facts, other: Facts) -> dict[str, Conflict]:
    """By fact. `other` is another name, or a row's columns."""
    return {fact: found for fact, test in _TESTS.items() if (found := test(name, other))}


def _firm_if(holds: bool) -> Conflict:
    return Conflict.FIRM if holds else Conflict.NONE


def _weak_if(holds: bool) -> Conflict:
    return Conflict.WEAK if holds else Conflict.NONE


def _beds(name: Facts, other: Facts) -> Conflict:
    """Names give some of the beds, or one of the offers, so any one in common will do."""
    found = _least_of_beds(name.beds, other.beds, other.is_column)
    is_large = found and max(name.bedrooms | other.bedrooms, default=0) > 1
    return Conflict.WEAK if is_large else found


@lru_cache(maxsize=2**12)
def _least_of_beds(ours: frozenset[Bed], theirs: frozenset[Bed], is_column: bool) -> Conflict:
    found = (_bed(one, other, is_column) for one in ours for other in theirs)
    return min(found, default=Conflict.NONE)


def _bed(ours: Bed, theirs: Bed, is_column: bool) -> Conflict:
    sizes, counts = {ours.size, theirs.size}, {ours.number, theirs.number}
    miscounted = len(counts - {0}) > 1
    if len(sizes) == 1 or ANY_SIZE in sizes:
        is_open = not (ours.is_counted and theirs.is_counted)
        if sizes == {"single"}:  # a twin room may have a third bed, but needs a second
            is_loose = is_open and 1 not in counts
        elif ANY_SIZE in sizes:  # a total may take in the sofa beds
            is_loose = is_column or max(counts) > 2
        else:
            is_loose = is_open and is_column
        return _weak_if(miscounted) if is_loose else _firm_if(miscounted)
    if "bunk" in sizes:
        return Conflict.WEAK
    if "single" in sizes:
        # Outside Europe, a twin room may well have two doubles.
        is_twin = counts == {2} and not (ours if ours.size == "single" else theirs).is_counted
        return Conflict.WEAK if is_twin and (is_column or "double" in sizes) else Conflict.FIRM
    if miscounted and (ours.is_counted or not is_column):
        return Conflict.FIRM
    if FOR_TWO in sizes:
        return Conflict.NONE
    return Conflict.WEAK if is_column or "double" in sizes else Conflict.FIRM


def _view(name: Facts, other: Facts) -> Conflict:
    ours, theirs = name.views or name.places, other.views or other.places
    if not ours or not theirs or ours == theirs:
        return Conflict.NONE
    if (verdict := view.agree(" + ".join(ours), " + ".join(theirs))) is not False:
        return _weak_if(verdict is None and ours.isdisjoint(theirs))  # the beach and the sea
    if ours | theirs <= _SHORE:
        return Conflict.WEAK
    if name.views and other.views:
        return Conflict.FIRM
    # "Garden King" tells a view, but "Park Suite" may be only a name.
    everywhere = [
        {each.removeprefix("partial ") for each in f.views | f.places} for f in (name, other)
    ]
    if everywhere[0] & everywhere[1]:
        return _weak_if(not name.places & other.places)
    is_sure = all(facts.views or facts.places <= _SURE_PLACES for facts in (name, other))
    return Conflict.FIRM if is_sure else Conflict.WEAK


def _unit(name: Facts, other: Facts) -> Conflict:
    if other.is_column or name.units == other.units:
        return Conflict.NONE
    found = _stated_unit(name, other)
    return min(found, Conflict.WEAK) if name.is_unit_a_style or other.is_unit_a_style else found


def _stated_unit(name: Facts, other: Facts) -> Conflict:
    if name.units and other.units:
        if name.units & other.units:
            return Conflict.NONE
        if "junior" in name.grades ^ other.grades and "apartment" in name.units | other.units:
            return Conflict.FIRM
        pairs = (frozenset((ours, theirs)) for ours in name.units for theirs in other.units)
        return min(_CLOSE_UNITS.get(pair, Conflict.FIRM) for pair in pairs)
    stated, unstated = (name, other) if name.units else (other, name)
    if not stated.units - {"room", "studio"}:
        is_large = max(unstated.bedrooms, default=0) > 1 and not stated.bedrooms
        return _weak_if(bool(stated.units) and is_large)
    if unstated.bedrooms or unstated.features & {"penthouse", "loft", "duplex"}:
        return Conflict.NONE
    if "junior" in unstated.grades or (stated.units == {"dormitory"} and not unstated.sleeps):
        return Conflict.NONE
    # "Deluxe King" is a room, though it does not say so.
    is_a_room = unstated.beds or unstated.sleeps or unstated.grades & _ROOM_GRADES
    return Conflict.FIRM if is_a_room else _weak_if(bool(unstated.marks))


def _bedrooms(name: Facts, other: Facts) -> Conflict:
    if name.bedrooms and other.bedrooms:
        return _firm_if(name.bedrooms.isdisjoint(other.bedrooms))
    stated, unstated = (name, other) if name.bedrooms else (other, name)
    is_studio = "studio" in unstated.units and "studio" not in stated.units
    return _firm_if(is_studio and min(stated.bedrooms, default=0) > 0)


def _guests(name: Facts, other: Facts) -> Conflict:
    if "single use" in name.features | other.features:
        return Conflict.NONE
    if other.is_column:
        return _guests_against_column(name, other.capacity)
    if name.sleeps and other.sleeps:
        return _classes(name, other)
    if name.sleeps or other.sleeps:
        return _class_against_rest(*((name, other) if name.sleeps else (other, name)))
    fewer, more = sorted((name.capacity, other.capacity))
    if fewer < 2 or more == fewer or more == 3:  # "for 2" may be a price tier
        return Conflict.NONE
    return Conflict.WEAK if name.has_extra_bed or other.has_extra_bed else Conflict.FIRM


def _class_against_rest(ours: Facts, theirs: Facts) -> Conflict:
    """ "Single" or "triple", against a name that gives only beds, a number or "family"."""
    most = max(*ours.sleeps, ours.capacity)
    is_flexible = ours.has_extra_bed or theirs.has_extra_bed
    is_for_a_family = "family" in theirs.features or max(theirs.bedrooms, default=0) > 1
    if ours.sleeps == {1} and not ours.beds & theirs.beds:
        if is_for_a_family or theirs.capacity > 1 or any(bed.number > 1 for bed in theirs.beds):
            return Conflict.FIRM
        if not ours.beds and (large := [bed for bed in theirs.beds if bed.size != "single"]):
            return Conflict.WEAK if large[0].is_counted else Conflict.FIRM
    if theirs.capacity > most + (bool(theirs.beds) or is_flexible):
        return Conflict.WEAK if is_flexible else Conflict.FIRM
    if min(ours.sleeps) > 2 and not (is_for_a_family or theirs.has_extra_bed):
        if theirs.capacity:
            return _firm_if(theirs.capacity < min(ours.sleeps))
        if (
            [bed.number for bed in theirs.beds] == [1]
            and not ours.beds
            and theirs.units <= {"room"}
        ):
            return Conflict.FIRM if most > 3 else Conflict.WEAK
    return _weak_if(most == 2 and "family" in theirs.features - ours.features)


def _classes(name: Facts, other: Facts) -> Conflict:
    """Single, double, triple. A double with an extra bed is sold as a triple."""
    if name.sleeps & other.sleeps:
        return Conflict.NONE
    small, large = sorted((name, other), key=lambda facts: max(facts.sleeps))
    most = max(small.capacity, max(small.sleeps) + small.has_extra_bed)
    most = max(most, *(bed.number * (1 + (bed.size != "single")) for bed in small.beds), 0)
    if max(small.sleeps) > 1 and (most >= min(large.sleeps) or "family" in small.features):
        return Conflict.NONE
    return Conflict.FIRM


def _guests_against_column(name: Facts, capacity: int) -> Conflict:
    if not capacity or "dormitory" in name.units:
        return Conflict.NONE
    if name.sleeps == {1} and capacity > 1:
        return Conflict.FIRM if capacity > 2 else Conflict.WEAK
    return _firm_if(max(min(name.sleeps, default=0), name.capacity - name.has_extra_bed) > capacity)


def _grade(name: Facts, other: Facts) -> Conflict:
    if "suite" in name.units & other.units and "junior" in name.grades ^ other.grades:
        return Conflict.WEAK
    return _weak_if(bool(name.grades and other.grades) and name.grades.isdisjoint(other.grades))


def _feature(name: Facts, other: Facts) -> Conflict:
    if not name.features or not other.features:
        return Conflict.NONE
    return _firm_if(any(_are_opposed(group, name, other) for group in _OPPOSITES))


def _are_opposed(group: set[str], name: Facts, other: Facts) -> bool:
    ours, theirs = name.features & group, other.features & group
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _meals(name: Facts, other: Facts) -> Conflict:
    ours, theirs = name.meals, other.meals
    return _firm_if(bool(ours and theirs and (ours.has & theirs.lacks or ours.lacks & theirs.has)))


def _refund(name: Facts, other: Facts) -> Conflict:
    both = name.terms, other.terms
    return _firm_if(bool(both[0] and both[1] and cancellation.agree(both[0], both[1]) is False))


_TESTS: dict[str, Callable[[Facts, Facts], Conflict]] = {
    "unit": _unit,
    "bedrooms": _bedrooms,
    "beds": _beds,
    "guests": _guests,
    "view": _view,
    "grade": _grade,
    "feature": _feature,
    "meals": _meals,
    "refund": _refund,
}
