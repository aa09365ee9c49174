"""Which findings, suspects and review items come from one mistake.

A king room that is linked to the twin's code differs in its beds, makes two duplicates, and
leaves the king unmapped. The wrong row leads, and the rest follow from it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from roommap.attributes import compare
from roommap.attributes.words import fold
from roommap.checking.break_list import Break
from roommap.checking.named_notes import NamedNote
from roommap.checking.review_list import ReviewEntry
from roommap.records import Kind, Mapping, MappingSet, Product

Item = Break | ReviewEntry

_DIFFERS = ("attribute", "name", "swap")
"""The reasons that say: this listing is not like the product that it is linked to."""
_LEADS_NOWHERE = (
    *("no_target", "unsellable", "missing_from_crs", "missing_from_pms", "inactive_in_pms"),
)
_BETWEEN_MASTERS = ("pms_differs", "pms_name")
_ABOUT_A_ROW = ("CODE_TWO_TARGETS", "CODE_AMBIGUOUS", "LISTING_DIFFERS")
_MOST_CANDIDATES = 50
"""With more candidate products than this, one could fit a row by chance, so none is tried."""


class Hotel(NamedTuple):
    """One property's mapping set, with the rows behind each finding and its notes."""

    mapping_set: MappingSet
    rows: dict[str, list[Mapping] | tuple[Mapping, ...]]
    """By the id of each finding and suspect."""
    notes: list[NamedNote]

    def product(self, kind: Kind, code: str) -> Product | None:
        return self.mapping_set.crs.get(kind, {}).get(code)


@dataclass
class Mistake:
    leads: list[Item] = field(default_factory=list)
    """What is wrong."""
    follow_ons: list[Item] = field(default_factory=list)
    """What would go by itself if the leads were mended."""
    is_mislinked: bool = False
    """Each lead's row fits the product that it `resembles`, and not the one it is linked to."""

    @property
    def items(self) -> list[Item]:
        return self.leads + self.follow_ons

    def part(self, ids: set[str]) -> "Mistake":
        """This mistake cut down to `ids`. If no lead is left, the follow-ons become the leads."""
        leads = [item for item in self.leads if item.id in ids]
        follow_ons = [item for item in self.follow_ons if item.id in ids]
        return Mistake(leads, follow_ons, self.is_mislinked) if leads else Mistake(follow_ons)


_Link = tuple[str, Kind, str, str]
_link: Callable[[Break], _Link] = attrgetter("channel", "kind", "code", "target")


def mistakes_of(hotel: Hotel, breaks: list[Break], review: list[ReviewEntry]) -> list[Mistake]:
    """Group the items, each into exactly one mistake.

    Also sets `resembles` on each break whose row fits another product than the one it is linked to.
    """
    by_reason: dict[str, list[Break]] = defaultdict(list)
    for found in breaks:
        by_reason[found.reason].append(found)
    fits = _products_that_fit(hotel, by_reason)
    for found in by_reason["attribute"]:
        found.resembles = None  # matching another product's columns proves little
    for found in _having(by_reason, *_DIFFERS, *_LEADS_NOWHERE) if fits else ():
        found.resembles = fits.get(_link(found), found.resembles)
    keys = _lead_keys(breaks, by_reason, fits)
    # Each rule gives pairs of an item and the finding that explains it. The first rule wins.
    explained_by: dict[str, Break] = {}
    for reason, rule in _RULES.items():
        for found, cause in rule(hotel, by_reason) if by_reason.get(reason) else ():
            if cause.id not in explained_by:
                explained_by.setdefault(found.id, cause)
    explained_by |= {entry.id: cause for entry, cause in _of_review(breaks, review)}

    mistakes: dict[Hashable, Mistake] = defaultdict(Mistake)
    items: list[Item] = [*breaks, *review]
    for item in items:
        root = item.id
        while root in explained_by:
            root = explained_by[root].id
        mistake = mistakes[keys.get(root, root)]
        (mistake.leads if root == item.id else mistake.follow_ons).append(item)
        if root == item.id and isinstance(item, Break) and item.resembles:
            mistake.is_mislinked |= _link(item) in fits
    return list(mistakes.values())


def _lead_keys(
    breaks: list[Break], by_reason: dict[str, list[Break]], fits: dict[_Link, str]
) -> dict[str, Hashable]:
    """A key for each finding's id. Findings with equal keys lead the same mistake."""
    differing = {_link(each): each for each in by_reason["attribute"] if each.state == "open"}
    keys: dict[str, Hashable] = {}
    for found in breaks:
        kind, target, link = found.kind, found.target, _link(found)
        if found.state == "withdrawn":
            keys[found.id] = found.id
        elif link in fits and found.reason in (*_DIFFERS, *_LEADS_NOWHERE):
            keys[found.id] = kind, frozenset((target, fits[link]))  # so that a swap is one
        elif found.reason in _BETWEEN_MASTERS:
            keys[found.id] = "masters", kind, target
        elif found.reason in _DIFFERS and found.is_suspect and link in differing:
            keys[found.id] = differing[link].cause
        elif found.is_suspect and target and found.reason != "pair_missing":
            keys[found.id] = found.reason, kind, target, *found.differing
        else:
            keys[found.id] = found.cause or found.id
    return keys


def _products_that_fit(hotel: Hotel, by_reason: dict[str, list[Break]]) -> dict[_Link, str]:
    """For each row that is linked wrongly, the product that it fits.

    If the row's present product is on sale, more proof is needed: the channel must lack the product
    that it fits, or two rows must fit each other's products.
    """
    doubtful = [f for f in _having(by_reason, *_DIFFERS, *_LEADS_NOWHERE) if f.state == "open"]
    fits = {_link(f): f.resembles for f in doubtful if f.resembles and f.reason in _LEADS_NOWHERE}
    if not by_reason["no_mapping"] and len({f.channel for f in doubtful}) == len(doubtful):
        return fits  # nothing is lacking, and no two rows could be swapped
    lacking: dict[tuple[str, Kind], set[str]] = defaultdict(set)
    for gap in by_reason["no_mapping"]:
        for channel in gap.channels:
            lacking[channel, gap.kind].add(gap.target)
    disputed: dict[tuple[str, Kind], set[str]] = defaultdict(set)
    for found in doubtful:
        disputed[found.channel, found.kind].add(found.target)
    doubled = set(map(_link, by_reason["shared_target"]))

    taken: dict[_Link, str] = {}
    for found in doubtful:
        link, table = _link(found), (found.channel, found.kind)
        if link in fits:
            continue
        # A row that alone sells its product is more likely mistyped than linked wrongly.
        is_spare = link in doubled or found.reason != "attribute"
        if found.resembles in lacking[table] and is_spare:
            fits[link] = found.resembles or ""
        elif code := _best_fit(hotel, found, lacking[table], by_name_only=not is_spare):
            fits[link] = code
        elif code := found.resembles or _best_fit(hotel, found, disputed[table]):
            taken[link] = code
    moves = {(channel, kind, target, fit) for (channel, kind, _, target), fit in taken.items()}
    return {link: fit for link, fit in taken.items() if (*link[:2], fit, link[3]) in moves} | fits


def _best_fit(hotel: Hotel, found: Break, codes: Set[str], *, by_name_only: bool = False) -> str:
    """The one product that has the row's very name or, for a row with no name, its columns."""
    if not (hotel.rows[found.id] and 0 < len(codes) <= _MOST_CANDIDATES):
        return ""
    row = hotel.rows[found.id][0]
    named, alike = [], []
    for product in filter(None, (hotel.product(row.kind, code) for code in codes - {row.target})):
        compared = compare(row.attributes, product.attributes)
        if compared.differing:
            continue
        if row.name and fold(row.name) == fold(product.name):
            named.append(product.code)
        elif compared.agreeing and set(found.differing) <= set(compared.agreeing):
            alike.append(product.code)
    best = named or ([] if by_name_only or row.name else alike)
    return best[0] if len(best) == 1 else ""


_Explained = Iterator[tuple[Break, Break]]


def _of_dark_channels(_: Hotel, by_reason: dict[str, list[Break]]) -> _Explained:
    dark = {suspect.channel: suspect for suspect in by_reason["channel_dark"]}
    for found in _having(by_reason, "no_mapping", "no_target", "pair_missing"):
        if dark.keys() >= set(found.channels):
            yield found, dark[found.channels[0]]


def _of_masters(hotel: Hotel, by_reason: dict[str, list[Break]]) -> _Explained:
    """A channel that agrees with the PMS differs from the CRS only because the masters do."""
    between = {(f.kind, f.target, f.channel, f.code): f for f in by_reason["pms_differs"]}
    for found in by_reason["attribute"]:
        cause = between.get((found.kind, found.target, found.channel, found.code))
        if cause and found.state == "open":
            pms = hotel.mapping_set.pms[found.kind][found.target]
            compared = compare(hotel.rows[found.id][0].attributes, pms.attributes)
            if set(found.differing) <= set(compared.agreeing):
                yield found, cause


def _of_duplicates(_: Hotel, by_reason: dict[str, list[Break]]) -> _Explained:
    """Two listings on one product are no mistake of their own, if all but one are wrong."""
    sharing: dict[str, list[Break]] = defaultdict(list)
    for found in by_reason["shared_target"]:
        sharing[found.cause].append(found)
    reasons = (*_LEADS_NOWHERE, *_DIFFERS)
    wrong = {_link(found): found for found in _having(by_reason, *reasons) if found.state == "open"}
    for duplicates in sharing.values():
        causes = [wrong[link] for link in map(_link, duplicates) if link in wrong]
        if len(causes) >= len(duplicates) - 1 and causes:
            yield from ((found, wrong.get(_link(found), causes[0])) for found in duplicates)


def _of_gaps(_: Hotel, by_reason: dict[str, list[Break]]) -> _Explained:
    """A product is not missing from a channel that lists it under a wrong link."""
    astray = {
        (found.channel, found.kind, found.resembles): found
        for found in _having(by_reason, *_DIFFERS, *_LEADS_NOWHERE)
        if found.resembles
    }
    for gap in by_reason["no_mapping"]:
        causes = [astray.get((channel, gap.kind, gap.target)) for channel in gap.channels]
        if all(causes) and causes[0]:
            yield gap, causes[0]


def _of_unlisted_ids(hotel: Hotel, by_reason: dict[str, list[Break]]) -> _Explained:
    """A mapping under a wrong id leaves the channel's real listing mapped to nothing."""
    stale: dict[tuple[str, Kind], dict[str, Break]] = defaultdict(dict)
    for found in by_reason["not_listed"]:
        stale[found.channel, found.kind][found.target] = found
    for found in by_reason["no_target"]:
        on_channel = stale[found.channel, found.kind]
        if cause := on_channel.get(found.resembles or _best_fit(hotel, found, on_channel.keys())):
            yield found, cause


_RULES: dict[str, Callable[[Hotel, dict[str, list[Break]]], _Explained]] = {
    "channel_dark": _of_dark_channels,
    "pms_differs": _of_masters,
    "shared_target": _of_duplicates,
    "no_mapping": _of_gaps,
    "not_listed": _of_unlisted_ids,
}
"""Each rule runs only if the hotel has a finding with the reason that is its key."""


def _of_review(
    breaks: list[Break], review: list[ReviewEntry]
) -> Iterator[tuple[ReviewEntry, Break]]:
    """An item about a row, or about the note that withdrew its break, is part of that problem."""
    if not review:
        return
    at_row = {found.source: found for found in reversed(breaks) if found.channel}
    withdrawn = (found for found in breaks if found.state == "withdrawn")
    for entry in review:
        if entry.code == "NOTE_WITHDRAWAL":  # there is one for each, in the same order
            yield entry, next(withdrawn)
        elif entry.code in _ABOUT_A_ROW and entry.source in at_row:
            yield entry, at_row[entry.source]


def _having(by_reason: dict[str, list[Break]], *reasons: str) -> Iterable[Break]:
    return [found for reason in reasons for found in by_reason.get(reason, ())]
