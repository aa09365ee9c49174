"""Matches one channel's names to the master's products, to find those that belong elsewhere."""

from collections import defaultdict
from functools import cached_property

from roommap.attributes import Attribute, Attributes, compare
from roommap.names.claims import Conflict
from roommap.names.fit import Fit
from roommap.names.habits import habits_of
from roommap.names.listings import Listing
from roommap.names.name import WORD_PREFIX, read_name
from roommap.names.siblings import Siblings
from roommap.records import Mapping

_DEFAULT_GRADE = {"grade:standard", "grade:tier standard"}


class Assignment:
    """Finds swapped and misplaced names among one hotel's rooms, or among its rates.

    A `Listing` is built only when a name needs the full comparison.
    """

    def __init__(self, siblings: Siblings, rows_to: dict[str, list[Mapping]]) -> None:
        self.siblings = siblings
        self._rows_to = rows_to
        self._listings: dict[tuple[str, str], dict[tuple[str, str, Attributes], Listing]] = {}
        self._habits: dict[str, list[Attribute]] = {}

    @property
    def _listings_so_far(self) -> list[Listing]:
        return [listing for alike in self._listings.values() for listing in alike.values()]

    def _listings_on(self, channel: str, target: str) -> list[Listing]:
        if (channel, target) not in self._listings:
            alike = self._listings[channel, target] = {}
            for row in self._rows_to.get(target, ()):
                if row.channel == channel and row.name.strip():
                    if listing := alike.get((row.code, row.name, row.attributes)):
                        listing.rows.append(row)
                    else:
                        alike[row.code, row.name, row.attributes] = self._listing(row)
        return list(self._listings[channel, target].values())

    def _listing(self, row: Mapping) -> Listing:
        product, name = self.siblings.products[row.target], read_name(row.kind, row.name)
        fit = self.siblings.fit(name, row.target, row.attributes)
        for fact in self._habits_of(row.channel) if fit.unmet or fit.own_clashes else ():
            name = name._replace(facts=name.facts.unworded(without=fact))
            fit = self.siblings.fit(name, row.target, row.attributes)
        is_break = bool(compare(row.attributes, product.attributes).differing)
        return Listing([row], product, name, fit, is_break)

    def _habits_of(self, channel: str) -> list[Attribute]:
        if channel not in self._habits:
            self._habits[channel] = habits_of(self._rows_of[channel], self.siblings.names)
        return self._habits[channel]

    @cached_property
    def _rows_of(self) -> dict[str, list[Mapping]]:
        """By channel, the rows that have a target."""
        rows_of = defaultdict(list)
        for code in self.siblings.products:
            for row in self._rows_to.get(code, ()):
                rows_of[row.channel].append(row)
        return rows_of

    def settled(self, rows: list[Mapping]) -> list[Listing]:
        """The listings of these rows, each with the product that it fits better and any swap.

        Other listings that the search for a swap had to look at are returned too.
        """
        for row in rows:
            if row.target in self.siblings.products:
                self._listings_on(row.channel, row.target)
        for listing in self._listings_so_far:
            if listing.partner or (listing.is_break and not listing.is_suspect):
                continue
            fits = self.siblings.better(listing.name, listing.product.code, listing.fit)
            ranked = sorted(fits, key=lambda code: -fits[code].score)
            if not self._pair_if_swapped(listing, ranked):
                moves = (code for code in ranked if self._belongs_on(listing, code, fits[code]))
                listing.better = next(moves, None)
        return self._listings_so_far

    def _pair_if_swapped(self, listing: Listing, better: list[str]) -> bool:
        """Look for a listing that has traded targets with this one, and make the two partners."""
        target = listing.product.code
        if listing.is_suspect and not better:
            better = list(filter(None, [self.siblings.closest(listing.name, target)]))
        for code in better:
            for other in self._listings_on(listing.rows[0].channel, code):
                crossed = self.siblings.fit(other.name, target)
                is_free = not other.partner and not other.is_break
                gains = crossed.shared and crossed.score > other.fit.score
                if is_free and gains and crossed.worst < Conflict.FIRM:
                    listing.partner, listing.better = other, code
                    other.partner, other.better = listing, target
                    return True
        return False

    def _belongs_on(self, listing: Listing, code: str, fit: Fit) -> bool:
        """Whether the listing belongs on the product `code`, which its name fits better.

        Weak evidence is not enough if the channel already has a well-fitting name on that product.
        """
        row, own = listing.rows[0], listing.fit
        gained = fit.shared - own.shared
        by_word = any(mark.startswith(WORD_PREFIX) for mark in gained)
        is_clashing = any(clash.fact != "word" or by_word for clash in own.clashes)
        if listing.is_suspect or (is_clashing and not gained <= _DEFAULT_GRADE):
            return True
        is_taken = any(
            other.fit.score >= fit.score for other in self._listings_on(row.channel, code)
        )
        if gained <= _DEFAULT_GRADE:
            is_unsure = listing.name.has_default_grade or "grade:tier standard" in own.shared
            return not (is_taken or (is_unsure and fit.unstated))
        is_its_very_name = fit.shared == listing.name.marks
        return not is_taken or (is_its_very_name and bool(own.shared) and not own.unstated)
