"""What was compared and what could not be: the outcome of each row, and a tally by attribute."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Literal, NamedTuple, get_args

from roommap.attributes import TABLE, Attribute, Comparison
from roommap.attributes.words import fold
from roommap.inputs.fields import hint, synonym_line
from roommap.names import NameReport, Suspect, Verdict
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
Tally = Counter[tuple[str, Attribute, str]]
"""Comparisons, by the side that was held against the CRS, the attribute and the verdict."""

_SIDES = ("channel", "PMS")
_NAME_VERDICTS: dict[Verdict, str] = {
    "agreed": "agrees",
    "differed": "differs",
    "too_little": "too_vague",
}
_MILDEST_FIRST: dict[State, Outcome] = {
    "waived": "waived",
    "withdrawn": "withdrawn",
    "open": "break",
}


class CoverageRow(NamedTuple):
    """`one_sided` counts the comparisons in which only one side has the column.

    `too_vague` counts those in which both cells are understood, and still cannot tell.
    """

    against_crs: str
    attribute: Attribute
    agrees: int
    differs: int
    blank: int
    unrecognised: int
    one_sided: int
    too_vague: int = 0


class Coverage:
    """Tallies one property after another. Each distinct comparison is looked into once."""

    def __init__(self) -> None:
        self._comparisons: dict[str, list[Comparison]] = {side: [] for side in _SIDES}
        self._names: dict[str, list[Verdict | None]] = {side: [] for side in _SIDES}
        self._decided: set[Comparison] = set()
        self._understood: set[Comparison] = set()

    def add(self, mapping_set: MappingSet, names: NameReport) -> list[ReviewItem]:
        """Tally a property, and return a question for each value there that is not understood."""
        self._names["channel"] += names.verdicts
        self._names["PMS"] += names.pms_verdicts.values()
        in_pms = [comparison for _, comparison in mapping_set.pms_comparisons]
        self._comparisons["channel"] += mapping_set.comparisons
        self._comparisons["PMS"] += in_pms
        if self._understood.issuperset(chain(mapping_set.comparisons, in_pms)):
            return []
        questions: dict[str, ReviewItem] = {}
        compared: list[tuple[Mapping | Product, Comparison]] = [
            *zip(mapping_set.mappings, mapping_set.comparisons, strict=True),
            *(pair for pair in mapping_set.pms_comparisons if _matters(pair[0], mapping_set)),
        ]
        for row, comparison in compared:
            if comparison not in self._understood:
                if _is_decided(comparison):
                    self._decided.add(comparison)
                code = row.target if isinstance(row, Mapping) else row.code
                crs = mapping_set.crs.get(row.kind, {}).get(code)
                asked = [q for each in (row, crs) if each for q in _questions(each, comparison)]
                if not asked:
                    self._understood.add(comparison)
                for question in asked:
                    questions.setdefault(question.question, question)
        return list(questions.values())

    def outcomes(
        self,
        mapping_set: MappingSet,
        findings: list[Finding],
        names: NameReport,
        suspects: list[tuple[Suspect, State]],
    ) -> Counter[Outcome]:
        """Count the live rows by outcome. A pair takes its worse half's. Call after `add`."""
        rows = mapping_set.mappings
        outcome: dict[object, Outcome]
        outcome = dict.fromkeys(map(place_of, mapping_set.set_aside), "not_compared")
        places = {*map(place_of, rows), *outcome}
        if not self._decided.issuperset(mapping_set.comparisons):
            for row, comparison, name in zip_longest(rows, mapping_set.comparisons, names.verdicts):
                if comparison not in self._decided and not is_compared(comparison, name):
                    outcome[place_of(row)] = "not_compared"
        for suspect, state in sorted(suspects, key=lambda each: each[1] == "open"):
            doubted: Outcome = "not_compared" if state == "open" else "waived"
            outcome |= dict.fromkeys(map(place_of, suspect.rows), doubted)
        for state, worse in _MILDEST_FIRST.items():
            for place in [place_of(row) for f in findings if f.state == state for row in f.rows]:
                if place in places:  # a catalogue's row is not a mapping row
                    outcome[place] = worse
        counts = Counter(outcome.values())
        counts["in_step"] = len(places) - len(outcome)
        return counts

    def take_tally(self) -> Tally:
        """Return the tally of the properties added since the last call, and reset it."""
        tally: Tally = Counter()
        for side, comparisons in self._comparisons.items():
            for comparison, count in Counter(comparisons).items():
                for name in comparison.one.cells | comparison.other.cells:
                    tally[side, name, _verdict(comparison, name)] += count
            for verdict, column in _NAME_VERDICTS.items():
                tally[side, "name", column] += self._names[side].count(verdict)
            comparisons.clear()
            self._names[side].clear()
        return tally


def coverage_table(tally: Tally) -> list[CoverageRow]:
    """The standard's six attributes always, and the others where any table states them."""
    verdicts = CoverageRow._fields[2:]
    stated = {name for _, name, _ in tally}
    shown = [name for name, definition in TABLE.items() if definition.in_packets or name in stated]
    return [
        CoverageRow(side, name, *(tally[side, name, verdict] for verdict in verdicts))
        for side in _SIDES
        for name in (*shown, "name")
    ]


def _questions(row: Mapping | Product, comparison: Comparison) -> Iterator[ReviewItem]:
    for name, value in row.attributes.cells.items():
        # A further fact that only one side gives is not worth a person's time.
        matters = (
            TABLE[name].in_packets or name in comparison.one.cells.keys() & comparison.other.cells
        )
        if value.unrecognised and matters and name not in comparison.agreeing:
            definition, line = TABLE[name], synonym_line(name, value.text)
            message = (
                f'The {name.replace("_", " ")} value "{value.text}" is not recognised, so it was '
                f"not compared. What does it mean (such as {', '.join(definition.choices)})? "
            )
            yield ReviewItem(
                "VALUE_UNRECOGNISED",
                source_of(row),
                message + hint("its meaning", line),
                line,
                question=f"synonyms.{name}.{fold(value.text)}",
                choices=definition.choices if definition.is_closed else (),
            )


@lru_cache(maxsize=2**14)
def is_compared(comparison: Comparison, name: Verdict | None) -> bool:
    """Whether a row was compared with its product, leaving no shared attribute undecided."""
    return _is_decided(comparison) or (name == "agreed" and not comparison.untold)


def _matters(pms: Product, mapping_set: MappingSet) -> bool:
    """Nobody need explain the attributes of a posting master or a retired room."""
    crs = mapping_set.crs[pms.kind][pms.code]
    is_sold = crs.sellable and not crs.pseudo and not pms.pseudo
    return is_sold or pms.code in mapping_set.rows_to[pms.kind]


def _is_decided(comparison: Comparison) -> bool:
    every_cell_read = all(
        value.meaning or name in comparison.agreeing for name, value in comparison.one.cells.items()
    )
    was_compared = bool(comparison.agreeing or comparison.differing)
    return was_compared and every_cell_read and not comparison.untold


def _verdict(comparison: Comparison, name: Attribute) -> str:
    cells = [side.cells[name] for side in (comparison.one, comparison.other) if name in side.cells]
    if name in comparison.untold:
        if any(cell.unrecognised for cell in cells):
            return "unrecognised"
        return "too_vague" if all(cell.text for cell in cells) else "blank"
    if len(cells) == 2:
        return "agrees" if name in comparison.agreeing else "differs"
    return "one_sided"
