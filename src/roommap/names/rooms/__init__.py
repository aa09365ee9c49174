"""The facts in a room's name."""

from roommap.attributes.quantities import read_area
from roommap.attributes.words import fold
from roommap.names.claims import Claim
from roommap.names.facts import Facts
from roommap.names.features import add_features
from roommap.names.rooms.beds import add_beds
from roommap.names.rooms.dormitories import add_dormitory
from roommap.names.rooms.grades import add_grade
from roommap.names.rooms.guests import add_guests
from roommap.names.rooms.phrases import LEXICON, Phrases
from roommap.names.rooms.units import add_unit, assume_a_room, units_in
from roommap.names.rooms.views import add_view

__all__ = ["LEXICON", "read"]


def read(text: str) -> Facts:
    """The facts in a room's name. The order matters: later steps use what earlier ones found."""
    name = Phrases(LEXICON.scan_all(text))
    _add_area(name)
    add_features(name.draft, name.words)
    add_view(name)
    add_grade(name)
    units = units_in(name)
    if "dormitory" in units:
        add_dormitory(name)
    else:
        add_unit(name, units)
        add_guests(name, add_beds(name))
        assume_a_room(name)
    if "feature:penthouse" in name.draft.marks:
        name.draft.claims.setdefault("balcony", Claim("balcony or no balcony", basis="hinted"))
    return name.draft.facts()


def _add_area(name: Phrases) -> None:
    """Record a floor area such as "30 m2", and keep its number from counting beds or guests."""
    for index in name.where("metres", "feet"):
        figure, unit = name[index - 1], name[index]
        if figure.role == "number":
            name.words[index - 1] = figure._replace(role="figure")
            may_be_a_distance = unit.text.lower() in ("m", "ft", "metros")
            if not may_be_a_distance and (area := read_area(fold(f"{figure.text} {unit.text}"))):
                name.cite("floor_area", index - 1, index)
                name.draft.add("floor_area", Claim(area))
