"""The kind of unit in a name, and its bedrooms."""

from roommap.attributes.quantities import NONE, Span
from roommap.attributes.words import VOCABULARY
from roommap.names.claims import ANYTHING, Claim
from roommap.names.rooms.phrases import NOUNS, Phrases

_ROOM_GRADES = frozenset(VOCABULARY["names"]["room_grades"])
_ALSO_A_ROOM = VOCABULARY["names"]["also_a_room"]
_DESCRIPTIVE = ("grade", "outlook", "view", "feature")
_SEXES = {"female", "male", "mixed"}
_OF_ANY_UNIT = {"feature:penthouse", "feature:loft", "feature:duplex"}
_ALSO_CALLED = {"studio": {"room", "apartment"}, "junior suite": set[str]()}
_SOMETIMES_CALLED = {
    "studio": {"suite"},
    "suite": {"apartment", "junior suite"},
    "junior suite": {"studio"},
}


def units_in(name: Phrases) -> set[str]:
    """The kinds of unit in a name. "Suite Room" gives only "suite", as any unit may be a "room"."""
    for index in name.where("unit"):
        name.cite("unit", index, index)
    units = set(name.meanings("unit"))
    if "dormitory bed" in units:  # but not in "1 king bed in the tower"
        is_large = any(name[index].meaning not in ("single", "twin") for index in name.sizes)
        units = units - {"dormitory bed"} | (set() if is_large else {"dormitory"})
    if units <= {"room"} and _counts_many_beds(name) and _SEXES & name.meanings("feature"):
        return {"dormitory"}  # "8-Bed Mixed"
    if units & {"villa", "apartment"} and "suite" not in units:
        last = name.where("unit")[-1]
        is_inside = any(name[last - step].role == "in" for step in (1, 2, 3))
        is_named = name.sizes and name[last + 1].role in ("unknown", "building")
        # "Villa Room" and "Double - Villa Serena" may be the whole house, or a room in it.
        if is_inside or is_named or name[last].meaning == "room":
            return units | {"room"}
    return units - {"room"} or units


def add_unit(name: Phrases, units: set[str]) -> None:
    _add_bedrooms(name, units)
    if not units:
        return
    kinds = set(units)
    if "suite" in units and "junior" in name.meanings("grade"):
        kinds = units - {"suite"} | {"junior suite"}
    likely = kinds.union(*(_ALSO_CALLED.get(kind, ()) for kind in kinds))
    widest = likely.union(*(_SOMETIMES_CALLED.get(kind, ()) for kind in kinds))
    if _may_be_a_room(name, units):
        widest.add("room")
    name.draft.add("unit", Claim(_either(likely), _either(widest)), *units - {"room"})


def assume_a_room(name: Phrases) -> None:
    """Assume the unit if none is named. "Deluxe King" is a room; "Ocean View" may be anything."""
    draft, grades = name.draft, name.meanings("grade")
    if "unit" in draft.claims or draft.marks & _OF_ANY_UNIT or "junior" in grades:
        return
    if name.has_several_bedrooms:
        draft.add("unit", Claim("apartment or suite or villa", ANYTHING, "assumed"))
    elif "bedrooms" not in draft.claims:
        has_beds = name.sizes or ("beds" in draft.claims and not _counts_many_beds(name))
        is_sure = has_beds or grades & _ROOM_GRADES
        may_be_one_bed = not name.sizes or "beds:single" in draft.marks  # "Standard Bunk"
        widest = "dormitory" if may_be_one_bed else None
        if is_sure or draft.marks:
            draft.add("unit", Claim("room", widest if is_sure else ANYTHING, "assumed"))


def _counts_many_beds(name: Phrases) -> bool:
    return any(name.number(index) > 3 for index in name.where("number"))


def _either(units: set[str]) -> str:
    return " or ".join(sorted(units))


def _may_be_a_room(name: Phrases, units: set[str]) -> bool:
    """A "Cottage Queen" may be a cottage, or a room furnished like one."""
    if name[0].role != "unit" or "bedrooms" in name.draft.claims:
        return False
    if name[0].text.lower() in _ALSO_A_ROOM:
        return bool(name.sizes or name.meanings("grade") & _ROOM_GRADES)
    is_a_style = units == {"villa"} and name[1].meaning in ("king", "queen", "twin", "double")
    return is_a_style and 1 in name.sizes


def _add_bedrooms(name: Phrases, units: set[str]) -> None:
    """Record the bedrooms. A "2 bed apartment" has two, and a "two-room suite" one or two."""
    for index in name.where("number"):
        count, counted = name.number(index), name[index + 1]
        rest = (word for word in name.words[index + 2 :] if word.role not in _DESCRIPTIVE)
        is_of_a_home = next(rest, counted).meaning in ("apartment", "villa", "suite")
        if counted.role in NOUNS and is_of_a_home:
            counted = name.words[index + 1] = counted._replace(role="bedrooms")
        is_rooms = counted.role == "rooms" or (counted.meaning == "room" and units - {"room"})
        if count and (is_rooms or counted.role == "bedrooms"):
            name.cite("bedrooms", index, index + 1)
            fewest = count - bool(is_rooms)
            name.draft.add("bedrooms", Claim(Span(fewest, count)), fewest)
            return
    if "studio" in units:
        name.draft.add("bedrooms", Claim(NONE))
