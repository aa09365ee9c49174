"""What a name or a column says of one attribute, and whether two such claims can both be true."""

from enum import IntEnum
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from roommap.attributes import TABLE, Attribute

ANYTHING = "anything"
"""A `Claim.widest` that agrees with every value. The "Park" of "Park Suite" may be only a name."""


class Claim(NamedTuple):
    """What a name or a column says about one attribute: a likely meaning, and a widest one.

    Both have the type of a parsed cell of that attribute, and are compared as cells are.
    """

    meaning: Any
    widest: Any = None
    """Every fair reading of the words, where there are more than the likely one."""
    basis: Literal["stated", "hinted", "assumed", "column"] = "stated"
    """How it is known. "Garden King" hints at a view, and is assumed to be a room, not a suite."""


USUAL = {
    name: Claim(entry.usually, basis="assumed") for name, entry in TABLE.items() if entry.usually
}
"""What is assumed where a name is silent: for example, that a room has a window."""


class Conflict(IntEnum):
    NONE = 0
    WEAK = 1
    """It counts only when a sibling fits better, as with a king against a double bed."""
    FIRM = 2


@lru_cache(maxsize=2**14)
def conflict(attribute: Attribute, one: Claim, other: Claim) -> Conflict:
    """How badly two claims disagree.

    The conflict is weak if the likely meanings differ, but the widest reading of one claim agrees
    with the other. It is firm if even that does not agree.
    """
    definition, bases = TABLE[attribute], {one.basis, other.basis}
    if bases == {"assumed"} or definition.agree(one.meaning, other.meaning) is not False:
        return Conflict.NONE
    if bases == {"assumed", "column"}:  # a column may record what nobody would put in a name
        return Conflict.WEAK if definition.usually else Conflict.NONE
    could_agree = any(
        widest == ANYTHING or definition.agree(widest, meaning) is not False
        for widest, meaning in ((one.widest, other.meaning), (other.widest, one.meaning))
        if widest
    )
    return Conflict.WEAK if could_agree else Conflict.FIRM
