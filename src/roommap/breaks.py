"""The seven break tests. Packets and exports both come through here."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from msgspec import Struct, structs

from roommap.attributes import TABLE, Attribute
from roommap.attributes.values import BLANK
from roommap.names import read_name
from roommap.notes.events import Correction, Reading, Repoint, RowName
from roommap.records import (
    BreakClass,
    Finding,
    Kind,
    Mapping,
    MappingSet,
    Note,
    Reason,
    Row,
    link_of,
    place_of,
)


class Hit(Struct, frozen=True, gc=False):
    """One reason for which a test counts one supplied row."""

    reason: Reason
    row: Mapping
    evidence: Row
    differing: tuple[Attribute, ...] = ()


class Tables:
    """One property's rows, indexed once for all the tests."""

    def __init__(self, mapping_set: MappingSet, readings: list[tuple[Note, Reading]]) -> None:
        self.set = mapping_set
        self.repoints = [(note, event) for note, event in readings if isinstance(event, Repoint)]
        self.corrections = {
            event.row: note for note, event in readings if isinstance(event, Correction)
        }
        self.rows_to = mapping_set.rows_to
        self.channels_of = {
            kind: {target: {row.channel for row in rows} for target, rows in rows_to.items()}
            for kind, rows_to in self.rows_to.items()
        }
        compared = zip(mapping_set.mappings, mapping_set.comparisons, strict=True)
        self.channel_differences = [(row, c.differing) for row, c in compared if c.differing]
        self.pms_differences = [
            (pms, c.differing) for pms, c in mapping_set.pms_comparisons if c.differing
        ]

    def differing_on_channel(self, break_class: BreakClass) -> Iterator[Hit]:
        for row, differing in self.channel_differences:
            if relevant := [a for a in differing if TABLE[a].break_class == break_class]:
                yield Hit("attribute", row, row, tuple(relevant))

    def differing_in_pms(self, break_class: BreakClass) -> Iterator[Hit]:
        for pms, differing in self.pms_differences:
            if relevant := [a for a in differing if TABLE[a].pms_break_class == break_class]:
                for row in self.rows_to[pms.kind].get(pms.code, ()):
                    yield Hit("pms_differs", row, pms, tuple(relevant))

    def mapped_to_unsellable(self, kind: Kind) -> Iterator[Hit]:
        for product in self.set.crs.get(kind, {}).values():
            if not product.sellable:
                for row in self.rows_to[kind].get(product.code, ()):
                    yield Hit("unsellable", row, row)


def product_mismatch(tables: Tables) -> Iterator[Hit]:
    yield from tables.differing_on_channel("product_mismatch")
    yield from tables.mapped_to_unsellable("room")
    for note, repoint in tables.repoints:
        for row in tables.rows_to["room"].get(repoint.room, ()):
            if row.channel in repoint.stale:
                yield Hit("stale_listing", row, note)


def code_collision(tables: Tables) -> Iterator[Hit]:
    yield from tables.differing_in_pms("code_collision")


def tax_treatment_drift(tables: Tables) -> Iterator[Hit]:
    yield from tables.differing_on_channel("tax_treatment_drift")
    yield from tables.differing_in_pms("tax_treatment_drift")


def inclusion_drift(tables: Tables) -> Iterator[Hit]:
    yield from tables.differing_on_channel("inclusion_drift")
    yield from tables.differing_in_pms("inclusion_drift")


def orphan_mapping(tables: Tables) -> Iterator[Hit]:
    yield from without_target(tables)
    is_crs = tables.set.master_name == "CRS"
    for kind, rows_to in tables.rows_to.items():
        crs, pms = tables.set.crs.get(kind), tables.set.pms.get(kind)
        for target, rows in rows_to.items():
            if not target:
                continue
            if crs is not None and target not in crs:
                reason: Reason = "missing_from_crs" if is_crs else "missing_from_pms"
                yield from (Hit(reason, row, row) for row in rows)
            elif pms is not None and target not in pms:
                yield from (Hit("missing_from_pms", row, row) for row in rows)
            elif pms and not pms[target].sellable and (crs is None or crs[target].sellable):
                yield from (Hit("inactive_in_pms", row, pms[target]) for row in rows)
    yield from tables.mapped_to_unsellable("rate")
    yield from (Hit(why.reason, row, row) for row, why in tables.set.unlisted.items())


def without_target(tables: Tables) -> Iterator[Hit]:
    """The listings that map to nothing.

    A pair with neither target is one break. It is put on the room, or on the rate if another row
    maps that room.
    """
    blank = [row for rows_to in tables.rows_to.values() for row in rows_to.get("", ())]
    if blank or tables.set.unmapped_listings:
        mapped = {(r.channel, r.code) for r in tables.set.mappings if r.kind == "room" and r.target}
        blank += tables.set.unmapped_listings
        rates = {place_of(row) for row in blank if row.kind == "rate"}
        rooms = {
            place_of(row)
            for row in blank
            if row.kind == "room"
            and not (place_of(row) in rates and (row.channel, row.code) in mapped)
        }
        yield from (
            Hit("no_target", r, r) for r in blank if (place_of(r) in rooms) == (r.kind == "room")
        )


def duplicate_mapping(tables: Tables) -> Iterator[Hit]:
    for kind, rows_to in tables.rows_to.items():
        for target, rows in rows_to.items():
            if target and len(rows) > len(tables.channels_of[kind][target]):
                # Pair rows normally put many channel rates on one CRS rate: derived rates, tiers.
                rivals = rows if kind == "room" else [row for row in rows if row.partner is None]
                if unlisted := tables.set.unlisted:  # an unsold listing is no duplicate
                    rivals = [row for row in rivals if row not in unlisted]
                for tier in [rivals] if kind == "room" else by_price_tier(rivals):
                    for row in disputed(tier, ("channel",), "code"):
                        yield Hit("shared_target", row, row)
    pairs = [row for row in tables.set.mappings if row.partner is not None and row.target]
    for row in disputed(pairs, ("channel", "kind", "code", "partner"), "target"):
        yield Hit("two_targets", row, row)


def by_price_tier(rates: list[Mapping]) -> Iterable[list[Mapping]]:
    """Group rates by the guests they are priced for: single use is no duplicate of double."""
    tiers: dict[int, list[Mapping]] = {}
    for row in rates:
        tiers.setdefault(read_name("rate", row.name).facts.price_tier, []).append(row)
    return tiers.values()


def disputed(rows: list[Mapping], alike_in: tuple[str, ...], unalike_in: str) -> list[Mapping]:
    """The rows that match another row in some fields, and differ from it in one more."""
    keys = list(map(attrgetter(*alike_in), rows))
    if len(set(keys)) == len(keys):
        return []
    variants = set(zip(keys, map(attrgetter(unalike_in), rows), strict=True))
    if len(variants) == len(set(keys)):
        return []
    count = Counter(key for key, _ in variants)
    return [row for key, row in zip(keys, rows, strict=True) if count[key] > 1]


def unmapped_product(tables: Tables) -> Iterator[Finding]:
    """The one test that counts CRS rows, not mapping rows."""
    live, not_for_sale = tables.set.live_channels, tables.set.not_for_sale
    for kind, products in tables.set.crs.items():
        for code, product in products.items():
            listed_on = tables.channels_of[kind].get(code, ())
            if len(listed_on) == len(live) or not product.sellable:
                continue
            if lacking := [
                channel
                for channel in live
                if channel not in listed_on and (channel, kind, code) not in not_for_sale
            ]:
                yield Finding(
                    break_class="unmapped_product",
                    reason="no_mapping",
                    kind=kind,
                    channel=", ".join(sorted(lacking)),
                    code=code,
                    target=code,
                    rows=[],
                    evidence=product,
                    crs=product,
                    pms=tables.set.pms.get(kind, {}).get(code),
                )


ROW_TESTS: dict[BreakClass, Callable[[Tables], Iterator[Hit]]] = {
    "product_mismatch": product_mismatch,
    "code_collision": code_collision,
    "tax_treatment_drift": tax_treatment_drift,
    "inclusion_drift": inclusion_drift,
    "orphan_mapping": orphan_mapping,
    "duplicate_mapping": duplicate_mapping,
}


def find_breaks(
    mapping_set: MappingSet, readings: Iterable[tuple[Note, Reading]] = ()
) -> list[Finding]:
    """Every break, the most severe class first, and within a class in row order."""
    tables = Tables(mapping_set, list(readings))
    findings = []
    for break_class, test in ROW_TESTS.items():
        hits_on: dict[tuple[str, ...], list[Hit]] = {}
        for hit in test(tables):
            hits_on.setdefault(link_of(hit.row), []).append(hit)
        if hits_on:
            folded = [_finding(break_class, hits, tables) for hits in hits_on.values()]
            findings += sorted(folded, key=_place)
    return findings + sorted(unmapped_product(tables), key=_place)


def _finding(break_class: BreakClass, hits: list[Hit], tables: Tables) -> Finding:
    """Make one row's hits into a finding.

    If both the standard's six attributes and further facts differ, the six give it its reason.
    """
    standard = [each for hit in hits if (each := _by_standard(hit, tables))]
    if standard == hits or not standard:
        return _fold(break_class, hits, tables)
    hits = sorted(hits, key=lambda hit: hit.reason != standard[0].reason)
    by_standard = _fold(break_class, standard, tables)
    return structs.replace(_fold(break_class, hits, tables), by_standard=by_standard)


def _by_standard(hit: Hit, tables: Tables) -> Hit | None:
    """The hit cut down to the standard's six attributes, or None if nothing is left.

    A difference that rests on reading a blank as a no is dropped too.
    """
    if not hit.differing or isinstance(hit.evidence, Note):
        return hit
    rows = hit.evidence, tables.set.crs.get(hit.row.kind, {}).get(hit.row.target)
    differing = tuple(
        name
        for name in hit.differing
        if TABLE[name].in_packets
        and not any(row.attributes.cells.get(name, BLANK).denial for row in rows if row)
    )
    return structs.replace(hit, differing=differing) if differing else None


def _fold(break_class: BreakClass, hits: list[Hit], tables: Tables) -> Finding:
    """Merge one row's hits in one class. A correcting note withdraws only attribute hits."""
    row = hits[0].row
    name = RowName(*link_of(row))
    correction = tables.corrections.get(name) if hits[0].reason == "attribute" else None
    standing = [hit for hit in hits if not (correction and hit.reason == "attribute")]
    counted = standing or hits
    first = counted[0]
    differing = (each for hit in counted if hit.reason == first.reason for each in hit.differing)
    repoint = next((hit.evidence for hit in hits if isinstance(hit.evidence, Note)), None)
    return Finding(
        break_class=break_class,
        reason=first.reason,
        kind=row.kind,
        channel=row.channel,
        code=row.code,
        target=row.target,
        rows=list(dict.fromkeys(hit.row for hit in counted)),
        evidence=first.evidence,
        crs=tables.set.crs.get(row.kind, {}).get(row.target),
        pms=tables.set.pms.get(row.kind, {}).get(row.target),
        differing=tuple(dict.fromkeys(differing)),
        state="open" if standing else "withdrawn",
        note=repoint or correction,
    )


def _place(finding: Finding) -> tuple[str, int]:
    return finding.counted_row.file, finding.counted_row.line
