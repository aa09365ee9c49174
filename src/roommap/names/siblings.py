"""A hotel's rooms, or its rates, as the evidence for where a name belongs."""

from collections import defaultdict
from functools import cached_property

from roommap.names.conflicts import Conflict
from roommap.names.fit import Fit, column_marks, fit, weight
from roommap.names.name import READ_NAME, Name
from roommap.records import Kind, Product

_MOST_CANDIDATES = 24
_CLEAR_GAIN = 0.9
_MARKS_OF = {
    "beds": ("bed",),
    "guests": ("sleeps", "feature:family", "bed"),
    "grade": ("grade", "tier"),
}


class Siblings:
    """Products are looked up by mark, so that a name never meets them all."""

    def __init__(self, kind: Kind, products: dict[str, Product]) -> None:
        self.kind, self.products = kind, products
        self.read = read = READ_NAME[kind]
        self.names = {code: read(product.name) for code, product in products.items()}

    def fit(self, name: Name, code: str) -> Fit:
        return fit(name, self.names[code], self.products[code].attributes)

    def could_claim(self, marks: frozenset[str]) -> bool:
        """Whether any product bears out one of these, and so is worth a closer look."""
        return bool(marks and marks & self._marks)

    def closest(self, name: Name, besides: str = "") -> str | None:
        """The one product that a name fits best, if there is just one."""
        fits = self._fits(name, name.marks, besides)
        most = max((_support(found) for found in fits.values()), default=0)
        best = [code for code, found in fits.items() if _support(found) == most]
        if len(best) > 1:  # a name that says less than all of them could be any
            best = [code for code in best if not fits[code].unstated]
        return best[0] if len(best) == 1 and most > 0 else None

    def better(self, name: Name, target: str, own: Fit) -> dict[str, Fit]:
        """The products that a name fits clearly better than its target."""
        unmet = name.marks - own.shared
        if not unmet and not own.clashes:
            return {}
        fits = self._fits(name, unmet or name.marks, target)
        if name.facts.offers_a_choice and not own.clashes:  # "King or Twin" is no more the King
            beds = {mark for mark in unmet if mark.startswith("bed")}
            fits = {code: found for code, found in fits.items() if found.shared & (unmet - beds)}
        return {code: found for code, found in fits.items() if _is_better(found, own)}

    def holding(self, marks: frozenset[str], name: Name) -> list[str]:
        """The codes of the products on sale that bear out any of these marks."""
        held = (self._holders[mark] for mark in marks & self._holders.keys())
        return sorted({code for codes in held for code in self._narrowed(codes, name)})

    def _fits(self, name: Name, marks: frozenset[str], besides: str) -> dict[str, Fit]:
        fits = {code: self.fit(name, code) for code in self.holding(marks, name) if code != besides}
        return {code: found for code, found in fits.items() if found.worst < Conflict.FIRM}

    def _narrowed(self, codes: set[str], name: Name) -> list[str]:
        """Of many, those that also hold the name's rarest marks."""
        if len(codes) <= _MOST_CANDIDATES:
            return list(codes)
        held = (self._holders[mark] for mark in sorted(name.marks & self._holders.keys()))
        for others in sorted(held, key=len):
            codes = codes & others or codes
        return sorted(codes)[:_MOST_CANDIDATES]

    @cached_property
    def _marks(self) -> set[str]:
        return set[str]().union(
            *[name.marks for name in self.names.values()],
            *[column_marks(product.attributes) for product in self.products.values()],
        )

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        holders = defaultdict(set)
        for code, product in self.products.items():
            if product.sellable and not product.pseudo:
                for mark in self.names[code].marks | column_marks(product.attributes):
                    holders[mark].add(code)
        return dict(holders)


def _support(found: Fit) -> float:
    return weight(found.shared) - len(found.clashes)


def _is_better(sibling: Fit, own: Fit) -> bool:
    gained, lost = sibling.shared - own.shared, own.shared - sibling.shared
    is_of_its_tier = any(mark.startswith("tier:") for mark in gained)
    if {clash.fact for clash in sibling.clashes} - {"word", "grade" if is_of_its_tier else ""}:
        return False
    if any(_settles(clash.fact, gained) for clash in own.clashes):
        return weight(gained) > weight(lost)
    is_same_name = weight(sibling.unstated) < 1 and not sibling.clashes
    if is_same_name and own.clashes and not lost and own.unstated and sibling.shared:
        return any(clash.fact != "word" for clash in own.clashes)
    return is_same_name and weight(gained) - weight(lost) >= _CLEAR_GAIN


def _settles(fact: str, gained: frozenset[str]) -> bool:
    return any(mark.startswith(_MARKS_OF.get(fact, (fact,))) for mark in gained)
