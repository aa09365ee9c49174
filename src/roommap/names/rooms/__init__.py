"""The facts in a room's name."""

from roommap.attributes.lexicon import Word
from roommap.attributes.words import VOCABULARY
from roommap.names.facts import Facts
from roommap.names.rooms.beds import bed_marks, beds_in, offers_a_choice
from roommap.names.rooms.guests import capacity_in, has_extra_bed, sleeps_in
from roommap.names.rooms.phrases import LEXICON, NOUNS, Phrases
from roommap.names.rooms.views import views_in

__all__ = ["LEXICON", "bed_marks", "read"]

_TIERS = {grade: tier for tier, grades in VOCABULARY["names"]["tiers"].items() for grade in grades}


def read(words: list[Word]) -> Facts:
    name = Phrases(words)
    units = _units(name)
    bedrooms = _bedrooms(name, units)
    views, places = views_in(name)
    beds, sleeps, capacity = beds_in(name), sleeps_in(name), capacity_in(name)
    if "dormitory" in units:  # one bed is sold, and the numbers are of the whole room
        beds, sleeps = frozenset(), frozenset()
        capacity = max(map(name.number, name.where("number")), default=0)
    grades = name.meanings("grade")
    features = frozenset(
        "no " * (name[index - 1].role == "not") + name[index].meaning
        for index in name.where("feature")
    )
    marks = {
        *(mark for bed in beds for mark in bed_marks(bed)),
        *(f"view:{view}" for view in views | places),
        *(f"unit:{unit}" for unit in units - {"room"}),
        *(f"bedrooms:{count}" for count in sorted(bedrooms)[:1]),
        *(f"sleeps:{count}" for count in (*sleeps, capacity) if count not in (0, 2)),
        *(["plain:double"] if 2 in sleeps and not beds else []),
        *(f"grade:{grade}" for grade in grades),
        *(f"tier:{_TIERS[grade]}" for grade in grades if grade in _TIERS),
        *(f"feature:{feature}" for feature in features),
    }
    return Facts(
        beds=beds,
        offers_a_choice=offers_a_choice(name),
        views=views,
        places=places,
        units=units,
        is_unit_a_style=units == {"villa"} and name[0].role == "unit" and _is_bed(name, 1),
        bedrooms=bedrooms,
        sleeps=sleeps,
        capacity=capacity,
        has_extra_bed=has_extra_bed(name),
        grades=grades,
        features=features,
        marks=frozenset(marks),
        wording=name.wording(),
    )


def _units(name: Phrases) -> frozenset[str]:
    """A suite is often called a room too, and is still a suite."""
    units = name.meanings("unit")
    if units & {"villa", "apartment"} and "suite" not in units:
        last = name.where("unit")[-1]
        is_inside = any(name[last - step].role == "in" for step in (1, 2, 3))
        is_named = name.sizes and name[last + 1].role in ("unknown", "building")
        # "Villa Room" and "Double - Villa Serena" may be the whole house, or a room in it.
        if is_inside or is_named or name[last].meaning == "room":
            return units | {"room"}
    return units - {"room"} or units


def _is_bed(name: Phrases, index: int) -> bool:
    return index in name.sizes and name[index].meaning in ("king", "queen", "twin", "double")


def _bedrooms(name: Phrases, units: frozenset[str]) -> frozenset[int]:
    """A "2 bed apartment" has two. A "two-room suite" may count its living room."""
    for index in name.where("number"):
        count, counted = name.number(index), name[index + 1]
        if counted.role in NOUNS and name[index + 2].meaning in ("apartment", "villa", "suite"):
            counted = name.words[index + 1] = counted._replace(role="bedrooms")
        is_rooms = counted.role == "rooms" or (counted.meaning == "room" and units - {"room"})
        if count and (is_rooms or counted.role == "bedrooms"):
            name.cite("bedrooms", index, index + 1)
            return frozenset({count - 1, count} if is_rooms else {count})
    return frozenset()
