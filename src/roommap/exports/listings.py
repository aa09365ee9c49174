"""Joins a channel's catalogue to its mappings, to fill their blanks and find what is off sale."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import structs

from roommap.attributes import Attributes, compare
from roommap.records import Mapping, ReviewItem, Unlisted, source_of

_Key = tuple[str, str, str | None, str | None]
"""Channel, kind, code and partner."""


class Listed(NamedTuple):
    mappings: list[Mapping]
    """The mappings, with their blanks filled from the catalogue."""
    unlisted: dict[Mapping, Unlisted]
    listing_of: dict[Mapping, Mapping]
    unmapped: list[Mapping]
    """The listings on sale that no row mentions."""
    derived: list[Mapping]
    """The listed rates that need no mapping as a rule, since their parent has one."""
    review: list[ReviewItem]


class _Catalogue:
    """Listings by product, and by pair."""

    def __init__(self, listings: list[Mapping]) -> None:
        self._by_key: dict[_Key, list[Mapping]] = defaultdict(list)
        for listing in listings:
            for key in dict.fromkeys((_pair(listing), _product(listing))):
                self._by_key[key].append(listing)

    def pair(self, row: Mapping) -> list[Mapping]:
        return self._by_key.get(_pair(row), [])

    def product(self, row: Mapping) -> list[Mapping]:
        return self._by_key.get(_product(row), [])

    def nearest(self, row: Mapping) -> list[Mapping]:
        return self.pair(row) or self.product(row)

    def has_room(self, rate: Mapping) -> bool:
        return _room_of(rate) in self._by_key

    @cached_property
    def channels_with_rates_by_room(self) -> set[str]:
        """The channels on which each rate id belongs to just one of several rooms."""
        pairs = [key for key in self._by_key if key[1] == "rate" and key[3]]
        rooms_of_rate = Counter((channel, rate) for channel, _, rate, _ in pairs)
        rooms = Counter(channel for channel, _ in {(key[0], key[3]) for key in pairs})
        shared = {channel for (channel, _), count in rooms_of_rate.items() if count > 1}
        return {channel for channel, count in rooms.items() if count > 1} - shared


def join_listings(
    mappings: list[Mapping],
    switched_off: list[Mapping],
    on_sale: list[Mapping],
    off_sale: list[Mapping],
) -> Listed:
    selling, closed = _Catalogue(on_sale), _Catalogue(off_sale)
    listed_kinds = {(row.channel, row.kind) for row in (*on_sale, *off_sale)}
    joined, unlisted, listing_of = [], {}, {}
    for row in mappings:
        fault = _fault(row, selling, closed) if (row.channel, row.kind) in listed_kinds else None
        if fault and not row.target:  # neither on sale nor mapped
            continue
        if fault and row.kind == "rate" and _goes_with_its_room(row, selling, closed):
            fault = None
        listings = selling.nearest(row)
        listing = fault.listing if fault else next(iter(listings), None)
        for filled in _filled(row, listings):
            joined.append(filled)
            if listing:
                listing_of[filled] = listing
            if fault:
                unlisted[filled] = fault
    mapped = {_product(row) for row in mappings}
    fed = _with_derived_rates(mapped, on_sale)
    # A pair whose own mapping is switched off counts as unmapped, even if its room and its rate are
    # each mapped in other pairs.
    unfed = {_pair(row) for row in switched_off if row.kind == "rate" and row.partner}
    unfed -= {_pair(row) for row in mappings}
    unmapped = [
        structs.replace(each, target="")
        for each in on_sale
        if _product(each) not in fed or (_pair(each) in unfed and _room_of(each) in mapped)
    ]
    derived = [each for each in on_sale if _product(each) in fed and _product(each) not in mapped]
    review = list(_contradictions(joined, selling))
    return Listed(joined, unlisted, listing_of, unmapped, derived, review)


def _fault(row: Mapping, selling: _Catalogue, closed: _Catalogue) -> Unlisted | None:
    """Why the catalogue does not sell this row, or None if it does.

    A missing room-and-rate pair is reported on the rate, unless the room itself is off sale.
    """
    if not (listings := selling.product(row)):
        off = closed.nearest(row)
        return Unlisted("inactive_on_channel", off[0]) if off else Unlisted("not_listed")
    is_listed_in_pairs = all(listing.partner for listing in listings)
    if row.kind == "room" or not row.partner or not is_listed_in_pairs or selling.pair(row):
        return None
    if not selling.has_room(row):
        return None
    if off := closed.pair(row):
        return Unlisted("inactive_on_channel", off[0], as_pair=True)
    return Unlisted("not_listed", as_pair=True)


def _goes_with_its_room(rate: Mapping, selling: _Catalogue, closed: _Catalogue) -> bool:
    """Whether a rate is off sale only because its room is. Then only the room is a break."""
    if not rate.partner or selling.has_room(rate):
        return False
    return bool(closed.pair(rate)) or rate.channel in selling.channels_with_rates_by_room


def _with_derived_rates(mapped: set[_Key], listings: list[Mapping]) -> set[_Key]:
    """A rate that the channel derives from a mapped one, at any remove, needs no mapping."""
    children = defaultdict(list)
    for rate in (each for each in listings if each.kind == "rate" and each.target):
        children[_product(structs.replace(rate, code=rate.target))].append(_product(rate))
    parents = list(mapped)
    for parent in parents:  # which grows as it is walked
        parents += children.pop(parent, ())
    return set(parents)


def _contradictions(rows: list[Mapping], selling: _Catalogue) -> Iterator[ReviewItem]:
    """Report each mapping whose attributes contradict the channel's own catalogue."""
    reported = set()
    for row in rows:
        listings = selling.nearest(row)
        differ = [compare(row.attributes, each.attributes).differing for each in listings]
        if differ and all(differ) and _product(row) not in reported:
            reported.add(_product(row))
            message = (
                f"{row.channel} {row.kind} {row.code} was compared as {row.attributes}, but its "
                f"listing at {source_of(listings[0])} says {listings[0].attributes}. "
                f"They differ in {' and '.join(differ[0]).replace('_', ' ')}."
            )
            yield ReviewItem("LISTING_DIFFERS", source_of(row), message)


def _id(code: str) -> str:
    """A spreadsheet or a data frame may write 04821 as 4821, or as 4821.0."""
    return code.removesuffix(".0").lstrip("0") or code


def _pair(row: Mapping) -> _Key:
    return row.channel, row.kind, _id(row.code), _id(row.partner or "") or None


def _product(row: Mapping) -> _Key:
    return row.channel, row.kind, _id(row.code), None


def _room_of(rate: Mapping) -> _Key:
    return rate.channel, "room", _id(rate.partner or ""), None


def _filled(row: Mapping, listings: list[Mapping]) -> list[Mapping]:
    """The row with the catalogue's name, and its blanks filled from the catalogue.

    If the catalogue describes the product in several ways, there is a copy for each.
    """
    name = next((listing.name for listing in listings if listing.name), row.name)
    merged = dict.fromkeys(_merge(row.attributes, listing.attributes) for listing in listings)
    return [structs.replace(row, attributes=each, name=name) for each in merged] or [row]


@lru_cache(maxsize=2**14)
def _merge(own: Attributes, listed: Attributes) -> Attributes:
    stated = {name: value for name, value in own.cells.items() if value.text}
    return Attributes(own.cells | listed.cells | stated)
