"""Cells that mean more, or less, in the light of their row's name and the hotel's other rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from msgspec import structs

from roommap.attributes import TABLE, Attribute, Attributes, Comparison, Value
from roommap.attributes.beds import Beds, agree_but_for_sofas, has_sofa
from roommap.names.columns import OF_A_WHOLE_ROOM
from roommap.names.name import read_name
from roommap.records import Mapping, MappingSet, Master, Product

_Row = TypeVar("_Row", Mapping, Product)
_DENIED = "(left blank)"
_has_open_blank = attrgetter("attributes.has_open_blank")


def in_context(hotel: MappingSet) -> MappingSet:
    """The same set of exports, with its blanks settled and its names allowed for."""
    products = [row for held in (*hotel.crs.values(), *hotel.pms.values()) for row in held.values()]
    if any(map(_has_open_blank, products)) or any(map(_has_open_blank, hotel.mappings)):
        hotel = structs.replace(hotel, crs=_with_denials(hotel.crs), pms=_with_denials(hotel.pms))
        by_channel = defaultdict(list)
        for row in hotel.mappings:
            by_channel[row.channel].append(row)
        denied = {old: new for rows in by_channel.values() for old, new in _denials(rows)}
        hotel = _with_rows(hotel, denied, {})
    rows = _allowances(hotel, zip(hotel.mappings, hotel.comparisons, strict=True))
    in_pms = _allowances(hotel, hotel.pms_comparisons)
    return _with_rows(hotel, rows, in_pms) if rows or in_pms else hotel


def _with_denials(master: Master) -> Master:
    return {
        kind: {row.code: row for _, row in _denials(list(held.values()))}
        for kind, held in master.items()
    }


def _denials(rows: list[_Row]) -> Iterator[tuple[_Row, _Row]]:
    """Each row of one system, and the row with its blanks settled.

    A system that states a feature for some products, and never its absence, denies it by a blank.
    """
    filled = defaultdict(set)
    for attributes in {row.attributes for row in rows}:
        for name, value in attributes.cells.items():
            if value.meaning:
                filled[name].add(value)
    for row in rows:
        denied = tuple(
            name
            for name, blank in row.attributes.cells.items()
            if blank.denial
            and _is_denied(name, blank, filled[name])
            and not _is_named(row, name, blank)
        )
        yield row, structs.replace(row, attributes=_settled(row.attributes, denied))


def _is_denied(name: Attribute, blank: Value, others: set[Value]) -> bool:
    is_stated = any(TABLE[name].agree(blank.denial, other.meaning) is False for other in others)
    absence = Value("", blank.denial).stored
    return is_stated and all(other.stored != absence for other in others)


def _is_named(row: Mapping | Product, name: Attribute, blank: Value) -> bool:
    """Whether the row's own name states what its blank would deny."""
    claim = read_name(row.kind, row.name).facts.claims.get(name)
    if not claim or claim.basis == "assumed":
        return False
    return TABLE[name].agree(claim.meaning, blank.denial) is False


@lru_cache(maxsize=2**14)
def _settled(attributes: Attributes, denied: tuple[Attribute, ...]) -> Attributes:
    """A blank that denies nothing states nothing. Only the standard's six are counted as blank."""
    if not attributes.has_open_blank:
        return attributes
    return Attributes(
        {
            name: Value(_DENIED, value.denial, value.literal, value.denial)
            if name in denied
            else value
            for name, value in attributes.cells.items()
            if value.text or name in denied or TABLE[name].in_packets
        }
    )


def _allowances(hotel: MappingSet, compared: Iterable[tuple[_Row, Comparison]]) -> dict[_Row, _Row]:
    """The rooms whose difference from the master a name explains, each with that allowed for."""
    allowed = {}
    for row, comparison in compared:
        if comparison.differing and row.kind == "room":
            product = hotel.crs["room"][row.target if isinstance(row, Mapping) else row.code]
            if values := _explained(row, product, comparison.differing):
                allowed[row] = structs.replace(
                    row, attributes=Attributes(row.attributes.cells | values)
                )
    return allowed


def _explained(
    row: Mapping | Product, product: Product, differing: tuple[Attribute, ...]
) -> dict[Attribute, Value]:
    ours, theirs = row.attributes.cells, product.attributes.cells
    names = read_name("room", row.name).facts, read_name("room", product.name).facts
    guests = [cells["occupancy"].meaning for cells in (ours, theirs) if "occupancy" in cells]
    for_one = [each is not None and each.most == 1 for each in guests]
    # A PMS may sell the bed where the CRS holds the room. A channel may not sell the room as a bed.
    is_one_bed = any(for_one if isinstance(row, Product) else for_one[: "occupancy" in ours])
    is_by_the_bed = any(name.is_dormitory for name in names) and (
        is_one_bed or ("occupancy" not in differing and "one dormitory bed" in names[0].remarks)
    )
    if is_by_the_bed:
        of_the_room = OF_A_WHOLE_ROOM.intersection(differing)
        return {name: ours[name]._replace(stands_for=theirs[name].meaning) for name in of_the_room}
    if "beds" in differing:
        beds: tuple[Beds, Beds] = ours["beds"].meaning, theirs["beds"].meaning
        only_named = (
            "sofa bed" in name.remarks and not has_sofa(listed)
            for name, listed in zip(names, beds, strict=True)
        )
        if any(only_named) and agree_but_for_sofas(*beds):
            return {"beds": ours["beds"]._replace(stands_for=beds[1])}
    return {}


def _with_rows(
    hotel: MappingSet, rows: dict[Mapping, Mapping], in_pms: dict[Product, Product]
) -> MappingSet:
    return structs.replace(
        hotel,
        mappings=[rows.get(row, row) for row in hotel.mappings],
        unlisted={rows.get(row, row): why for row, why in hotel.unlisted.items()},
        listing_of={rows.get(row, row): listing for row, listing in hotel.listing_of.items()},
        pms={
            kind: {code: in_pms.get(row, row) for code, row in held.items()}
            for kind, held in hotel.pms.items()
        },
    )
