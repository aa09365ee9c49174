"""Suggests master products for a channel's unmapped listing. Nothing is mapped automatically."""

from typing import NamedTuple

from roommap.attributes import TABLE, Comparison, compare
from roommap.names import messages
from roommap.names.claims import Conflict
from roommap.names.fit import Clash, Fit, weight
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


class _Match(NamedTuple):
    score: float
    product: Product
    fit: Fit
    columns: Comparison


def candidates_for(mapping_set: MappingSet) -> dict[Mapping, list[Candidate]]:
    """For each product on sale that is mapped to nothing, its best candidates, the best first.

    The list is empty where every product contradicts the listing or has nothing in common with it.
    """
    siblings = {kind: Siblings(kind, mapping_set.crs.get(kind, {})) for kind in KINDS}
    blank = (row for row in mapping_set.mappings if not row.target)
    unmapped: dict[tuple[str, ...], Mapping] = {}
    for row in (*blank, *mapping_set.unmapped_listings, *mapping_set.new_channel_listings):
        unmapped.setdefault((row.channel, row.kind, row.code), row)
    return {
        row: [_explained(row, match) for match in _ranked(row, siblings[row.kind])[:MOST_SHOWN]]
        for row in unmapped.values()
    }


def best_fit(row: Mapping, siblings: Siblings) -> str | None:
    """The code of the one product that a row's name and columns fit best, if one stands out."""
    found = _ranked(row, siblings)
    best = [match for match in found if match.score == found[0].score]
    return best[0].product.code if len(best) == 1 else None


def _ranked(row: Mapping, siblings: Siblings) -> list[_Match]:
    name, found = read_name(row.kind, row.name), []
    for code in siblings.shortlist(name, row.attributes):
        product = siblings.products[code]
        columns = compare(row.attributes, product.attributes)
        if columns.differing:
            continue
        fit = siblings.fit(name, code, row.attributes)
        support = weight(fit.shared) + len(columns.agreeing)
        if support > len(fit.clashes) and not any(map(_rules_out, fit.clashes)):
            found.append(_Match(fit.score + len(columns.agreeing), product, fit, columns))
    return sorted(found, key=lambda match: -match.score)


def _explained(row: Mapping, match: _Match) -> Candidate:
    score, product, fit, columns = match
    reasons = messages.agreements(row, fit.shared, columns.agreeing)
    return Candidate(product, reasons, messages.doubts(row, product, fit), score)


def _rules_out(clash: Clash) -> bool:
    """Whether a clash disqualifies a candidate.

    A plain "Double" is never offered the accessible room, even if only a column says "accessible".
    """
    defines_the_room = clash.fact in TABLE and bool(TABLE[clash.fact].usually)
    return clash.conflict == Conflict.FIRM or (defines_the_room and clash.theirs == "column")
