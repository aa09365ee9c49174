"""The number of guests that a room's name says it holds."""

from roommap.attributes.occupancy import Guests
from roommap.attributes.quantities import MANY, SOME, Span
from roommap.names.claims import Claim
from roommap.names.facts import Draft
from roommap.names.rooms.beds import Bed
from roommap.names.rooms.phrases import NOUNS, SLEEPS, Phrases

_COUNTED_THINGS = (*NOUNS, "size", "bedrooms", "unit")


def add_guests(name: Phrases, beds: frozenset[Bed]) -> None:
    """Record the occupancy: from a word such as "triple", or else a number, or else the beds."""
    draft, sleeps, capacity = name.draft, _sleeps_in(name), _capacity_in(name)
    is_for_a_family = "feature:family" in draft.marks or name.has_several_bedrooms
    _add_children(name)
    if "feature:single use" in draft.marks:
        claim = None
    elif sleeps:
        claim = _by_size_word(name, sleeps, MANY if is_for_a_family else capacity, beds)
    elif capacity:
        claim = _by_number(name, capacity, beds)
    elif beds and all(bed.number < 4 for bed in beds):  # more may be a dormitory
        is_roomy = is_for_a_family or name.meanings("unit") - {"room"}
        claim = _by_beds(beds, MANY if is_roomy else 2 * _has_extra_bed(name))
    else:
        claim = Claim(between(3, MANY), between(2, MANY), "assumed") if is_for_a_family else None
    labels = [count for count in (*sleeps, capacity) if count not in (0, 2)]
    draft.add("occupancy", claim, *labels, *["double"] * (2 in sleeps and not beds))


def add_column(draft: Draft, guests: Guests) -> None:
    """Record an occupancy column. A room for 4 may be sold as a double, one for 2 as a single."""
    if guests.total:
        most = guests.total + guests.extra
        claim = Claim(between(min(most, 2), most), between(1, 2) if most == 2 else None)
        draft.add("occupancy", claim, most)


def between(fewest: int, most: int) -> Guests:
    """A range of guests in a column's form: 2 to 4 is two guests and two extra beds."""
    return Guests(fewest, extra=most - fewest)


def _by_size_word(name: Phrases, sleeps: set[int], capacity: int, beds: frozenset[Bed]) -> Claim:
    """The occupancy from a word such as "double".

    A double with an extra bed may be sold as a triple, and a single with a wide bed may sleep two.
    """
    berths = max(map(_berths, beds), default=0)
    if sleeps == {1} and capacity < 2:
        return Claim(between(1, 1), between(1, 2) if berths > 1 else None)
    return Claim(between(min(sleeps), max(max(sleeps) + _has_extra_bed(name), capacity, berths)))


def _by_number(name: Phrases, capacity: int, beds: frozenset[Bed]) -> Claim:
    """The occupancy from a number.

    "For 2" may be only what the price covers, and "for 4" may count guests in extra beds.
    """
    if capacity <= 2:
        return Claim(between(capacity, capacity), between(capacity, capacity + 1))
    fewest = capacity - bool(beds or _has_extra_bed(name))
    return Claim(between(fewest, capacity), between(2, capacity) if beds else None)


def _by_beds(beds: frozenset[Bed], spare: int) -> Claim:
    most = sum(map(_berths, beds)) + spare
    if most == 1:
        return Claim(between(1, 1), basis="assumed")
    may_be_a_single = all(bed.number == 1 and bed.is_counted for bed in beds)
    return Claim(between(2, most), between(2 - may_be_a_single, most + 1), "assumed")


def _berths(bed: Bed) -> int:
    return (bed.number or 2) * (1 if bed.size == "single" else 2)


def _add_children(name: Phrases) -> None:
    """Record the children in "2 adults and 1 child" or "2+1". A family room takes at least one."""
    places = [index - 1 for index in name.where("children") if name.number(index - 1)]
    places += [index + 2 for index in _sums(name)]
    if places:
        count = name.number(places[0])
        name.cite("children", places[0] - 2, places[0] + (name[places[0] + 1].role == "children"))
        name.draft.add("children", Claim(Span(count, count)), count)
    elif "feature:family" in name.draft.marks and "children" not in name.draft.claims:
        name.draft.add("children", Claim(SOME, basis="assumed"))


def _sums(name: Phrases) -> list[int]:
    """The index of the first number of each sum of guests, such as "2+1"."""
    return [
        index
        for index in name.where("number")
        if name[index + 1].text == "+"
        and name.number(index + 2)
        and name[index + 3].role not in _COUNTED_THINGS
    ]


def _sleeps_in(name: Phrases) -> set[int]:
    """The guest counts that "single", "double" and the like give, unless they describe a bed."""
    sleeps = set()
    for index in name.sizes:
        guests = SLEEPS.get(name[index].meaning, 0)
        if guests > 2 or (guests and not _is_of_a_bed(name, index)):
            name.cite("occupancy", index, index)
            sleeps.add(guests)
    is_sum = any(name[index + 1].text == "+" and index + 2 in name.sizes for index in name.sizes)
    return {sum(sleeps)} if is_sum and sleeps else sleeps


def _is_of_a_bed(name: Phrases, index: int) -> bool:
    before, after = name[index - 1], name[index + 1]
    is_one_big_bed = name[index].meaning == "single" and after.meaning in ("king", "queen")
    has_noun = {before.role, after.role} & {*NOUNS, "style"}
    return bool(is_one_big_bed or has_noun or name.number(index - 1))


def _capacity_in(name: Phrases) -> int:
    """From "for 4", "2+2" or "2 adults and 1 child". A bare "2 adults" may be a price tier."""
    guests, adults, children = (
        max((name.number(index - 1) for index in name.where(role)), default=0)
        for role in ("guests", "adults", "children")
    )
    capacities = [guests, adults + children if children or adults > 2 else 0]
    for index in name.where("guests", "adults", "children") if any(capacities) else ():
        name.cite("occupancy", index - 1, index)
    for index in name.where("number"):
        if name[index - 1].role == "for" and name[index + 1].role not in (
            *_COUNTED_THINGS,
            "adults",
        ):
            name.cite("occupancy", index - 1, index)
            capacities.append(name.number(index))
    for index in _sums(name):
        name.cite("occupancy", index, index + 2)
        capacities.append(name.number(index) + name.number(index + 2))
    return max(capacities)


def _has_extra_bed(name: Phrases) -> bool:
    has_plus = any(word.text == "+" for word in name.words)
    return bool(name.meanings("style") - {"crib"} or name.where("children") or has_plus)
