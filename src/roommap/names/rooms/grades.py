"""The grade in a room's name, and the club access that some grades bring."""

from roommap.attributes.words import VOCABULARY
from roommap.names.claims import Claim
from roommap.names.rooms.phrases import Phrases

_TIERS = {grade: tier for tier, grades in VOCABULARY["names"]["tiers"].items() for grade in grades}
_MINOR = frozenset(VOCABULARY["names"]["minor_grades"])
_MAY_HAVE_A_LOUNGE = frozenset(VOCABULARY["names"]["lounge_grades"])


def add_grade(name: Phrases) -> None:
    """Record the grade. A minor one yields to any other, so "Deluxe Junior Suite" is deluxe."""
    draft = name.draft
    places = [
        index
        for index in name.where("grade")
        if not (_is_the_hotels_name(name, index) or name.qualifies_something_else(index))
    ]
    _add_club_access(name, [name[index].text for index in places if name[index].meaning == "club"])
    if not (grades := {name[index].meaning for index in places}):
        return
    draft.cite("grade", *(name[index].text for index in places))
    if any(name[at + 1].text.lower() == "plus" and not name.number(at + 2) for at in places):
        draft.add("feature", None, "plus")
    claim = Claim(" or ".join(sorted(grades - _MINOR or grades)))
    draft.add("grade", claim, *grades, *(f"tier {_TIERS[each]}" for each in grades & _TIERS.keys()))


def _add_club_access(name: Phrases, club_words: list[str]) -> None:
    """Infer club access from the grade. A "Club King" has it, and an "Executive King" may."""
    if "club_access" in name.draft.claims:
        return
    if club_words:
        name.draft.cite("club_access", *club_words)
        name.draft.add("club_access", Claim("club access", basis="hinted"), "club access")
    elif name.meanings("grade") & _MAY_HAVE_A_LOUNGE or "feature:lounge" in name.draft.marks:
        name.draft.add("club_access", Claim("club access or no club access", basis="assumed"))


def _is_the_hotels_name(name: Phrases, index: int) -> bool:
    """As in "Beach Club Double", "Club Tropicana - Twin" and "Royal Palm King"."""
    if name[index].text.lower() not in ("club", "royal", "grand"):
        return False
    before, after = name[index - 1], name[index + 1]
    is_a_place = after.role == "outlook" and name[index + 2].role not in ("view", "edge", "unit")
    has_a_first_name = name[index].meaning == "club" and before.role in ("unknown", "outlook")
    return after.role == "unknown" or is_a_place or has_a_first_name
