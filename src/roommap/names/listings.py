"""A channel's name for a product, held against that product alone."""

from dataclasses import dataclass

from roommap.attributes import Comparison, compare
from roommap.names.conflicts import Conflict, conflicts
from roommap.names.facts import FEEDS, Facts
from roommap.names.fit import Clash, Fit, column_facts, weight
from roommap.names.name import Name
from roommap.names.report import Verdict
from roommap.names.siblings import Siblings
from roommap.records import Mapping, Product

ENOUGH = 0.8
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
    with_own_row = own_clashes(name.facts, siblings.names[row.target].facts, columns)
    return Listing([row], product, name, fit, with_own_row, is_break=bool(columns.differing))


def verdict_of(fit: Fit, name: str, other: str) -> Verdict:
    """For names that do not differ."""
    is_borne_out = weight(fit.shared) >= ENOUGH or (fit.shared and not fit.unstated)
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


def own_clashes(name: Facts, master: Facts, columns: Comparison) -> tuple[Clash, ...]:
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
