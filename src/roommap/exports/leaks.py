"""Finds costly mistakes that no break test catches, such as a staff rate on public sale."""

from collections.abc import Container, Iterable, Iterator

from msgspec import structs

from roommap import channels
from roommap.inputs.headings import heading_of
from roommap.inputs.patterns import Patterns
from roommap.records import Leak, Mapping, Master, Product

_DELIVER_ONLY_WHAT_IS_MAPPED = {"Expedia"}
"""Channels that are reported to send no booking for a derived rate with no mapping of its own."""


def private_rates(
    rows: Iterable[Mapping], master: Master, withheld: Container[tuple[str, str]]
) -> Iterator[Leak]:
    """`withheld` are the channels and codes that the config says are not for sale."""
    rates, on_sale = master.get("rate", {}), dict[tuple[str, str, str], list[Mapping]]()
    for row in (row for row in rows if row.kind == "rate" and row.target in rates):
        rate = rates[row.target]
        if (
            (rate.private or (row.channel, row.target) in withheld)
            and rate.sellable
            and _is_public(row.channel)
        ):
            on_sale.setdefault((row.channel, row.code, row.target), []).append(row)
    for first, *others in on_sale.values():
        message = (
            f"{first.channel} sells {_named(first)} to the public, and it is linked to "
            f"{_named(rates[first.target])}, which is not meant for public sale."
        )
        yield Leak("private_rate", "inclusion_drift", first, message, (first, *others))


def derived_rates(listings: Iterable[Mapping]) -> Iterator[Leak]:
    """Flag derived rates on channels that need them mapped. `listings` are the unmapped ones."""
    for row in {(each.channel, each.code): each for each in listings}.values():
        if channels.identity(row.channel) in _DELIVER_ONLY_WHAT_IS_MAPPED:
            message = (
                f"{row.channel} sells {_named(row)}, derived from {row.target}, with no mapping. "
                f"{row.channel} is reported to deliver no booking for a rate that is not mapped."
            )
            yield Leak(
                "derived_unmapped", "orphan_mapping", structs.replace(row, target=""), message
            )


def rooms_of_the_pms_alone(
    crs: Master, pms: Master, rows: Iterable[Mapping], unsold: Patterns
) -> Iterator[Leak]:
    """Flag rooms that the PMS sells and the CRS lacks, except meeting rooms and the like."""
    sold, held = crs.get("room"), pms.get("room", {})
    if not sold or held.keys() <= sold.keys():
        return
    claimed = {room.pms_code for room in sold.values()} | {row.target for row in rows}
    is_described = any(map(_sleeps_guests, held.values()))
    for code, room in held.items():
        is_for_sale = (
            room.sellable and room.distributed and not room.pseudo and not unsold.match(code)
        )
        is_known = code in sold or code in claimed
        if is_for_sale and not is_known and (_sleeps_guests(room) or not is_described):
            message = f"Only the PMS holds the room {_named(room)}, so no channel can sell it."
            yield Leak("pms_only", "unmapped_product", room, message)


def _sleeps_guests(room: Product) -> bool:
    stated = (room.attributes.cells.get(name) for name in ("occupancy", "beds"))
    return all(value.meaning and value.text != "0" for value in stated if value) and any(
        name in room.attributes.cells for name in ("occupancy", "beds")
    )


def _is_public(channel: str) -> bool:
    known = channels.named_in(channel)
    return (
        known.type == "ota"
        if known
        else channel.casefold().startswith("ota") or heading_of(channel).has("distributed")
    )


def _named(row: Mapping | Product) -> str:
    return f'"{row.name}" ({row.code})' if row.name and row.name != row.code else row.code
