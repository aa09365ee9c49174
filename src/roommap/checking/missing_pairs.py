"""A room-and-rate pair that one channel lacks, though it carries nearly every other."""

from collections import defaultdict
from collections.abc import Iterator

from roommap.names import Suspect
from roommap.records import KINDS, Mapping, MappingSet

_Pair = tuple[str, str]
_FEWEST_PAIRS = 6
_MOST_MISSING = 0.1


def missing_pairs(mapping_set: MappingSet) -> Iterator[Suspect]:
    pairs_on = pairs_by_channel(mapping_set)
    anywhere = {pair: rows for pairs in pairs_on.values() for pair, rows in pairs.items()}
    for channel, own in pairs_on.items():
        if len(own) == len(anywhere):
            continue
        rooms = {room: row for (room, _), row in own.items()}
        rates = {rate for _, rate in own}
        expected = [(room, rate) for room, rate in anywhere if room in rooms and rate in rates]
        missing = [pair for pair in expected if pair not in own]
        if len(expected) < _FEWEST_PAIRS or len(missing) > max(1, len(expected) * _MOST_MISSING):
            continue
        # A pair that points at no product may well be the missing one, and is a break already.
        astray = {room for room, rate in own if not _is_sold(mapping_set, channel, (room, rate))}
        for room, rate in missing:
            if room not in astray and _is_sold(mapping_set, channel, (room, rate)):
                yield _suspect(rooms[room], rate, anywhere[room, rate])


def pairs_by_channel(mapping_set: MappingSet) -> dict[str, dict[_Pair, Mapping]]:
    """By channel, each mapped (room code, rate code), with the pair's room row."""
    halves = [row for row in mapping_set.mappings if row.partner]
    rates = {(row.file, row.line, row.channel): row.target for row in halves if row.kind == "rate"}
    pairs_on: dict[str, dict[_Pair, Mapping]] = defaultdict(dict)
    for row in halves:
        if (
            row.kind == "room"
            and (rate := rates.get((row.file, row.line, row.channel))) is not None
        ):
            pairs_on[row.channel].setdefault((row.target, rate), row)
    return pairs_on


def _is_sold(mapping_set: MappingSet, channel: str, pair: _Pair) -> bool:
    return all(
        (product := mapping_set.crs.get(kind, {}).get(code))
        and product.sellable
        and (channel, kind, code) not in mapping_set.not_for_sale
        for kind, code in zip(KINDS, pair, strict=True)
    )


def _suspect(room: Mapping, rate: str, elsewhere: Mapping) -> Suspect:
    return Suspect(
        break_class="unmapped_product",
        reason="pair_missing",
        kind="room",
        channel=room.channel,
        code=room.code,
        target=room.target,
        rows=(),
        evidence=room,
        message=(
            f"{room.channel} carries room {room.target} and rate {rate}, and nearly every other "
            f"pair, but not these two together. {elsewhere.channel} has that pair."
        ),
        resembles=None,
        facts=(rate,),
        differing=(),
    )
