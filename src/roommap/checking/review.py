"""One property's review items. If nothing could be compared, an item says so."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from roommap.breaks import disputed
from roommap.names import LONGEST_NAME, NameReport
from roommap.notes.events import Concern, Reading, Undecided
from roommap.records import (
    KINDS,
    Finding,
    Mapping,
    MappingSet,
    Note,
    Product,
    ReviewItem,
    source_of,
)

# Inside a Latin word: an invisible character, or a Greek or Cyrillic letter.
_LATIN, _INVISIBLE, _FOREIGN = "[A-Za-z]", "[\u00ad\u200b-\u200f\u2060\ufeff]", "[\u0370-\u04ff]"
_DISGUISED = re.compile(f"{_LATIN}({_INVISIBLE}+{_LATIN}|{_FOREIGN})|{_FOREIGN}{_LATIN}")


def review_of(
    mapping_set: MappingSet,
    findings: list[Finding],
    readings: list[tuple[Note, Reading]],
    names: NameReport,
) -> list[ReviewItem]:
    return [
        *mapping_set.review,
        *_nothing_checked(mapping_set, names),
        *_split_codes(mapping_set),
        *(_unreadable_names(mapping_set) if names.verdicts else ()),
        *_notes_to_read(readings),
        *_withdrawals(findings),
    ]


def information_on(mapping_set: MappingSet) -> list[str]:
    """Differences between the masters on codes that no channel maps, which are not breaks."""
    return [
        f"No channel maps {pms.kind} {pms.code}, but the CRS has {comparison.other} "
        f"and the PMS has {comparison.one} ({source_of(pms)})."
        for pms, comparison in mapping_set.pms_comparisons
        if comparison.differing and pms.code not in mapping_set.rows_to[pms.kind]
    ]


def _nothing_checked(mapping_set: MappingSet, names: NameReport) -> Iterator[ReviewItem]:
    code, rows = mapping_set.property_code, mapping_set.mappings
    master = mapping_set.master_name
    if not mapping_set.live_channels:
        yield ReviewItem("NO_LIVE_CHANNEL", "", f"{code} has no live channel: nothing was checked.")
    elif not rows and not mapping_set.set_aside:
        yield ReviewItem("NOTHING_COMPARED", "", f"{code} has no mapping on any live channel.")
    for kind in KINDS:
        if any(
            row.kind == kind
            and (cells.agreeing or cells.differing or name in ("agreed", "differed"))
            for row, cells, name in zip_longest(rows, mapping_set.comparisons, names.verdicts)
        ):
            continue
        if first := next((row for row in rows if row.kind == kind), None):
            remedy = (
                f"Both the {master} and the mappings (or --listings) need attributes or names."
                if kind in mapping_set.crs
                else f"The {master} export holds no {kind}s."
            )
            message = f"Nothing about any {kind} mapping could be compared. {remedy}"
            yield ReviewItem("NOTHING_COMPARED", source_of(first), message)


def _split_codes(mapping_set: MappingSet) -> Iterator[ReviewItem]:
    """One channel code on two CRS codes. In the pair layout a rate id may vary by room."""
    if len({row.code for row in mapping_set.mappings}) == len(mapping_set.mappings):
        return
    rows = [r for r in mapping_set.mappings if r.target and (r.partner is None or r.kind == "room")]
    split: dict[str, dict[str, Mapping]] = {}
    for row in disputed(rows, ("channel", "kind", "code"), "target"):
        split.setdefault(f"{row.channel} {row.kind} {row.code}", {}).setdefault(row.target, row)
    for listing, by_target in split.items():
        targets = " and to ".join(f"{r.target} at {source_of(r)}" for r in by_target.values())
        first = next(iter(by_target.values()))
        yield ReviewItem("CODE_TWO_TARGETS", source_of(first), f"{listing} maps to {targets}.")


def _unreadable_names(mapping_set: MappingSet) -> Iterator[ReviewItem]:
    masters = map(dict.values, (*mapping_set.crs.values(), *mapping_set.pms.values()))
    rows: list[Mapping | Product] = [*mapping_set.mappings, *chain.from_iterable(masters)]
    names = [row.name for row in rows]
    if "".join(names).isascii() and max(map(len, names), default=0) <= LONGEST_NAME:
        return
    for row in rows:
        if len(name := row.name) > LONGEST_NAME:
            why = f"it is longer than {LONGEST_NAME} characters"
        elif not name.isascii() and _DISGUISED.search(name):
            why = "a word in it holds invisible characters, or letters of two alphabets"
        else:
            continue
        message = f"The name of {row.kind} {row.code} could not be read whole, as {why}."
        yield ReviewItem("NAMES_UNREAD", source_of(row), message)


def _notes_to_read(readings: list[tuple[Note, Reading]]) -> Iterator[ReviewItem]:
    for note, reading in readings:
        if isinstance(reading, Undecided):
            message = f'A note changed nothing, and needs reading ({reading.why}): "{note.text}"'
            yield ReviewItem("NOTE_UNDECIDED", source_of(note), message)
        elif isinstance(reading, Concern):
            message = (
                f"A note says that something is wrong with {reading.kind} {reading.code} on "
                f'{", ".join(sorted(reading.channels))}. It makes no break: "{note.text}"'
            )
            yield ReviewItem("NOTE_CONCERN", source_of(note), message)


def _withdrawals(findings: list[Finding]) -> Iterator[ReviewItem]:
    for finding in findings:
        if finding.state == "withdrawn" and (note := finding.note):
            message = (
                f"A note withdraws the {finding.break_class} on {finding.channel} {finding.code}. "
                f'Confirm it against the live listing: "{note.text}"'
            )
            yield ReviewItem("NOTE_WITHDRAWAL", source_of(note), message)
