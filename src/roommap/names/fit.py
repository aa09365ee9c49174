"""How well a row fits a product, going by the names and the columns of both."""

from functools import lru_cache
from typing import Literal, NamedTuple

from roommap.attributes import TABLE, Attribute, Attributes, compare
from roommap.names.claims import Claim, Conflict, conflict
from roommap.names.columns import OF_A_WHOLE_ROOM, facts_in
from roommap.names.facts import Facts, fact_of
from roommap.names.name import Name

ENOUGH = 0.8
"""Two names agree when the marks that they share weigh at least this much."""
_WEAK_MARKS = ("occupancy:double", "grade:tier", "grade:standard", "beds:x", "cancellation:by")
"""Marks that weigh less, because channels use them by default or they repeat another mark."""

Source = Literal["name", "column", "silence"]


class Clash(NamedTuple):
    fact: str
    """An attribute, or "word" for the hotel's own names."""
    conflict: Conflict
    ours: Source = "name"
    theirs: Source = "name"


class Fit(NamedTuple):
    clashes: tuple[Clash, ...]
    """Where the row contradicts the product, apart from what comparing their columns decides."""
    own_clashes: tuple[Clash, ...]
    """Where the row's name contradicts its own columns."""
    promises: tuple[Attribute, ...]
    """Extras, such as a balcony, that the name states and the product does not mention."""
    shared: frozenset[str]
    """The name's marks that the product's name or columns also have."""
    unmet: frozenset[str]
    """The name's marks that the product lacks."""
    unstated: frozenset[str]
    """The marks of the product's name that this name lacks."""

    @property
    def worst(self) -> Conflict:
        return max((clash.conflict for clash in self.clashes), default=Conflict.NONE)

    @property
    def score(self) -> float:
        """For ranking only. Marks that the name leaves out cost little, and mostly break ties."""
        penalty = sum(clash.conflict**2 for clash in self.clashes)
        return weight(self.shared) - penalty - weight(self.unstated) / 8

    @property
    def is_borne_out(self) -> bool:
        """Whether the names have enough in common, and no fact is left in doubt."""
        if self.clashes and any(clash.fact != "word" for clash in self.clashes):
            return False
        return weight(self.shared) >= ENOUGH or bool(self.shared and not self.unstated)


@lru_cache(maxsize=2**14)
def weight(marks: frozenset[str]) -> float:
    return sum(0.4 if mark.startswith(_WEAK_MARKS) else 1 for mark in marks)


@lru_cache(maxsize=2**14)
def grades_in(marks: frozenset[str]) -> frozenset[str]:
    return frozenset(mark for mark in marks if fact_of(mark) == "grade" and "tier" not in mark)


def fit(name: Name, columns: Attributes, theirs: Name, their_columns: Attributes) -> Fit:
    found = fit_of_facts(name.facts, columns, theirs.facts, their_columns)
    if not (found.clashes or name.words or theirs.words):
        return found
    clashes, own_clashes, promises, shared, unmet, unstated = found
    in_common = name.words & theirs.words
    if clashes:
        clashes = tuple(_excused(clash, name, theirs) for clash in clashes)
    if name.words and theirs.words and not in_common:
        clashes += (Clash("word", Conflict.WEAK),)
    if name.words != theirs.words:
        unmet, unstated = unmet | (name.words - in_common), unstated | (theirs.words - in_common)
    return Fit(clashes, own_clashes, promises, shared | in_common, unmet, unstated)


def _excused(clash: Clash, name: Name, theirs: Name) -> Clash:
    """The clash, made weak if the rest of the two names could explain it."""
    is_excused = False
    if clash.fact == "unit":  # "Orchid King" may be the "Orchid Suite"
        is_its_namesake = bool(theirs.words) and theirs.words <= name.words
        is_excused = is_its_namesake and "silence" in (clash.ours, clash.theirs)
    elif clash.fact == "grade":  # the "Junior Suite" may be the "Executive Junior Suite"
        fewer, more = sorted((grades_in(name.facts.marks), grades_in(theirs.facts.marks)), key=len)
        is_excused = name.has_default_grade or (bool(fewer) and fewer < more)
    return clash._replace(conflict=Conflict.WEAK) if is_excused else clash


@lru_cache(maxsize=2**17)
def fit_of_facts(ours: Facts, columns: Attributes, theirs: Facts, their_columns: Attributes) -> Fit:
    own, held = facts_in(columns), facts_in(their_columns)
    compared = compare(columns, their_columns)
    clashes, own_clashes, promises = [], [], []
    mentioned = {*ours.claims, *own.claims, *theirs.claims, *held.claims}
    for fact in filter(mentioned.__contains__, TABLE):
        if not (claim := _claim_of_a_row(fact, ours, own)):
            continue
        named = theirs.claim(fact)
        column = _column(fact, ours if ours.is_dormitory else theirs, held)
        if clash := _clash(fact, claim, named, column):
            # Where both rows have a column, they decide. But a sibling may still fit better.
            is_decided = fact in compared.agreeing or fact in compared.differing
            if not is_decided or (clash.conflict, clash.theirs) == (Conflict.WEAK, "column"):
                clashes.append(clash)
        elif not column and _is_promise(fact, claim, named):
            promises.append(fact)
        if fact not in compared.differing and _contradicts_own_column(fact, claim, named, own):
            own_clashes.append(Clash(fact, Conflict.FIRM, theirs="column"))
    shared = ours.marks & (theirs.marks | held.marks)
    return Fit(
        clashes=tuple(clashes),
        own_clashes=tuple(own_clashes),
        promises=tuple(promises),
        shared=shared,
        unmet=ours.marks - shared,
        unstated=theirs.marks - ours.marks,
    )


def _claim_of_a_row(fact: Attribute, name: Facts, columns: Facts) -> Claim | None:
    """What the row's name states, or else what its column states, or else what is assumed."""
    claim = name.claim(fact)
    is_said = claim and claim.basis != "assumed"
    return claim if is_said else _column(fact, name, columns) or claim


def _column(fact: Attribute, name: Facts, columns: Facts) -> Claim | None:
    return None if name.is_dormitory and fact in OF_A_WHOLE_ROOM else columns.claims.get(fact)


def _contradicts_own_column(fact: Attribute, claim: Claim, named: Claim | None, own: Facts) -> bool:
    column = own.claims.get(fact)
    if not column or column is claim or _repeats_product_name(fact, claim, named):
        return False
    return conflict(fact, claim, column) == Conflict.FIRM


def _clash(
    fact: Attribute, claim: Claim, named: Claim | None, column: Claim | None
) -> Clash | None:
    """The worse of the clashes with the product's column and with its name."""
    if column and claim.basis == "column":
        return None
    found = []
    if column and not _repeats_product_name(fact, claim, named):
        found.append(Clash(fact, conflict(fact, claim, column), _source(claim), "column"))
    # If the product's column agrees with the row, ignore what its name only hints or assumes.
    is_borne_out = column and not any(clash.conflict for clash in found)
    if named and (named.basis == "stated" or not is_borne_out):
        found.append(Clash(fact, conflict(fact, claim, named), _source(claim), _source(named)))
    worst = max(found, key=lambda clash: clash.conflict, default=None)
    return worst if worst and worst.conflict else None


def _repeats_product_name(fact: Attribute, claim: Claim, named: Claim | None) -> bool:
    """Whether the row only repeats a hint that is in the product's own name.

    A hotel's "Garden Suite" may have a sea view. A channel that copies that name is not wrong.
    """
    is_only_a_name = claim.basis == "hinted" and fact != "beds"
    return is_only_a_name and named is not None and named.meaning == claim.meaning


def _is_promise(fact: Attribute, claim: Claim, named: Claim | None) -> bool:
    is_unsaid = named is None or named.basis == "assumed"
    is_usual = claim.meaning == TABLE[fact].usually
    return TABLE[fact].is_extra and claim.basis == "stated" and is_unsaid and not is_usual


def _source(claim: Claim) -> Source:
    return (
        "silence" if claim.basis == "assumed" else "column" if claim.basis == "column" else "name"
    )
