"""How many a room's name says that it holds."""

from roommap.names.rooms.phrases import NOUNS, Phrases

SLEEPS = {"single": 1, "double": 2, "twin": 2, "triple": 3, "quadruple": 4, "quintuple": 5}
_COUNTED_THINGS = (*NOUNS, "size", "bedrooms", "unit")


def sleeps_in(name: Phrases) -> frozenset[int]:
    """From "single", "double" and the like, where they are not said of a bed."""
    sleeps = set()
    for index in name.sizes:
        guests = SLEEPS.get(name[index].meaning, 0)
        if guests > 2 or (guests and not _is_of_a_bed(name, index)):
            name.cite("guests", index, index)
            sleeps.add(guests)
    is_sum = any(name[index + 1].text == "+" and index + 2 in name.sizes for index in name.sizes)
    return frozenset({sum(sleeps)} if is_sum and sleeps else sleeps)


def _is_of_a_bed(name: Phrases, index: int) -> bool:
    before, after = name[index - 1], name[index + 1]
    is_one_big_bed = name[index].meaning == "single" and after.meaning in ("king", "queen")
    has_noun = {before.role, after.role} & {*NOUNS, "style"}
    return bool(is_one_big_bed or has_noun or name.number(index - 1))


def capacity_in(name: Phrases) -> int:
    """From "for 4", "2+2" or "2 adults and 1 child". A bare "2 adults" may be a price tier."""
    guests, adults, children = (
        max((name.number(index - 1) for index in name.where(role)), default=0)
        for role in ("guests", "adults", "children")
    )
    capacities = [guests, adults + children if children or adults > 2 else 0]
    for index in name.where("guests", "adults", "children") if any(capacities) else ():
        name.cite("guests", index - 1, index)
    for index in name.where("number"):
        if name[index - 1].role == "for" and name[index + 1].role not in (
            *_COUNTED_THINGS,
            "adults",
        ):
            name.cite("guests", index - 1, index)
            capacities.append(name.number(index))
        if name[index + 1].text == "+" and name[index + 3].role not in _COUNTED_THINGS:
            name.cite("guests", index, index + 2)
            capacities.append(name.number(index) + name.number(index + 2))
    return max(capacities)


def has_extra_bed(name: Phrases) -> bool:
    has_plus = any(word.text == "+" for word in name.words)
    return bool(name.meanings("style") - {"crib"} or name.where("children") or has_plus)
