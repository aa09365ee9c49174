"""What was compared and what could not be: the outcome of each row, and a tally by attribute."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from roommap.attributes import ATTRIBUTES, Attribute, Comparison
from roommap.attributes.words import fold
from roommap.records import (
    Finding,
    Mapping,
    MappingSet,
    Product,
    ReviewItem,
    State,
    place_of,
    source_of,
)

Outcome = Literal["in_step", "break", "withdrawn", "waived", "not_compared", "ignored"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_MILDEST_FIRST: dict[State, Outcome] = {
    "waived": "waived",
    "withdrawn": "withdrawn",
    "open": "break",
}
_EXAMPLES: dict[Attribute, str] = {
    "occupancy": "2",
    "beds": "1 king + 1 sofa bed",
    "view": "sea",
    "inclusions": "breakfast + parking",
    "tax": "inclusive",
    "cancellation": "24h",
}


class CoverageRow(NamedTuple):
    """`one_sided` counts the comparisons in which only one side has the column."""

    against_crs: str
    attribute: Attribute
    agrees: int
    differs: int
    blank: int
    unrecognised: int
    one_sided: int


class Coverage:
    """Tallies every property of a check. Each distinct comparison is looked into once."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[Comparison]] = {"channel": Counter(), "PMS": Counter()}
        self._decided: set[Comparison] = set()
        self._seen: set[Comparison] = set()
        self._reported: set[tuple[Attribute, str]] = set()

    def add(self, mapping_set: MappingSet) -> list[ReviewItem]:
        """Count a property's comparisons, and report each unrecognised value on first sight."""
        in_pms = [comparison for _, comparison in mapping_set.pms_comparisons]
        self._counts["channel"].update(mapping_set.comparisons)
        self._counts["PMS"].update(in_pms)
        if self._seen.issuperset(mapping_set.comparisons) and self._seen.issuperset(in_pms):
            return []
        review: list[ReviewItem] = []
        compared: list[tuple[Mapping | Product, Comparison]] = [
            *zip(mapping_set.mappings, mapping_set.comparisons, strict=True),
            *mapping_set.pms_comparisons,
        ]
        for row, comparison in compared:
            if comparison not in self._seen:
                self._seen.add(comparison)
                if _is_decided(comparison):
                    self._decided.add(comparison)
                code = row.target if isinstance(row, Mapping) else row.code
                review += self._unrecognised(row)
                if crs := mapping_set.crs.get(row.kind, {}).get(code):
                    review += self._unrecognised(crs)
        return review

    def outcomes(self, mapping_set: MappingSet, findings: list[Finding]) -> Counter[Outcome]:
        """One for each supplied row; of a pair row's two halves, the worse. Call after `add`."""
        rows = mapping_set.mappings
        outcome: dict[tuple[str, int], Outcome] = dict.fromkeys(map(place_of, rows), "in_step")
        if not self._decided.issuperset(mapping_set.comparisons):
            for row, comparison in zip(rows, mapping_set.comparisons, strict=True):
                if comparison not in self._decided:
                    outcome[place_of(row)] = "not_compared"
        for state, worse in _MILDEST_FIRST.items():
            for row in (row for each in findings if each.state == state for row in each.rows):
                if place_of(row) in outcome:  # a catalogue's row is not a mapping row
                    outcome[place_of(row)] = worse
        counts = Counter(outcome.values())
        counts["ignored"] = mapping_set.ignored_rows
        return counts

    def table(self) -> list[CoverageRow]:
        rows = []
        for side, counts in self._counts.items():
            for name in ATTRIBUTES:
                tally: Counter[str] = Counter()
                for comparison, count in counts.items():
                    tally[_verdict(comparison, name)] += count
                rows.append(CoverageRow(side, name, *(tally[v] for v in CoverageRow._fields[2:])))
        return rows

    def _unrecognised(self, row: Mapping | Product) -> Iterator[ReviewItem]:
        for name, value in row.attributes.cells.items():
            if value.text and not value.meaning and (name, fold(value.text)) not in self._reported:
                self._reported.add((name, fold(value.text)))
                key = value.text.replace("\\", "\\\\").replace('"', '\\"')
                message = (
                    f'The {name} value "{value.text}" is not recognised, so it was not compared. '
                    f'Give its meaning in the config, such as: [synonyms.{name}] "{key}" = '
                    f'"{_EXAMPLES[name]}"'
                )
                yield ReviewItem("VALUE_UNRECOGNISED", source_of(row), message)


def _is_decided(comparison: Comparison) -> bool:
    every_cell_read = all(value.meaning for value in comparison.one.cells.values())
    was_compared = bool(comparison.agreeing or comparison.differing)
    return was_compared and every_cell_read and not comparison.untold


def _verdict(comparison: Comparison, name: Attribute) -> str:
    cells = [side.cells[name] for side in (comparison.one, comparison.other) if name in side.cells]
    if name in comparison.untold:
        return "unrecognised" if any(c.text and not c.meaning for c in cells) else "blank"
    if len(cells) == 2:
        return "agrees" if name in comparison.agreeing else "differs"
    return "one_sided" if cells else "absent"
