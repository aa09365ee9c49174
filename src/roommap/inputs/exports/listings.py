"""A channel's own catalogue supplies what its mapping rows lack."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from roommap.attributes import Attributes, compare
from roommap.records import Mapping, ReviewItem, place_of, source_of

_Key = tuple[str | None, ...]
_Catalogue = dict[_Key, list[Mapping]]


class Listed(NamedTuple):
    mappings: list[Mapping]
    """With their blanks filled, and without the rows whose product the channel does not sell."""
    unmapped: list[Mapping]
    review: list[ReviewItem]


def join_listings(
    mappings: list[Mapping], on_sale: list[Mapping], off_sale: list[Mapping]
) -> Listed:
    catalogue: _Catalogue = {}
    for listing in on_sale:
        for key in dict.fromkeys((_pair(listing), _product(listing))):
            catalogue.setdefault(key, []).append(listing)
    withdrawn = {_pair(listing) for listing in off_sale} - catalogue.keys()
    dropped = {
        place_of(row) for row in mappings if _pair(row) in withdrawn or _product(row) in withdrawn
    }
    joined = [
        row._replace(attributes=attributes)
        for row in mappings
        if place_of(row) not in dropped
        for attributes in _filled(row, _listings_of(row, catalogue))
    ]
    mapped = {_product(row) for row in mappings}
    unmapped = [listing for listing in on_sale if _product(listing) not in mapped]
    return Listed(joined, unmapped, list(_contradictions(joined, catalogue)))


def _contradictions(rows: list[Mapping], catalogue: _Catalogue) -> Iterator[ReviewItem]:
    """Only one of the two can be what guests see."""
    reported = set()
    for row in rows:
        listings = _listings_of(row, catalogue)
        differ = [compare(row.attributes, each.attributes).differing for each in listings]
        if differ and all(differ) and _product(row) not in reported:
            reported.add(_product(row))
            message = (
                f"{row.channel} {row.kind} {row.code} was compared as {row.attributes}, but its "
                f"listing at {source_of(listings[0])} says {listings[0].attributes}."
            )
            yield ReviewItem("LISTING_DIFFERS", source_of(row), message)


def _listings_of(row: Mapping, catalogue: _Catalogue) -> list[Mapping]:
    return catalogue.get(_pair(row)) or catalogue.get(_product(row), [])


def _pair(row: Mapping) -> _Key:
    return row.channel, row.kind, row.code, row.partner or None


def _product(row: Mapping) -> _Key:
    return row.channel, row.kind, row.code, None


def _filled(row: Mapping, listings: list[Mapping]) -> list[Attributes]:
    """One for each way in which the catalogue describes the product."""
    merged = (_merge(row.attributes, listing.attributes) for listing in listings)
    return list(dict.fromkeys(merged)) or [row.attributes]


@lru_cache(maxsize=2**14)
def _merge(own: Attributes, listed: Attributes) -> Attributes:
    stated = {name: value for name, value in own.cells.items() if value.text}
    return Attributes(own.cells | listed.cells | stated)
