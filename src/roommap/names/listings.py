"""A channel's name for a product, held against that product alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from roommap.attributes import Attributes, Comparison, compare
from roommap.names.conflicts import Conflict, conflicts
from roommap.names.facts import FEEDS, Facts
from roommap.names.fit import Clash, Fit, column_facts, fit_of_facts, weight
from roommap.names.memo import Memo
from roommap.names.reading import Name
from roommap.names.report import Verdict
from roommap.names.siblings import Siblings
from roommap.records import Mapping, Product

RowsTo = dict[str, list[Mapping]]
_NO_MARKS: frozenset[str] = frozenset()
_ENOUGH = 0.8
"""The weight of marks in common at which two names agree."""


@dataclass(slots=True)
class Listing:
    """The rows that put one channel code, under one name and description, on one product."""

    rows: list[Mapping]
    product: Product
    name: Name
    fit: Fit
    """Less the clashes that the two rows' columns decide."""
    own_clashes: tuple[Clash, ...]
    """With its own row's columns."""
    is_break: bool
    better: str | None = None
    """The sibling that it fits clearly better."""
    partner: "Listing | None" = None
    """The listing with which it has changed places."""

    @property
    def is_suspect(self) -> bool:
        return bool(self.own_clashes or self.better or self.fit.worst == Conflict.FIRM)

    @property
    def verdict(self) -> Verdict:
        if self.is_suspect:
            return "differed"
        return verdict_of(self.fit, self.rows[0].name, self.product.name)


def listing_of(row: Mapping, siblings: Siblings) -> Listing:
    product, name = siblings.products[row.target], siblings.read(row.name)
    columns = compare(row.attributes, product.attributes)
    fit = undecided_by(columns, siblings.fit(name, row.target))
    own_clashes = _own_clashes(name.facts, siblings.names[row.target].facts, columns)
    return Listing([row], product, name, fit, own_clashes, is_break=bool(columns.differing))


def needing_a_look(rows_to: RowsTo, siblings: Siblings) -> Iterator[Mapping]:
    """All but the usual rows, whose target bears out a name that no sibling could claim."""
    read = siblings.read
    for target, (their_facts, their_words) in siblings.names.items():
        unmet_by = unmet_marks(their_facts, siblings.products[target].attributes)
        for row in rows_to.get(target, ()):
            facts, words = read(row.name)
            unmet = unmet_by[facts, row.attributes]
            if unmet is None or (
                (unmet or not words <= their_words)
                and siblings.could_claim(unmet, words - their_words)
            ):
                yield row


@lru_cache(maxsize=2**14)
def unmet_marks(
    facts: Facts, columns: Attributes
) -> Memo[tuple[Facts, Attributes], frozenset[str] | None]:
    """By a row's facts and columns, the marks that this product does not bear out.

    None unless the facts plainly agree.
    """

    def unmet(row: tuple[Facts, Attributes]) -> frozenset[str] | None:
        ours, our_columns = row
        fit = fit_of_facts(ours, facts, columns)
        agree = not fit.clashes and weight(fit.shared) >= _ENOUGH
        is_plain = agree and not _own_clashes(ours, facts, compare(our_columns, columns))
        return (ours.marks - fit.shared or _NO_MARKS) if is_plain else None

    return Memo(unmet, size=2**8)


def verdict_of(fit: Fit, name: str, other: str) -> Verdict:
    """For names that do not differ."""
    is_borne_out = weight(fit.shared) >= _ENOUGH or (fit.shared and not fit.unstated)
    return "agreed" if is_borne_out or name.casefold() == other.casefold() else "too_little"


def undecided_by(columns: Comparison, fit: Fit) -> Fit:
    """Where both rows have a column, it decides. A weak clash with one stays, for a sibling."""
    decided = columns.agreeing + columns.differing
    kept = (
        clash
        for clash in fit.clashes
        if FEEDS.get(clash.fact) not in decided
        or (clash.conflict == Conflict.WEAK and clash.is_with_column)
    )
    return fit._replace(clashes=tuple(kept)) if decided else fit


def _own_clashes(name: Facts, master: Facts, columns: Comparison) -> tuple[Clash, ...]:
    """Not where the row is a break already, nor where the master's name is as loose."""
    if not (found := conflicts(name, column_facts(columns.one))):
        return ()
    is_loose = {
        "view": not name.views and bool(name.places & master.places),
        "refund": name.are_terms_implied and name.terms == master.terms,
    }
    return tuple(
        Clash(fact, conflict, True)
        for fact, conflict in found.items()
        if conflict == Conflict.FIRM
        and FEEDS[fact] not in columns.differing
        and not is_loose.get(fact)
    )
