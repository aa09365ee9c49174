"""A finding or a suspect as it is reported and stored: flat text, with a lasting id."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, Self
from urllib.parse import quote

from msgspec import UNSET, Struct, UnsetType, structs, to_builtins

from roommap.answers import explain
from roommap.attributes import Attribute, Attributes
from roommap.attributes.words import fold
from roommap.checking.causes import first_of_each_cause
from roommap.names import NameReport, Suspect
from roommap.records import (
    BreakClass,
    Finding,
    Kind,
    LeakReason,
    Mapping,
    MappingSet,
    Product,
    Reason,
    Row,
    State,
    link_of,
    source_of,
)

History = Literal["new", "still_open", "changed", "reopened", "fixed", "not_checked"]
SuspectReason = Literal["name", "swap", "pms_name", "pair_missing"] | LeakReason
Closure = Literal[
    "mended",
    "duplicate_deleted",
    "row_deleted",
    "note_deleted",
    "superseded",
    "relinked",
    "not_raised",
    "note_changed",
    "not_compared",
]
"""Why an earlier break is no longer found."""
FIXED: tuple[Closure, ...] = ("mended", "duplicate_deleted")
LISTED_ONCE: tuple[Closure, ...] = (
    "row_deleted",
    "note_deleted",
    "superseded",
    "relinked",
    "not_raised",
)
"""Closures that are not fixes, and that no later check could confirm. Each is listed once."""

_SUSPECT = "suspect/"
LONGEST_NAME = 300
_UNSAFE_IN_AN_ID = re.compile(r"[/%*?\[\]\x00-\x1f]|\s$")


class Break(Struct, gc=False, rename={"break_class": "class"}):
    id: str
    property_code: str
    break_class: BreakClass
    reason: Reason | SuspectReason
    state: State
    kind: Kind
    channel: str
    code: str
    target: str
    source: str
    summary: str
    crs_says: str
    pms_says: str
    channel_says: str
    differing: list[Attribute]
    note: str
    values: str
    """A digest of what differs, by meaning, so that a new spelling is no change.

    Where further facts differ beside the standard's six, a "+" and a digest of all follow.
    """
    first_seen: str
    history: History | None = None
    comment: str = ""
    waiver: str = ""
    waived_values: str = ""
    resembles: str | None = None
    """The master code that its row fits best."""
    former_id: str = ""
    """Its id in the previous check, where its channel was spelt otherwise."""
    former_values: tuple[str, ...] = ()
    """What `values` was under earlier spellings of the channel, so that old decisions hold."""
    crs_name: str = ""
    pms_name: str = ""
    channel_name: str = ""
    channels: tuple[str, ...] = ()
    """Its channel, or each that lacks an unmapped product."""
    partners: tuple[str, ...] = ()
    """In the pair layout, the rates of its room's rows, or the rooms of its rate's."""
    sources: tuple[str, ...] = ()
    """Every row to look at: the channel's, the masters' and the note's."""
    cause: str = ""
    """The id of the first break that has the same cause, which may be its own."""
    closure: Closure | None = None
    problem: str = ""
    """The id of the problem that it is part of."""
    decision: str = ""
    added: dict[str, str] = {}
    """By title, the cells of the columns that an analyst added."""
    meanings: str | UnsetType = ""
    """The differing values as JSON, from which `values` is hashed. It is not stored."""

    @property
    def is_suspect(self) -> bool:
        return self.id.startswith(_SUSPECT)

    def id_on(self, spelling: str) -> str:
        """Its id with the channel spelt this way. An unmapped product's id has no channel."""
        old, new = (f"/{_id_part(name)}/{self.kind}/" for name in (self.channel, spelling))
        return self.id.replace(old, new, 1)

    def values_on(self, spelling: str) -> str:
        """Its `values` with the channel spelt this way. A suspect's ignore the channel."""
        if self.is_suspect:
            return self.values
        _, plus, further = self.values.partition("+")
        return _digest(self.reason, spelling, self.meanings or "") + plus + further

    def respelt(self, spellings: dict[str, str]) -> Self:
        channels = tuple(sorted(spellings.get(name, name) for name in self.channels))
        channel = ", ".join(channels)
        return structs.replace(self, id=self.id_on(channel), channel=channel, channels=channels)

    def to_json(self) -> object:
        """As result.json holds it, for msgspec to encode."""
        stored = structs.replace(self, meanings=UNSET)
        return to_builtins(stored) | {"message": self.summary} if self.is_suspect else stored

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        known = {name: stored[name] for name in cls.__struct_fields__ if name in stored}
        if "channels" not in known:  # release 0.1.0
            is_list = stored["reason"] == "no_mapping"
            known["channels"] = stored["channel"].split(", ") if is_list else [stored["channel"]]
        return cls(break_class=stored["class"], **known)


def of_the_standard(values: str) -> str:
    """A break's `values` as release 0.1.0 gave them, which compared only the standard's six."""
    return values.partition("+")[0]


def breaks_of(
    mapping_set: MappingSet, findings: list[Finding], names: NameReport, today: str
) -> list[Break]:
    breaks = [_break_of(mapping_set, finding, names, today) for finding in findings]
    for found, first in zip(breaks, first_of_each_cause(findings), strict=True):
        found.cause = breaks[first].id
    return breaks


def _break_of(mapping_set: MappingSet, finding: Finding, names: NameReport, today: str) -> Break:
    is_unmapped = finding.break_class == "unmapped_product"
    channel = "" if is_unmapped else finding.channel
    parts = (mapping_set.property_code, channel, finding.kind, finding.code, finding.target)
    note, rows = finding.note, finding.rows
    is_orphan = finding.break_class == "orphan_mapping"
    is_about_its_link = is_orphan or finding.reason in ("attribute", "unsellable")
    resembles = names.resembles.get(link_of(rows[0])) if is_about_its_link else None
    resembles = None if resembles == finding.target else resembles
    crs, pms = (
        (finding.crs, finding.pms) if mapping_set.master_name == "CRS" else (None, finding.crs)
    )
    listings = map(mapping_set.listing_of.get, rows)
    meanings = _meanings_of(finding.by_standard or finding)
    further = f"+{_hashed(_meanings_of(finding))}" if finding.by_standard else ""
    return Break(
        id=_id_of(finding.break_class, parts),
        property_code=mapping_set.property_code,
        break_class=finding.break_class,
        reason=finding.reason,
        state=finding.state,
        kind=finding.kind,
        channel=finding.channel,
        code=finding.code,
        target=finding.target,
        source=source_of(finding.counted_row),
        summary=explain(mapping_set, finding, named=True)
        + (f" Its name resembles {resembles}." if resembles and is_orphan else ""),
        crs_says=_says(crs),
        pms_says=_says(pms),
        channel_says="; ".join(dict.fromkeys([str(row.attributes) for row in rows])),
        differing=list(finding.differing),
        note=f"{note.text} ({source_of(note)})" if note else "",
        values=_digest(finding.reason, finding.channel, meanings) + further,
        first_seen=today,
        resembles=resembles,
        crs_name=_name(crs),
        pms_name=_name(pms),
        channel_name=next(filter(None, map(_name, rows)), ""),
        channels=_lacking(mapping_set, finding) if is_unmapped else (channel,),
        partners=tuple(dict.fromkeys([row.partner for row in rows if row.partner])),
        sources=_sources(*rows, *listings, crs, pms, note),
        meanings=meanings,
    )


def suspect_of(mapping_set: MappingSet, suspect: Suspect, today: str) -> Break:
    """A suspect is followed, waived and commented on as a break is."""
    kind, target = suspect.kind, suspect.target
    parts = [mapping_set.property_code, suspect.channel, kind, suspect.code, target]
    parts += suspect.facts if suspect.reason == "pair_missing" else ()  # the rate
    crs, pms = (master.get(kind, {}).get(target) for master in (mapping_set.crs, mapping_set.pms))
    if mapping_set.master_name == "PMS":
        crs, pms = None, crs
    names = [] if suspect.reason == "pair_missing" else [suspect.evidence, crs or pms]
    rows = suspect.rows if suspect.channel else ()
    words = "\n".join(fold(row.name) for row in names if row)
    words += fold(suspect.message) if suspect.reason == "other_column" else ""  # it has the cells
    return Break(
        id=_SUSPECT + _id_of(suspect.break_class, parts),
        property_code=mapping_set.property_code,
        break_class=suspect.break_class,
        reason=suspect.reason,
        state="open",
        kind=kind,
        channel=suspect.channel,
        code=suspect.code,
        target=target,
        source=source_of(suspect.evidence),
        summary=suspect.message,
        crs_says=_named(crs),
        pms_says=_named(pms),
        channel_says=_named(suspect.evidence) if suspect.channel else "",
        differing=list(suspect.differing),
        note="",
        values=_hashed(words),
        first_seen=today,
        resembles=suspect.resembles,
        channels=(suspect.channel,) if suspect.channel else (),
        sources=_sources(suspect.evidence, *rows, *map(mapping_set.listing_of.get, rows), crs, pms),
    )


def _lacking(mapping_set: MappingSet, unmapped: Finding) -> tuple[str, ...]:
    """The channels that lack the product. A name may hold a comma, so splitting would not do."""
    listed = f", {unmapped.channel}, "
    return tuple(sorted(name for name in mapping_set.live_channels if f", {name}, " in listed))


def _sources(*rows: Row | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(source_of, filter(None, rows))))


def _name(row: Product | Mapping | None) -> str:
    return row.name[:LONGEST_NAME] if row else ""


def _named(row: Product | Mapping | None) -> str:
    said = (_name(row), str(row.attributes)) if row else ()
    return " | ".join(filter(None, said))


def _id_of(break_class: BreakClass, parts: Sequence[str]) -> str:
    return "/".join((break_class, *map(_id_part, parts)))


@lru_cache(maxsize=2**12)
def _id_part(text: str) -> str:
    """Escaped, so that an id holds no slash or wildcard of the user's own."""
    return text if text.isalnum() else _UNSAFE_IN_AN_ID.sub(lambda f: quote(f[0], safe=""), text)


def _says(product: Product | None) -> str:
    if product is None:
        return ""
    return f"{product.attributes}{'' if product.sellable else ' (not sellable)'}".strip()


def _meanings_of(finding: Finding) -> str:
    against = [finding.pms] if finding.reason == "pms_differs" else finding.rows
    ours, *theirs = (
        _meanings(row.attributes, finding.differing) if row else ""
        for row in (finding.crs, *against)
    )
    return "\n".join((ours, *sorted(set(theirs))))


@lru_cache(maxsize=2**12)
def _digest(reason: str, channel: str, meanings: str) -> str:
    return _hashed(f"{reason}\n{channel}\n{meanings}")


def _hashed(facts: str) -> str:
    return "v" + hashlib.sha256(facts.encode()).hexdigest()[:10]


@lru_cache(maxsize=2**12)
def _meanings(attributes: Attributes, names: tuple[Attribute, ...]) -> str:
    """As JSON, which depends on no class name: digests are stored, and compared later."""
    cells = attributes.cells
    return json.dumps({name: cells[name].stored for name in names if name in cells})
