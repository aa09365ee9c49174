"""The short cut for the usual name, which its target plainly bears out."""

from collections.abc import Iterator
from functools import lru_cache, partial

from roommap.attributes import NOTHING_SAID, Attributes, compare
from roommap.names.facts import Facts
from roommap.names.fit import fit_of_facts, weight
from roommap.names.listings import ENOUGH, own_clashes
from roommap.names.memo import Memo
from roommap.names.name import MASK_MARK, read_name
from roommap.names.siblings import Siblings
from roommap.records import Kind, Mapping, Product

_Row = tuple[str, Attributes]
"""A name with its target's own words masked, so that it recurs between hotels; and its columns."""
_Unmet = frozenset[str] | None
"""The marks of a name that its target does not bear out. None unless the two plainly agree."""
_NO_MARKS: frozenset[str] = frozenset()


def unusual_rows(rows_to: dict[str, list[Mapping]], siblings: Siblings) -> Iterator[Mapping]:
    """All but those whose target bears out a name that no sibling could claim."""
    for target, rows in rows_to.items():
        if (theirs := siblings.names.get(target)) is None:
            yield from rows
            continue
        unmet_by = _unmet_marks(siblings.kind, theirs.facts, siblings.products[target].attributes)
        for row in rows:
            unmet = unmet_by[theirs.mask(row.name) if theirs.words else row.name, row.attributes]
            if unmet is None or (unmet and siblings.could_claim(unmet - theirs.marks)):
                yield row


def is_usual(pms: Product, siblings: Siblings) -> bool:
    """Whether the CRS's product of the same code bears out all that this name says."""
    theirs = siblings.names[pms.code]
    unmet_by = _unmet_marks(pms.kind, theirs.facts, siblings.products[pms.code].attributes)
    return unmet_by[theirs.mask(pms.name), NOTHING_SAID] == _NO_MARKS


@lru_cache(maxsize=2**12)
def _unmet_marks(kind: Kind, facts: Facts, columns: Attributes) -> Memo[_Row, _Unmet]:
    """One for all the products, in any hotel, that have these facts and columns."""
    return Memo(partial(_unmet, kind, facts, columns), size=2**7)


def _unmet(kind: Kind, facts: Facts, columns: Attributes, row: _Row) -> _Unmet:
    text, our_columns = row
    name = read_name(kind, text)
    fit = fit_of_facts(name.facts, facts, columns)
    marks = name.marks
    shared = fit.shared | (marks & {MASK_MARK})
    if fit.clashes or weight(shared) < ENOUGH:
        return None
    if own_clashes(name.facts, facts, compare(our_columns, columns)):
        return None
    return (marks - shared) or _NO_MARKS
