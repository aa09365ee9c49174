"""All that a name, or a row's columns, say about a room or a rate."""

from dataclasses import dataclass, field
from functools import lru_cache

from roommap.attributes import Attribute
from roommap.names.claims import USUAL, Claim


@dataclass(frozen=True, eq=False, slots=True)
class Facts:
    """What one name, or one row's columns, say.

    It is compared and hashed by identity. `unworded` gives names that say the same one instance.
    """

    claims: dict[Attribute, Claim]
    marks: frozenset[str]
    """Short labels by which siblings are looked up and ranked, such as "view:sea".

    Each begins with its attribute, or with "feature" for a word such as "corner" that has none.
    """
    remarks: frozenset[str] = frozenset()
    """What else bears on a comparison: "choice of beds", "sofa bed", "one dormitory bed"."""
    price_tier: int = 0
    """The number of guests that a rate is priced for, or 0 if its name does not say."""
    wording: dict[str, str] = field(default_factory=dict)
    """The words behind each claim."""

    @property
    def is_dormitory(self) -> bool:
        return "unit:dormitory" in self.marks

    def claim(self, fact: Attribute) -> Claim | None:
        """The claim made about a fact, or else the usual one, such as "not accessible".

        Nothing is assumed about a name that makes no claim at all, such as a blank or a code.
        """
        return self.claims.get(fact) or (USUAL.get(fact) if self.claims else None)

    def unworded(self, without: Attribute = "") -> "Facts":
        """These facts without their wording, and without the attribute `without`.

        Equal facts get the same instance, so a cached comparison serves every way of wording them.
        """
        claims = tuple(each for each in self.claims.items() if each[0] != without)
        marks = frozenset(mark for mark in self.marks if fact_of(mark) != without)
        return _shared(claims, marks, self.remarks, self.price_tier)


@lru_cache(maxsize=2**15)
def _shared(
    claims: tuple[tuple[Attribute, Claim], ...],
    marks: frozenset[str],
    remarks: frozenset[str],
    price_tier: int,
) -> Facts:
    return Facts(dict(claims), marks, remarks, price_tier)


def fact_of(mark: str) -> str:
    return mark.partition(":")[0]


class Draft:
    """Gathers the facts of one name, as its readers find them."""

    def __init__(self) -> None:
        self.claims: dict[Attribute, Claim] = {}
        self.marks: set[str] = set()
        self.remarks: set[str] = set()
        self._words: dict[str, list[str]] = {}

    def add(self, fact: str, claim: Claim | None, *labels: object) -> None:
        """Record the claim, if there is one, and a mark such as "view:sea" for each label."""
        if claim:
            self.claims[fact] = claim
        self.marks.update(f"{fact}:{label}" for label in labels)

    def cite(self, fact: str, *words: str) -> None:
        self._words.setdefault(fact, []).extend(words)

    def facts(self, price_tier: int = 0) -> Facts:
        wording = {fact: " ".join(dict.fromkeys(said)) for fact, said in self._words.items()}
        marks, remarks = frozenset(self.marks), frozenset(self.remarks)
        return Facts(self.claims, marks, remarks, price_tier, wording)
