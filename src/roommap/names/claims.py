"""What a name or a column says of one attribute, and whether two such claims can both be true."""

from enum import IntEnum
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from roommap.attributes import TABLE, Attribute

ANYTHING = "anything"
"""The widest reading of words that may say nothing at all, as the "Park" of "Park Suite" may."""


class Claim(NamedTuple):
    """Names are loose, so a claim has a likely meaning and a widest one.

    Both are of the type that the attribute's column gives, and are compared as columns are.
    """

    meaning: Any
    widest: Any = None
    """Every fair reading of the words, where there are more than the likely one."""
    basis: Literal["stated", "hinted", "assumed", "column"] = "stated"
    """"Garden King" hints at a view. It is assumed to be a room, and not to be accessible."""


USUAL = {
    name: Claim(entry.usually, basis="assumed") for name, entry in TABLE.items() if entry.usually
}
"""A name that does not say "accessible" or "no window" is of a room that is neither."""


class Conflict(IntEnum):
    NONE = 0
    WEAK = 1
    """It counts only when a sibling fits better, as with a king against a double bed."""
    FIRM = 2


@lru_cache(maxsize=2**14)
def conflict(attribute: Attribute, one: Claim, other: Claim) -> Conflict:
    """Weak if the likely meanings differ, and firm if neither's widest reading helps."""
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
