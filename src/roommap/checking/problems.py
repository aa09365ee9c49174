"""Problems: one line for each mistake, with what was decided about it, in the order of harm."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

import msgspec

from roommap.attributes import compare
from roommap.checking import wording
from roommap.checking.break_list import Break, Closure, History
from roommap.checking.decisions import Decisions, Ruling
from roommap.checking.mistakes import Hotel, Item, Mistake
from roommap.checking.named_notes import NamedNote, ProductKey
from roommap.checking.review_list import ReviewEntry
from roommap.checking.waivers import WaiverUse
from roommap.records import Kind, source_of

Harm = Literal["access", "wrong_room", "wrong_terms", "not_on_sale", "housekeeping", "question"]
HARMS: tuple[Harm, ...] = get_args(Harm)
"""The worst first. A `question` is whatever the check needs a person to read or answer."""

_HARM_OF_KIND: dict[Kind, Harm] = {"room": "wrong_room", "rate": "wrong_terms"}
_HARM_OF_CLASS: dict[str, Harm] = {
    "product_mismatch": "wrong_room",
    "code_collision": "wrong_room",
    "tax_treatment_drift": "wrong_terms",
    "inclusion_drift": "wrong_terms",
    "orphan_mapping": "not_on_sale",
    "unmapped_product": "not_on_sale",
}
_HARM_OF_REASON: dict[str, Harm] = {
    "private_rate": "wrong_terms",
    "shared_id": "wrong_room",
    **dict.fromkeys(("channel_dark", "derived_unmapped", "pms_only"), "not_on_sale"),
    "other_column": "housekeeping",
}
_ACCESS = "accessible"


class Problem(msgspec.Struct, gc=False):
    id: str
    property_code: str
    state: Literal["open", "decided"]
    summary: str
    harm: Harm
    is_sure: bool
    """False where only a name or a note says so, and nobody has confirmed it."""
    items: tuple[str, ...]
    """The ids of the findings, suspects and review items that it explains, the wrong ones first."""
    follow_ons: tuple[str, ...] = ()
    """The items that are only consequences, and would go if the others were mended."""
    properties: tuple[str, ...] = ()
    channels: tuple[str, ...] = ()
    look_in: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    decision: str | None = None
    """A verdict, or a question's answer."""
    until: str = ""
    waiver: str = ""
    lapse: str = ""
    """Why an earlier decision no longer holds."""
    question: str = ""
    choices: tuple[str, ...] = ()
    history: History | None = None
    closure: Closure | None = None
    """Why an earlier problem is no longer found."""
    first_seen: str = ""
    comment: str = ""
    added: dict[str, str] = {}


def by_harm(problems: Iterable[Problem]) -> list[Problem]:
    """Open before decided, then the worst, then the sure, then those that explain the most."""
    place = {harm: at for at, harm in enumerate(HARMS)}
    return sorted(
        problems, key=lambda p: (p.state != "open", place[p.harm], not p.is_sure, -len(p.items))
    )


def problems_of(
    mistakes: list[Mistake], hotel: Hotel | None, decisions: Decisions, uses: list[WaiverUse]
) -> list[Problem]:
    """Apply the decisions to the items, and tell each item its problem.

    `hotel` is None for the review items that belong to no one property.
    """
    live = hotel.mapping_set.live_channels if hotel else ()
    rulings: dict[str, Ruling] = {}
    parts: list[Mistake] = []
    for mistake in mistakes:
        names = _names_of(mistake) if decisions.waivers.listed else ()
        ruled = decisions.apply(mistake, names, live, uses)
        rulings |= ruled
        parts += _open_and_decided(mistake) if ruled else [mistake]
    _assign_ids(parts)
    return [_problem(part, hotel, rulings, decisions) for part in parts]


def _is_decided(item: Item) -> bool:
    return item.state != "open" and bool(item.decision)


def _open_and_decided(mistake: Mistake) -> list[Mistake]:
    """Split a mistake into its open and its decided items, so that none is decided twice."""
    decided = {item.id for item in mistake.items if _is_decided(item)}
    undecided = {item.id for item in mistake.items} - decided
    return [mistake.part(ids) for ids in (undecided, decided) if ids]


def _names_of(mistake: Mistake) -> set[str]:
    return {_id_from(mistake.leads[0].id), *(item.problem for item in mistake.items)} - {""}


def _assign_ids(mistakes: list[Mistake]) -> None:
    """A problem keeps the id that its items had last time, even when its first item is mended."""
    taken: set[str] = set()
    earlier = [[item.problem for item in mistake.items if item.problem] for mistake in mistakes]
    for mistake, had in sorted(zip(mistakes, earlier, strict=True), key=lambda pair: not pair[1]):
        id_ = next((each for each in had if each not in taken), "") or _id_from(mistake.leads[0].id)
        while id_ in taken:
            id_ = _id_from(id_)
        taken.add(id_)
        for item in mistake.items:
            item.problem = id_


def _id_from(text: str) -> str:
    return "P-" + hashlib.sha256(text.encode()).hexdigest()[:12]


def _problem(
    mistake: Mistake, hotel: Hotel | None, rulings: dict[str, Ruling], decisions: Decisions
) -> Problem:
    lead, items = mistake.leads[0], mistake.items
    breaks = [each for each in mistake.leads if isinstance(each, Break)]
    note = _note_behind(lead, hotel)
    problem = Problem(
        id=lead.problem,
        property_code=lead.property_code,
        state="decided" if _is_decided(lead) else "open",
        summary=wording.summary_of(mistake, hotel),
        harm=min(_harms(mistake, hotel, note), key=HARMS.index),
        is_sure=any(map(_is_sure, mistake.leads)),
        items=tuple([item.id for item in items]),
        follow_ons=tuple([item.id for item in mistake.follow_ons]),
        properties=lead.properties if isinstance(lead, ReviewEntry) else (lead.property_code,),
        channels=tuple(dict.fromkeys([name for each in breaks for name in each.channels])),
        look_in=wording.systems_of(mistake, hotel),
        decision=lead.decision or None,
        first_seen=min([item.first_seen for item in items]),
    )
    if isinstance(lead, ReviewEntry):
        problem.question, problem.choices = lead.question, lead.choices
        problem.channels = tuple(sorted(note.channels)) if note else ()
    if hotel and hotel.notes:
        products = products_of(mistake, hotel)
        beside = (
            n for n in hotel.notes if n is not note and n.is_about(products, problem.channels)
        )
        problem.notes = tuple(map(str, beside))
    if (ruling := rulings.get(lead.id)) and not ruling.lapse:
        problem.until, problem.waiver = ruling.decision.until, str(ruling.waiver or "")
    if problem.state == "open" and (rulings or decisions.earlier):
        lapses = [_reopen(item, rulings.get(item.id), decisions.before(item)) for item in items]
        problem.lapse = next(filter(None, lapses), "")
    problem.history = _history_of(items)
    return problem


def products_of(mistake: Mistake, hotel: Hotel) -> set[ProductKey]:
    if note := _note_behind(mistake.leads[0], hotel):
        return set(note.products)
    breaks = (each for each in mistake.leads if isinstance(each, Break))
    return {(each.kind, code) for each in breaks for code in (each.target, each.resembles) if code}


def _note_behind(item: Item, hotel: Hotel | None) -> NamedNote | None:
    if hotel and isinstance(item, ReviewEntry) and item.code.startswith("NOTE_"):
        return next((each for each in hotel.notes if source_of(each.note) == item.source), None)
    return None


def _is_sure(item: Item) -> bool:
    if item.decision == "confirmed":
        return True
    if isinstance(item, ReviewEntry):
        return False
    return not (item.is_suspect or item.state == "withdrawn" or item.reason == "stale_listing")


def _harms(mistake: Mistake, hotel: Hotel | None, note: NamedNote | None) -> Iterator[Harm]:
    for lead in mistake.leads:
        if isinstance(lead, ReviewEntry):
            is_work = lead.code == "NOTE_CONCERN" or lead.decision == "confirmed"
            kinds = [kind for kind, _ in note.products] if note and is_work else []
            yield from map(_HARM_OF_KIND.__getitem__, kinds)
            yield "housekeeping" if lead.decision == "confirmed" else "question"
        elif _ACCESS in lead.differing or (hotel and _fits_other_access(lead, hotel)):
            yield "access"
        elif lead.reason in _HARM_OF_REASON:
            yield _HARM_OF_REASON[lead.reason]
        elif lead.reason in ("unsellable", "two_targets"):  # a guest may get the wrong product
            yield _HARM_OF_KIND[lead.kind]
        else:
            yield _HARM_OF_CLASS.get(lead.break_class, "housekeeping")


def _fits_other_access(found: Break, hotel: Hotel) -> bool:
    fits = hotel.product(found.kind, found.resembles) if found.resembles else None
    linked = hotel.product(found.kind, found.target) if fits else None
    return bool(
        fits and linked and _ACCESS in compare(fits.attributes, linked.attributes).differing
    )


def _reopen(item: Item, ruling: Ruling | None, before: Item | None) -> str:
    """Mark an open item that was closed last time, and say why it no longer is."""
    if before and before.state != "open" and item.state == "open":
        item.history = "reopened"
    if isinstance(before, Break) and isinstance(item, Break):
        if before.note and before.reason == "attribute" and not item.note:
            return "The note that withdrew it has gone."
        if before.state == "waived" and before.waiver and not ruling:
            return "Its waiver has expired, or was taken away."
    return ruling.lapse if ruling else ""


def _history_of(items: list[Item]) -> History | None:
    histories = {item.history for item in items}
    if len(histories) == 1:
        return histories.pop()
    return "reopened" if "reopened" in histories else "changed"
