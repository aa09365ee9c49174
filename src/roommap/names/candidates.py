"""The master's products that a channel's product could be. They are evidence, and map nothing."""

from typing import NamedTuple

from roommap.attributes import TABLE, compare
from roommap.names import messages
from roommap.names.claims import Conflict
from roommap.names.columns import facts_in
from roommap.names.fit import Clash, weight
from roommap.names.name import read_name
from roommap.names.siblings import Siblings
from roommap.records import KINDS, Mapping, MappingSet, Product

MOST_SHOWN = 3


class Candidate(NamedTuple):
    product: Product
    reasons: tuple[str, ...]
    """What agrees, such as: same beds ("King")."""
    doubts: tuple[str, ...]
    """What may differ, or is stated of the product alone."""
    score: float
    """Only for ranking the candidates of one listing. Equal scores are a tie."""


def candidates_for(mapping_set: MappingSet) -> dict[Mapping, list[Candidate]]:
    """For each product on sale that is mapped to nothing, its best candidates, the best first.

    The list is empty where every product contradicts the listing or has nothing in common with it.
    """
    siblings = {kind: Siblings(kind, mapping_set.crs.get(kind, {})) for kind in KINDS}
    blank = (row for row in mapping_set.mappings if not row.target)
    unmapped: dict[tuple[str, ...], Mapping] = {}
    for row in (*blank, *mapping_set.unmapped_listings):
        unmapped.setdefault((row.channel, row.kind, row.code), row)
    return {row: ranked(row, siblings[row.kind])[:MOST_SHOWN] for row in unmapped.values()}


def best_fit(row: Mapping, siblings: Siblings) -> str | None:
    """The code of the one product that a row's name and columns fit best, if one stands out."""
    found = ranked(row, siblings)
    best = [candidate for candidate in found if candidate.score == found[0].score]
    return best[0].product.code if len(best) == 1 else None


def ranked(row: Mapping, siblings: Siblings) -> list[Candidate]:
    name, found = read_name(row.kind, row.name), []
    for code in siblings.holding(name.marks | facts_in(row.attributes).marks, name):
        product = siblings.products[code]
        columns = compare(row.attributes, product.attributes)
        if columns.differing:
            continue
        fit = siblings.fit(name, code, row.attributes)
        support = weight(fit.shared) + len(columns.agreeing)
        if support > len(fit.clashes) and not any(map(_rules_out, fit.clashes)):
            reasons = messages.agreements(row, fit.shared, columns.agreeing)
            doubts = messages.doubts(row, product, fit)
            found.append(Candidate(product, reasons, doubts, fit.score + len(columns.agreeing)))
    return sorted(found, key=lambda candidate: -candidate.score)


def _rules_out(clash: Clash) -> bool:
    """A plain "Double" is never offered the accessible room, even if only a column marks it."""
    defines_the_room = clash.fact in TABLE and bool(TABLE[clash.fact].usually)
    return clash.conflict == Conflict.FIRM or (defines_the_room and clash.theirs == "column")
