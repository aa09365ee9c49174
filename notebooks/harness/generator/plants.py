"""The ways to break a hotel's tables, and the decoys that only look like breaks.

Each plant changes products that it has claimed for itself, and records the rows that now count.
"""

from collections.abc import Callable, Iterable
from random import Random

from harness.generator import vocabulary as words
from harness.generator.hotel import AnyRow, ChannelRow, Hotel, MasterRow, Planted
from roommap.records import KINDS, BreakClass, Kind

Plant = Callable[[Hotel, Random], None]

ROOM_ATTRIBUTES = ("occupancy", "beds", "view")
TERMS = ("inclusions", "cancellation")
MOST_CHANNELS_BROKEN = 3


def room_differs(hotel: Hotel, rng: Random) -> None:
    rows = _some_rows(hotel, "room", rng)
    for row in rows:
        alter(row, rng.sample(ROOM_ATTRIBUTES, rng.choice((1, 1, 2))), rng)
    count(hotel, "product_mismatch", rows)


def unsellable_room_mapped(hotel: Hotel, rng: Random) -> None:
    count(hotel, "product_mismatch", _map_somewhere(hotel, _retire(hotel, "room"), rng))


def pms_room_differs(hotel: Hotel, rng: Random) -> None:
    _alter_pms(hotel, "room", rng.sample(ROOM_ATTRIBUTES, 2), "code_collision", rng)


def channel_tax_differs(hotel: Hotel, rng: Random) -> None:
    _alter_channels(hotel, "tax", "tax_treatment_drift", rng)


def pms_tax_differs(hotel: Hotel, rng: Random) -> None:
    _alter_pms(hotel, "rate", ["tax"], "tax_treatment_drift", rng)


def channel_terms_differ(hotel: Hotel, rng: Random) -> None:
    _alter_channels(hotel, rng.choice(TERMS), "inclusion_drift", rng)


def pms_terms_differ(hotel: Hotel, rng: Random) -> None:
    _alter_pms(hotel, "rate", [rng.choice(TERMS)], "inclusion_drift", rng)


def target_not_in_crs(hotel: Hotel, rng: Random) -> None:
    item = hotel.take_spare(rng.choice(KINDS))
    if rng.random() < 0.5:
        hotel.pms.append(item)
    count(hotel, "orphan_mapping", _map_somewhere(hotel, item, rng))


def target_not_in_pms(hotel: Hotel, rng: Random) -> None:
    item = hotel.claim(rng.choice(KINDS), rng)
    hotel.pms.remove(hotel.in_pms(item))
    count(hotel, "orphan_mapping", hotel.rows_to(item))


def unsellable_rate_mapped(hotel: Hotel, rng: Random) -> None:
    count(hotel, "orphan_mapping", _map_somewhere(hotel, _retire(hotel, "rate"), rng))


def mapped_twice(hotel: Hotel, rng: Random) -> None:
    _duplicate(hotel, rng.choice(KINDS), rng)


def not_mapped(hotel: Hotel, rng: Random) -> None:
    item = hotel.claim(rng.choice(KINDS), rng)
    for row in rng.sample(hotel.rows_to(item), rng.choice((1, 1, 2))):
        hotel.mappings.remove(row)
    count(hotel, "unmapped_product", [item])


def tax_and_terms_differ(hotel: Hotel, rng: Random) -> None:
    """One row in two classes."""
    rows = _alter_rows(_some_rows(hotel, "rate", rng), ["tax", rng.choice(TERMS)], rng)
    count(hotel, "tax_treatment_drift", rows)
    count(hotel, "inclusion_drift", rows)


def duplicate_differs(hotel: Hotel, rng: Random) -> None:
    """One row in two classes."""
    copy = _duplicate(hotel, "room", rng)
    alter(copy, [rng.choice(ROOM_ATTRIBUTES)], rng)
    count(hotel, "product_mismatch", [copy])


def retired_product(hotel: Hotel, rng: Random) -> None:
    """A decoy: an unsellable product needs no mapping."""
    _retire(hotel, rng.choice(KINDS))


def pms_name_differs(hotel: Hotel, rng: Random) -> None:
    """A decoy: names are never compared."""
    row = rng.choice([row for row in hotel.pms if row.kind == "room"])
    row.name = f"Heritage {row.name.split()[-1]}"


def dormant_channel(hotel: Hotel, rng: Random) -> None:
    """A decoy: differing rows on a channel that is not live."""
    channel = rng.choice([name for name in words.CHANNEL_PREFIXES if name not in hotel.channels])
    for item in rng.sample([item for item in hotel.crs if item.sellable], 2):
        alter(hotel.map(item, channel), [rng.choice(list(item.values))], rng)


def count(
    hotel: Hotel,
    break_class: BreakClass,
    rows: Iterable[MasterRow | ChannelRow],
    evidence: AnyRow | None = None,
) -> None:
    hotel.planted += [Planted(break_class, row, evidence) for row in rows]


def alter(row: MasterRow | ChannelRow, attributes: Iterable[str], rng: Random) -> None:
    for name in attributes:
        row.values[name] = rng.choice([v for v in words.VALUES[name] if v != row.values[name]])


def _alter_rows(rows: list[ChannelRow], attributes: list[str], rng: Random) -> list[ChannelRow]:
    for row in rows:
        alter(row, attributes, rng)
    return rows


def _alter_channels(hotel: Hotel, attribute: str, break_class: BreakClass, rng: Random) -> None:
    count(hotel, break_class, _alter_rows(_some_rows(hotel, "rate", rng), [attribute], rng))


def _alter_pms(
    hotel: Hotel, kind: Kind, attributes: list[str], break_class: BreakClass, rng: Random
) -> None:
    item = hotel.claim(kind, rng)
    alter(hotel.in_pms(item), attributes, rng)
    count(hotel, break_class, hotel.rows_to(item), evidence=hotel.in_pms(item))


def _some_channels(hotel: Hotel, rng: Random) -> list[str]:
    most = min(len(hotel.channels), MOST_CHANNELS_BROKEN)
    return rng.sample(hotel.channels, rng.randint(1, most))


def _some_rows(hotel: Hotel, kind: Kind, rng: Random) -> list[ChannelRow]:
    channels = _some_channels(hotel, rng)
    return [row for row in hotel.rows_to(hotel.claim(kind, rng)) if row.channel in channels]


def _map_somewhere(hotel: Hotel, item: MasterRow, rng: Random) -> list[ChannelRow]:
    return [hotel.map(item, channel) for channel in _some_channels(hotel, rng)]


def _retire(hotel: Hotel, kind: Kind) -> MasterRow:
    item = hotel.take_spare(kind)
    item.sellable = False
    return hotel.add(item)


def _duplicate(hotel: Hotel, kind: Kind, rng: Random) -> ChannelRow:
    item = hotel.claim(kind, rng)
    first = rng.choice(hotel.rows_to(item))
    copies = [hotel.map(item, first.channel, suffix) for suffix in "23"[: rng.choice((1, 1, 2))]]
    count(hotel, "duplicate_mapping", [first, *copies])
    return copies[0]
