"""A channel's name for a product, held against that product alone."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from roommap.attributes import Attributes, Comparison, compare
from roommap.names.conflicts import Conflict, conflicts
from roommap.names.facts import FEEDS, Facts
from roommap.names.fit import Clash, Fit, column_facts, fit_of_facts, weight
from roommap.names.reading import Name, read_name
from roommap.names.report import Verdict
from roommap.names.siblings import Siblings
from roommap.records import Mapping, Product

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
    product, name = siblings.products[row.target], read_name(row.kind, row.name)
    columns = compare(row.attributes, product.attributes)
    fit = undecided_by(columns, siblings.fit(name, row.target))
    own_clashes = _own_clashes(name.facts, siblings.names[row.target].facts, columns)
    return Listing([row], product, name, fit, own_clashes, is_break=bool(columns.differing))


def plainly_agrees(row: Mapping, siblings: Siblings) -> bool:
    """The usual case, told quickly: the target bears the name out, and no sibling claims it."""
    ours, theirs = read_name(row.kind, row.name), siblings.names[row.target]
    glance = _glance(
        ours.facts, theirs.facts, row.attributes, siblings.products[row.target].attributes
    )
    return glance.agrees and not siblings.could_claim(glance.unmet, ours.words - theirs.words)


class _Glance(NamedTuple):
    agrees: bool
    unmet: frozenset[str]


@lru_cache(maxsize=2**17)
def _glance(ours: Facts, theirs: Facts, row: Attributes, product: Attributes) -> _Glance:
    fit = fit_of_facts(ours, theirs, product)
    is_calm = not fit.clashes and not _own_clashes(ours, theirs, compare(row, product))
    return _Glance(is_calm and weight(fit.shared) >= _ENOUGH, ours.marks - fit.shared)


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
    is_loose = {
        "view": not name.views and bool(name.places & master.places),
        "refund": name.are_terms_implied and name.terms == master.terms,
    }
    return tuple(
        Clash(fact, conflict, True)
        for fact, conflict in conflicts(name, column_facts(columns.one)).items()
        if conflict == Conflict.FIRM
        and FEEDS[fact] not in columns.differing
        and not is_loose.get(fact)
    )
