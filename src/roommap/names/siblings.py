"""Compares a name with a hotel's other rooms, or other rates, to see which one it fits best."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TypeVar

from roommap.attributes import NOTHING_SAID, Attributes
from roommap.names.claims import Conflict
from roommap.names.columns import facts_in
from roommap.names.facts import Facts, fact_of
from roommap.names.fit import ENOUGH, Clash, Fit, fit, fit_of_facts, grades_in, weight
from roommap.names.name import STAND_IN, WORD_PREFIX, Name, read_name
from roommap.records import Kind, Mapping, Product

_Row = TypeVar("_Row", Mapping, Product)
_MOST_CANDIDATES = 24
_CLEAR_GAIN = 0.9
_ALSO_SETTLED_BY = {"occupancy": ("feature:family", "beds:"), "unit": ("grade:junior",)}


class Siblings:
    """A hotel's rooms, or its rates, indexed by mark so that a name is compared with only a few."""

    def __init__(self, kind: Kind, products: dict[str, Product]) -> None:
        self.kind, self.products = kind, products
        self.names = {code: read_name(kind, product.name) for code, product in products.items()}

    def fit(self, name: Name, code: str, columns: Attributes = NOTHING_SAID) -> Fit:
        """How well a name fits the product `code`, given how the hotel describes its others."""
        found = fit(name, columns, self.names[code], self.products[code].attributes)
        if not found.unmet:
            return found
        clashes = (*filter(self._still_counts, found.clashes), *self._further_clashes(found))
        return found if clashes == found.clashes else found._replace(clashes=clashes)

    def _still_counts(self, clash: Clash) -> bool:
        """False for a bathroom clash in a hostel that only ever mentions private bathrooms.

        There, a product that says nothing of its bathroom may well have a shared one.
        """
        if (clash.fact, clash.theirs) != ("bathroom", "silence"):
            return True
        is_such_a_hostel = {"unit:dormitory", "bathroom:private bathroom"} <= self._marks
        return not is_such_a_hostel or "bathroom:shared bathroom" in self._marks

    def _further_clashes(self, found: Fit) -> Iterator[Clash]:
        """Clashes that only the hotel's other products reveal.

        If the hotel states a balcony for some rooms, the rest have none. If it has both a Comfort
        and a Standard room, those are different grades.
        """
        elsewhere = found.unmet & self._marks
        for fact in found.promises:
            if fact in map(fact_of, elsewhere):
                yield Clash(fact, Conflict.FIRM, theirs="silence")
        is_other_word = grades_in(elsewhere) and grades_in(found.unstated)
        is_clashing = any(clash.fact == "grade" for clash in found.clashes)
        if is_other_word and not is_clashing and not grades_in(found.shared):
            yield Clash("grade", Conflict.WEAK)

    def unsettled(self, rows: list[_Row], code: str) -> list[_Row]:
        """The rows of one product that need the full comparison.

        A row is skipped when its name clearly agrees with the product, and says nothing more that
        is true of another product.
        """
        facts, words, _, (word, stand_in) = self.names[code]
        kind, columns, left = self.kind, self.products[code].attributes, []
        for row in rows:
            # "Orchid King" and "Lotus King" both become "xqx King", and so share a cached result.
            text = row.name.replace(word, stand_in) if word else row.name
            unmet = _unmet_marks(kind, text, row.attributes, facts, columns)
            if unmet is None or (not unmet <= words and (unmet - words) & self._marks):
                left.append(row)
        return left

    def closest(self, name: Name, besides: str = "") -> str | None:
        """The one product that a name fits best, if there is just one."""
        fits = self._fits(name, name.marks, besides)
        most = max((_support(found) for found in fits.values()), default=0)
        best = [code for code, found in fits.items() if _support(found) == most]
        if len(best) > 1:  # "King" could be "Deluxe King" or "Club King", so it picks neither.
            best = [code for code in best if not fits[code].unstated]
        return best[0] if len(best) == 1 and most > 0 else None

    def better(self, name: Name, target: str, own: Fit) -> dict[str, Fit]:
        """The products that a name fits clearly better than its target."""
        unmet = own.unmet
        if not unmet and not own.clashes:
            return {}
        fits = self._fits(name, unmet or name.marks, target)
        if "choice of beds" in name.facts.remarks and not own.clashes:
            # "King or Twin" fits the King and the Twin equally, so beds alone cannot decide.
            beds = {mark for mark in unmet if fact_of(mark) == "beds"}
            fits = {code: found for code, found in fits.items() if found.shared & (unmet - beds)}
        return {code: found for code, found in fits.items() if _is_better(found, own)}

    def shortlist(self, name: Name, columns: Attributes) -> list[str]:
        """The codes of the products on sale. If there are many, only those that share a mark."""
        if len(self.products) > _MOST_CANDIDATES:
            return self._holding(name.marks | facts_in(columns).marks, name)
        return [code for code, product in self.products.items() if _is_on_sale(product)]

    def _holding(self, marks: frozenset[str], name: Name) -> list[str]:
        """The codes of the products on sale that have any of these marks."""
        held = (self._holders[mark] for mark in marks & self._holders.keys())
        return sorted({code for codes in held for code in self._narrowed(codes, name)})

    def _fits(self, name: Name, marks: frozenset[str], besides: str) -> dict[str, Fit]:
        fits = {
            code: self.fit(name, code) for code in self._holding(marks, name) if code != besides
        }
        return {code: found for code, found in fits.items() if found.worst < Conflict.FIRM}

    def _narrowed(self, codes: set[str], name: Name) -> list[str]:
        """Cut a long list of codes down to the products that also have the name's rarest marks."""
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
            *[facts_in(product.attributes).marks for product in self.products.values()],
        )

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        holders = defaultdict(set)
        for code, product in self.products.items():
            if _is_on_sale(product):
                for mark in self.names[code].marks | facts_in(product.attributes).marks:
                    holders[mark].add(code)
        return dict(holders)


@lru_cache(maxsize=2**16)
def _unmet_marks(
    kind: Kind, text: str, columns: Attributes, theirs: Facts, their_columns: Attributes
) -> frozenset[str] | None:
    """The name's marks that the product lacks, or None unless the two clearly agree."""
    name = read_name(kind, text)
    found = fit_of_facts(name.facts, columns, theirs, their_columns)
    words = name.words - {WORD_PREFIX + STAND_IN}
    # Putting the stand-in for "Rose" also turns "Rosewood" into "xqxwood".
    is_garbled = any(STAND_IN in word for word in words)
    is_plain = not (found.clashes or found.own_clashes) and weight(found.shared) >= ENOUGH
    return found.unmet | words if is_plain and not is_garbled else None


def _is_on_sale(product: Product) -> bool:
    return product.sellable and not product.pseudo


def _support(found: Fit) -> float:
    return weight(found.shared) - len(found.clashes)


def _is_better(sibling: Fit, own: Fit) -> bool:
    gained, lost = sibling.shared - own.shared, own.shared - sibling.shared
    if any(clash.fact != "word" for clash in sibling.clashes):
        return False
    if any(_settles(clash.fact, gained) for clash in own.clashes):
        return weight(gained) > weight(lost)
    is_same_name = weight(sibling.unstated) < 1 and not sibling.clashes
    if is_same_name and own.clashes and not lost and own.unstated and sibling.shared:
        return any(clash.fact != "word" for clash in own.clashes)
    return is_same_name and weight(gained) - weight(lost) >= _CLEAR_GAIN


def _settles(fact: str, gained: frozenset[str]) -> bool:
    return any(mark.startswith((f"{fact}:", *_ALSO_SETTLED_BY.get(fact, ()))) for mark in gained)
