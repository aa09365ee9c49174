"""A channel's own catalogue supplies what its mapping rows lack."""

from functools import lru_cache
from typing import NamedTuple

from roommap.attributes import Attributes
from roommap.records import Mapping, place_of

_Key = tuple[str | None, ...]


class Listed(NamedTuple):
    mappings: list[Mapping]
    """With their blanks filled, and without the rows whose product the channel does not sell."""
    unmapped: list[Mapping]


def join_listings(
    mappings: list[Mapping], on_sale: list[Mapping], off_sale: list[Mapping]
) -> Listed:
    catalogue: dict[_Key, list[Mapping]] = {}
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
        for attributes in _filled(row, catalogue.get(_pair(row)) or catalogue.get(_product(row)))
    ]
    mapped = {_product(row) for row in mappings}
    return Listed(joined, [listing for listing in on_sale if _product(listing) not in mapped])


def _pair(row: Mapping) -> _Key:
    return row.channel, row.kind, row.code, row.partner or None


def _product(row: Mapping) -> _Key:
    return row.channel, row.kind, row.code, None


def _filled(row: Mapping, listings: list[Mapping] | None) -> list[Attributes]:
    """One for each way in which the catalogue describes the product."""
    merged = (_merge(row.attributes, listing.attributes) for listing in listings or ())
    return list(dict.fromkeys(merged)) or [row.attributes]


@lru_cache(maxsize=2**14)
def _merge(own: Attributes, listed: Attributes) -> Attributes:
    stated = {name: value for name, value in own.cells.items() if value.text}
    return Attributes(own.cells | listed.cells | stated)
