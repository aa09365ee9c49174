"""A mistake in the hotel's own words: what disagrees, and in which system to look."""

import re
from collections.abc import Iterable

from roommap.answers import name_of, words_of
from roommap.checking.break_list import Break
from roommap.checking.mistakes import Hotel, Mistake
from roommap.checking.review_list import ReviewEntry
from roommap.inputs.fields import without_hint
from roommap.records import UNNAMED_PROPERTY, Kind

"""The code of a hotel whose files name none. Ids keep it, and people read "your hotel"."""

_MOST_NAMED = 6
_EITHER_SIDE = ("attribute", "name", "other_column", "unsellable")
"""The reasons for which either the channel or the master may be the one that is wrong."""
_CHANNEL_OWNS = ("not_listed", "inactive_on_channel", "stale_listing")
"""The reasons for which the channel's own listing is the place to look."""


def hotel_name(property_code: str) -> str:
    return "your hotel" if property_code == UNNAMED_PROPERTY else property_code


def message_of(entry: ReviewEntry) -> str:
    if entry.property_code != UNNAMED_PROPERTY or entry.code.startswith("NOTE_"):
        return entry.message
    message = re.sub(rf"\b([Pp]roperty )?{UNNAMED_PROPERTY}\b", "your hotel", entry.message)
    return message[:1].upper() + message[1:]


def question_in(entry: ReviewEntry) -> str:
    """Without the line of config that would answer it."""
    return without_hint(message_of(entry))


def listed(names: Iterable[str]) -> str:
    """Such as "A, B and C", each once."""
    *others, last = names = list(dict.fromkeys(names))
    if len(names) > _MOST_NAMED:
        others, last = names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"
    return f"{', '.join(others)} and {last}" if others else last


def summary_of(mistake: Mistake, hotel: Hotel | None) -> str:
    lead = mistake.leads[0]
    if isinstance(lead, ReviewEntry):
        return question_in(lead) if lead.question else message_of(lead)
    assert hotel is not None
    leads = [each for each in mistake.leads if isinstance(each, Break)]
    if any(each.code == "NOTE_WITHDRAWAL" for each in mistake.follow_ons):
        return f"{lead.summary} A note says that only the export is wrong."
    if lead.reason == "pms_differs":
        return _between_masters(leads, hotel)
    if lead.reason == "shared_target" and len(leads) > 1:
        listings = listed(_listing(each, hotel) for each in leads)
        product = _product(hotel, lead.kind, lead.target)
        return f"{lead.channel} has {len(leads)} {lead.kind}s linked to {product}: {listings}."
    if lead.reason == "two_targets" and len(leads) > 1:
        products = listed(_product(hotel, each.kind, each.target) for each in leads)
        return f"{lead.channel} sells {_listing(lead, hotel)}, and it is linked to {products}."
    if lead.reason == "no_mapping":
        return _unmapped(lead, hotel)
    others = [each.channel for each in leads if each.channel not in ("", lead.channel)]
    if lead.reason == "attribute" and others and not mistake.is_mislinked:
        return _against_the_master(leads, hotel)
    sentence = _linked_wrongly(leads, hotel) if mistake.is_mislinked else lead.summary
    others += [
        _listing(each, hotel)
        for each in leads
        if (each.channel, each.target) == (lead.channel, lead.target) and each.code != lead.code
    ]
    return f"{sentence} The same goes for {listed(others)}." if others else sentence


def systems_of(mistake: Mistake, hotel: Hotel | None) -> tuple[str, ...]:
    """The systems in which to look. This does not say whose fault it is, or who must act."""
    lead = mistake.leads[0]
    if hotel is None or isinstance(lead, ReviewEntry):
        return ()
    master = hotel.mapping_set.master_name
    channels = [name for each in mistake.leads if isinstance(each, Break) for name in each.channels]
    if lead.reason in ("pms_differs", "pms_name", "pms_only", "inactive_in_pms"):
        return "CRS", "PMS"
    is_shared = len(set(channels)) > 1 and not mistake.is_mislinked
    if is_shared and lead.reason in ("missing_from_crs", "missing_from_pms", "unsellable"):
        return ("PMS" if lead.reason == "missing_from_pms" else master,)
    if lead.reason in _CHANNEL_OWNS:
        return (listed(channels),)
    if not channels:
        return (master,)
    mapping = f"mapping for {listed(channels)}"
    if mistake.is_mislinked or lead.reason not in _EITHER_SIDE:
        return (mapping, "PMS") if lead.reason == "missing_from_pms" else (mapping,)
    return (master, listed(channels)) if is_shared else (channels[0], master)


def _linked_wrongly(leads: list[Break], hotel: Hotel) -> str:
    lead, kind = leads[0], leads[0].kind
    listing, target = _listing(lead, hotel), _product(hotel, kind, lead.target)
    fits = _product(hotel, kind, lead.resembles or "")
    for other in leads:
        if (other.channel, other.target) == (lead.channel, lead.resembles):
            return (
                f"On {lead.channel}, {listing} is linked to {target}, and {_listing(other, hotel)} "
                f"to {fits}. Each fits the other's {kind}, so they seem swapped."
            )
    master = hotel.mapping_set.master_name
    linked = {
        "no_target": "nothing",
        "unsellable": f"{target}, which the {master} does not sell",
        "missing_from_crs": f"{target}, which the CRS does not hold",
        "missing_from_pms": f"{target}, which the PMS does not hold",
        "inactive_in_pms": f"{target}, which is inactive in the PMS",
        **dict.fromkeys(("attribute", "name", "swap"), target),
    }
    if lead.reason not in linked:
        return lead.summary
    rows = hotel.mapping_set.rows_to[kind].get(lead.resembles or "", ())
    lacks = "" if any(r.channel == lead.channel for r in rows) else f", which {lead.channel} lacks"
    return (
        f"{lead.channel} sells {listing}, but it is linked to {linked[lead.reason]}. "
        f"It fits {fits}{lacks}."
    )


def _against_the_master(leads: list[Break], hotel: Hotel) -> str:
    lead, master = leads[0], hotel.mapping_set.master_name
    rows = [hotel.rows[each.id][0] for each in leads if each.reason == "attribute"]
    if lead.differing == ["tax"] and lead.channel in hotel.mapping_set.tax_basis:
        return " ".join(each.summary for each in leads)
    theirs = words_of(rows[:1], lead.differing)
    ours = words_of([hotel.product(lead.kind, lead.target)], lead.differing)
    product = _product(hotel, lead.kind, lead.target)
    channels = listed(each.channel for each in leads)
    return f"{product} has {ours} in the {master}, but {channels} show {theirs}."


def _between_masters(leads: list[Break], hotel: Hotel) -> str:
    kind, code = leads[0].kind, leads[0].target
    differences = [each for each in leads if each.reason == "pms_differs"]
    differing = list(dict.fromkeys(name for each in differences for name in each.differing))
    crs = words_of([hotel.product(kind, code)], differing)
    pms = words_of([hotel.mapping_set.pms[kind][code]], differing)
    channels = listed(each.channel for each in differences)
    product = _product(hotel, kind, code)
    return f"{product} has {crs} in the CRS, but {pms} in the PMS. It is sold on {channels}."


def _unmapped(gap: Break, hotel: Hotel) -> str:
    product = f"{gap.kind} {_product(hotel, gap.kind, gap.target)}"
    master = hotel.mapping_set.master_name
    if len(gap.channels) == len(hotel.mapping_set.live_channels) > 1:
        return f"The {master} sells {product}, but no channel carries it."
    return f"The {master} sells {product}, but it is not on {listed(gap.channels)}."


def _listing(found: Break, hotel: Hotel) -> str:
    name = name_of(*hotel.rows[found.id]).strip()
    return f"{name} ({found.code})" if name else f"{found.kind} {found.code}"


def _product(hotel: Hotel, kind: Kind, code: str) -> str:
    in_pms = hotel.mapping_set.pms.get(kind, {}).get(code)
    return code + name_of(hotel.product(kind, code), in_pms)
