"""How well a name fits a product, going by the product's own name and its columns."""

from functools import lru_cache
from typing import NamedTuple

from roommap.attributes import Attributes
from roommap.names.conflicts import Conflict, conflicts
from roommap.names.facts import Facts, facts_in_columns
from roommap.names.name import Name, as_marks
from roommap.names.rates import rate_marks
from roommap.names.rooms import bed_marks

_SLIGHT = ("plain:", "tier:", "beds:", "grade:standard", "deadline:")
"""Marks that channels hand out by default, or that repeat another."""


class Clash(NamedTuple):
    fact: str
    conflict: Conflict
    is_with_column: bool


class Fit(NamedTuple):
    clashes: tuple[Clash, ...]
    shared: frozenset[str]
    """The name's marks that the product bears out."""
    unstated: frozenset[str]
    """The marks of the product's name that this name lacks."""

    @property
    def worst(self) -> Conflict:
        return max((clash.conflict for clash in self.clashes), default=Conflict.NONE)

    @property
    def score(self) -> float:
        """For ranking only. What is left unsaid does no more than break a tie."""
        penalty = sum(clash.conflict**2 for clash in self.clashes)
        return weight(self.shared) - penalty - weight(self.unstated) / 8


@lru_cache(maxsize=2**14)
def weight(marks: frozenset[str]) -> float:
    return sum(0.4 if mark.startswith(_SLIGHT) else 1 for mark in marks)


def fit(name: Name, theirs: Name, columns: Attributes) -> Fit:
    found = fit_of_facts(name.facts, theirs.facts, columns)
    if not theirs.words:
        return found
    shared, unstated = name.words & theirs.words, theirs.words - name.words
    clashes = found.clashes
    if shared and not unstated:  # "Orchid King" is the "Orchid Suite"
        clashes = tuple(_excused(clash, name.facts, theirs.facts) for clash in clashes)
    elif name.words and not shared:
        clashes += (Clash("word", Conflict.WEAK, False),)
    return Fit(clashes, found.shared | as_marks(shared), found.unstated | as_marks(unstated))


def _excused(clash: Clash, ours: Facts, theirs: Facts) -> Clash:
    is_implied = clash.fact == "unit" and not (ours.units and theirs.units)
    return clash._replace(conflict=Conflict.WEAK) if is_implied else clash


@lru_cache(maxsize=2**17)
def fit_of_facts(ours: Facts, theirs: Facts, columns: Attributes) -> Fit:
    by_name, by_column = conflicts(ours, theirs), dict(conflicts(ours, column_facts(columns)))
    is_loose = not ours.views or by_column.get("view") == Conflict.WEAK
    if is_loose and (ours.views or ours.places) & (theirs.places | theirs.views):
        by_column.pop("view", None)  # the Garden Suite may look on the sea
    if ours.are_terms_implied and ours.terms == theirs.terms:
        by_column.pop("refund", None)  # this hotel's advance rate may be refundable
    stated = column_facts(columns).wording
    clashes = [Clash(fact, conflict, True) for fact, conflict in by_column.items()]
    for fact, conflict in by_name.items():
        # A column that bears the name out beats a looser word in the product's own name.
        is_overruled = fact in stated and fact not in by_column and _is_loose(fact, theirs)
        if not is_overruled and conflict > by_column.get(fact, Conflict.NONE):
            clashes = [clash for clash in clashes if clash.fact != fact]
            clashes.append(Clash(fact, conflict, False))
    shared = ours.marks & (theirs.marks | column_marks(columns))
    return Fit(tuple(clashes), shared, theirs.marks - ours.marks)


def _is_loose(fact: str, name: Facts) -> bool:
    return fact == "beds" or (fact == "view" and not name.views) or name.are_terms_implied


@lru_cache(maxsize=2**14)
def column_facts(columns: Attributes) -> Facts:
    return facts_in_columns(columns)


@lru_cache(maxsize=2**14)
def column_marks(columns: Attributes) -> frozenset[str]:
    facts = column_facts(columns)
    return frozenset(
        {mark for bed in facts.beds for mark in bed_marks(bed)}
        | {f"view:{view.replace('skyline', 'city')}" for view in facts.views}
        | rate_marks(facts.meals, facts.terms)
        | ({f"sleeps:{facts.capacity}"} if facts.capacity else set())
    )
