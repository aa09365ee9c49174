"""A finding or a suspect as it is reported and stored: flat text, with a lasting id."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, Self
from urllib.parse import quote

from roommap.answers import explain
from roommap.attributes import Attribute, Attributes
from roommap.attributes.words import fold
from roommap.names import NameReport, Suspect
from roommap.records import (
    BreakClass,
    Finding,
    Kind,
    Mapping,
    MappingSet,
    Product,
    Reason,
    State,
    source_of,
)

History = Literal["new", "still_open", "changed", "fixed", "not_checked"]
SuspectReason = Literal["name", "swap", "pms_name", "pair_missing"]

_SUSPECT = "suspect/"
_LONGEST_NAME = 300


@dataclass
class Break:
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
    """A digest of what differs, by meaning, so that a new spelling is no change."""
    first_seen: str
    history: History | None = None
    comment: str = ""
    waiver: str = ""
    waived_values: str = ""
    resembles: str | None = None
    """The master code that its name fits best."""

    former_id: str = ""
    """Its id in the previous check, where its channel was spelt otherwise."""

    @property
    def is_suspect(self) -> bool:
        return self.id.startswith(_SUSPECT)

    def on_channel(self, spelling: str) -> Self:
        old, new = (f"/{_id_part(name)}/{self.kind}/" for name in (self.channel, spelling))
        return replace(self, id=self.id.replace(old, new, 1), channel=spelling)

    def to_json(self) -> dict[str, Any]:
        fields = vars(self).copy()
        if self.is_suspect:
            fields["message"] = self.summary
        return {"id": self.id, "class": fields.pop("break_class")} | fields

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        known = {name: stored[name] for name in cls.__annotations__ if name in stored}
        return cls(break_class=stored["class"], **known)


def break_of(mapping_set: MappingSet, finding: Finding, names: NameReport, today: str) -> Break:
    is_unmapped = finding.break_class == "unmapped_product"
    channel = "" if is_unmapped else finding.channel
    parts = (mapping_set.property_code, channel, finding.kind, finding.code, finding.target)
    note = finding.note
    is_orphan = finding.break_class == "orphan_mapping"
    resembles = names.resembles.get(finding.rows[0][:4]) if is_orphan else None
    resembles = None if resembles == finding.target else resembles
    crs, pms = (
        (finding.crs, finding.pms) if mapping_set.master_name == "CRS" else (None, finding.crs)
    )
    return Break(
        id="/".join((finding.break_class, *map(_id_part, parts))),
        property_code=mapping_set.property_code,
        break_class=finding.break_class,
        reason=finding.reason,
        state=finding.state,
        kind=finding.kind,
        channel=finding.channel,
        code=finding.code,
        target=finding.target,
        source=source_of(finding.counted_row),
        summary=explain(mapping_set, finding)
        + (f" Its name resembles {resembles}." if resembles else ""),
        crs_says=_says(crs),
        pms_says=_says(pms),
        channel_says="; ".join(dict.fromkeys(str(row.attributes) for row in finding.rows)),
        differing=list(finding.differing),
        note=f"{note.text} ({source_of(note)})" if note else "",
        values=_digest(finding),
        first_seen=today,
        resembles=resembles,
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
    words = "\n".join(fold(row.name) for row in names if row)
    return Break(
        id=_SUSPECT + "/".join((suspect.break_class, *map(_id_part, parts))),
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
    )


def _named(row: Product | Mapping | None) -> str:
    said = (row.name[:_LONGEST_NAME], str(row.attributes)) if row else ()
    return " | ".join(filter(None, said))


@lru_cache(maxsize=2**12)
def _id_part(text: str) -> str:
    """Escaped, so that an id holds no slash or wildcard of the user's own."""
    return re.sub(r"[/%*?\[\]\x00-\x1f]|\s$", lambda found: quote(found[0], safe=""), text)


def _says(product: Product | None) -> str:
    if product is None:
        return ""
    return f"{product.attributes}{'' if product.sellable else ' (not sellable)'}".strip()


def _digest(finding: Finding) -> str:
    against = [finding.pms] if finding.reason == "pms_differs" else finding.rows
    ours, *theirs = (
        _meanings(row.attributes, finding.differing) if row else ""
        for row in (finding.crs, *against)
    )
    facts = "\n".join((finding.reason, finding.channel, ours, *sorted(set(theirs))))
    return _hashed(facts)


def _hashed(facts: str) -> str:
    return "v" + hashlib.sha256(facts.encode()).hexdigest()[:10]


@lru_cache(maxsize=2**12)
def _meanings(attributes: Attributes, names: tuple[Attribute, ...]) -> str:
    """As JSON, which depends on no class name: digests are stored, and compared later."""
    cells = attributes.cells
    return json.dumps({name: cells[name].stored for name in names if name in cells})
