"""What a name, or a row's columns, state about a room or a rate."""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from roommap.attributes import Attribute, Attributes
from roommap.attributes.cancellation import Terms
from roommap.attributes.inclusions import MEALS
from roommap.attributes.view import UNNAMED

FEEDS: dict[str, Attribute] = {
    "beds": "beds",
    "view": "view",
    "guests": "occupancy",
    "meals": "inclusions",
    "refund": "cancellation",
}
"""The facts that a column can hold too, and the attribute of each."""

ANY_SIZE, FOR_TWO = "any", "bed for two"
_SIZES = {"super king": "king", "california king": "king", "small double": FOR_TWO}
_MAIN_BEDS = ("single", "double", "queen", "king", "bunk", FOR_TWO)


class Bed(NamedTuple):
    size: str
    number: int
    """0 where the words leave it open."""
    is_counted: bool = True
    """False for a bare "King", which only suggests that there is one."""


class Meals(NamedTuple):
    has: frozenset[str]
    lacks: frozenset[str]


@dataclass(frozen=True, eq=False, slots=True)
class Facts:
    """Whatever is not stated is empty."""

    beds: frozenset[Bed] = frozenset()
    offers_a_choice: bool = False
    """Of beds, as in "King or Twin"."""
    views: frozenset[str] = frozenset()
    places: frozenset[str] = frozenset()
    """Outlooks named with no word for "view", as in "Garden King"."""
    units: frozenset[str] = frozenset()
    """room, suite, studio, apartment, villa, dormitory or tent."""
    is_unit_a_style: bool = False
    """A "Cottage Queen" may be a cottage, or a room furnished like one."""
    bedrooms: frozenset[int] = frozenset()
    """Each number that the words may mean: "two-room" may count the living room."""
    sleeps: frozenset[int] = frozenset()
    """From words such as "single" and "triple"."""
    capacity: int = 0
    """From words such as "for 4", or from a column."""
    has_extra_bed: bool = False
    grades: frozenset[str] = frozenset()
    features: frozenset[str] = frozenset()
    meals: Meals | None = None
    terms: Terms | None = None
    are_terms_implied: bool = False
    """By words such as "prepay" or "BAR", and not said outright."""
    is_column: bool = False
    marks: frozenset[str] = frozenset()
    """Each fact as a short label, such as "view:sea", by which siblings are looked up."""
    wording: dict[str, str] = field(default_factory=dict)
    """The words that state each fact. It stays last, as `unworded` passes the others by place."""


_stated_by = attrgetter(*(each.name for each in fields(Facts) if each.name != "wording"))
_shared_facts = lru_cache(maxsize=2**15)(Facts)


def unworded(facts: Facts) -> Facts:
    """One instance for every wording of the same facts, so that they are compared only once."""
    return _shared_facts(*_stated_by(facts))


def facts_in_columns(attributes: Attributes) -> Facts:
    said = {name: value.meaning for name, value in attributes.cells.items() if value.meaning}
    beds, guests, included = (said.get(name) for name in ("beds", "occupancy", "inclusions"))
    view = said.get("view", UNNAMED)
    meals = None
    if included:
        has = MEALS.intersection(dict(included.items))
        meals = Meals(has, MEALS - has - included.silent_on)
    return Facts(
        beds=frozenset(
            Bed(size, count)
            for layout in ((*beds.layouts, *beds.also, *beds.doubtful) if beds else ())
            for name, count in layout
            if (size := _SIZES.get(name, name)) in _MAIN_BEDS
        ),
        views=frozenset(view.replace(" or ", " + ").split(" + ")) - {UNNAMED},
        capacity=guests.total + guests.extra if guests and guests.total else 0,
        meals=meals,
        terms=said.get("cancellation"),
        is_column=True,
        wording={fact: attributes.cells[name].text for fact, name in FEEDS.items() if name in said},
    )
