"""What a person must settle about one property. Nothing checked never reads as clean."""

from collections.abc import Iterator

from roommap.notes.events import Reading, Undecided
from roommap.records import KINDS, Finding, Mapping, MappingSet, Note, ReviewItem, source_of


def review_of(
    mapping_set: MappingSet, findings: list[Finding], readings: list[tuple[Note, Reading]]
) -> list[ReviewItem]:
    return [
        *mapping_set.review,
        *_nothing_checked(mapping_set),
        *_split_codes(mapping_set),
        *_undecided_notes(readings),
        *_withdrawals(findings),
    ]


def information_on(mapping_set: MappingSet) -> list[str]:
    """Differences between the masters on codes that no channel maps, which are not breaks."""
    differing = [(pms, c) for pms, c in mapping_set.pms_comparisons if c.differing]
    mapped = {(row.kind, row.target) for row in mapping_set.mappings} if differing else set()
    return [
        f"No channel maps {pms.kind} {pms.code}, but the CRS has {comparison.other} "
        f"and the PMS has {comparison.one} ({source_of(pms)})."
        for pms, comparison in differing
        if (pms.kind, pms.code) not in mapped
    ]


def _nothing_checked(mapping_set: MappingSet) -> Iterator[ReviewItem]:
    code, rows = mapping_set.property_code, mapping_set.mappings
    if not mapping_set.live_channels:
        yield ReviewItem("NO_LIVE_CHANNEL", "", f"{code} has no live channel: nothing was checked.")
    elif not rows:
        yield ReviewItem("NOTHING_COMPARED", "", f"{code} has no mapping on any live channel.")
    for kind in KINDS:
        compared = zip(rows, mapping_set.comparisons, strict=True)
        if any((c.agreeing or c.differing) and row.kind == kind for row, c in compared):
            continue
        if first := next((row for row in rows if row.kind == kind), None):
            remedy = (
                "Both the CRS and the mappings (or --listings) need the attribute columns."
                if kind in mapping_set.crs
                else f"The CRS export holds no {kind}s."
            )
            message = f"No attribute of any {kind} mapping could be compared. {remedy}"
            yield ReviewItem("NOTHING_COMPARED", source_of(first), message)


def _split_codes(mapping_set: MappingSet) -> Iterator[ReviewItem]:
    """One channel code on two CRS codes. In the pair layout a rate id may vary by room."""
    first_of: dict[tuple[str, str, str], Mapping] = {}
    reported = set()
    for row in mapping_set.mappings:
        if row.target and (row.partner is None or row.kind == "room"):
            first = first_of.setdefault(row[:3], row)
            if first.target != row.target and row[:4] not in reported:
                reported.add(row[:4])
                message = (
                    f"{row.channel} {row.kind} {row.code} maps to {row.target} here, "
                    f"but to {first.target} at {source_of(first)}."
                )
                yield ReviewItem("CODE_TWO_TARGETS", source_of(row), message)


def _undecided_notes(readings: list[tuple[Note, Reading]]) -> Iterator[ReviewItem]:
    for note, reading in readings:
        if isinstance(reading, Undecided):
            message = f'A note changed nothing, and needs reading ({reading.why}): "{note.text}"'
            yield ReviewItem("NOTE_UNDECIDED", source_of(note), message)


def _withdrawals(findings: list[Finding]) -> Iterator[ReviewItem]:
    for finding in findings:
        if finding.state == "withdrawn" and (note := finding.note):
            message = (
                f"A note withdraws the {finding.break_class} on {finding.channel} {finding.code}. "
                f'Confirm it against the live listing: "{note.text}"'
            )
            yield ReviewItem("NOTE_WITHDRAWAL", source_of(note), message)
