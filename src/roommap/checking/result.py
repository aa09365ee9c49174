"""What a check found: the records that every output is drawn from, and their public face."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any, Literal, NamedTuple

import msgspec

from roommap.checking.break_list import Break
from roommap.checking.coverage import OUTCOMES, CoverageRow, Outcome
from roommap.checking.decisions import Decision
from roommap.checking.mistakes import Item
from roommap.checking.picture import Line, Link
from roommap.checking.problems import Problem, by_harm
from roommap.checking.review_list import ReviewEntry, entries_of, information
from roommap.checking.waivers import Waiver
from roommap.errors import Fault
from roommap.names import Candidate
from roommap.plan.record import Plan
from roommap.records import BY_SEVERITY, Answer, Mapping, MasterName, ReviewItem
from roommap.standard import Rule

FORMAT = 1
ID, COMMENT, DECISION, UNTIL, SENTENCE = "Id", "Comment", "Decision", "Until", "What is wrong"
"""The titles of the columns that are read back from a workbook."""
PASSED_OVER = "passed over"
Status = Literal["success", "review_required", "partial", "failed"]
BREAK_COLUMNS = (
    *("id", "property_code", "class", "reason", "state", "action", "kind", "channel", "code"),
    *("target", "summary", "crs_says", "pms_says", "channel_says", "source", "note", "history"),
    *("first_seen", "values", "waiver", "comment", "resembles", "crs_name", "pms_name"),
    *("channel_name", "sources", "cause", "problem"),
)
SUSPECT_COLUMNS = (
    *("id", "property_code", "class", "reason", "state", "kind", "channel", "code", "target"),
    *("message", "resembles", "crs_says", "pms_says", "channel_says", "source", "history"),
    *("first_seen", "values", "waiver", "comment", "sources", "problem"),
)
Annotated = Item | Problem


class Table(NamedTuple):
    titles: list[str]
    rows: Iterator[tuple[str, ...]]
    """Each is made as it is read."""


@dataclass(frozen=True)
class InputTable:
    role: str
    name: str
    rows: int
    columns: dict[str, str] = field(default_factory=dict)
    ignored_columns: list[str] = field(default_factory=list)
    skipped_rows: list[int] = field(default_factory=list)
    skipped_sheets: list[str] = field(default_factory=list)
    hidden_sheets: list[str] = field(default_factory=list)
    inferred: list[str] = field(default_factory=list)
    """The fields that were chosen from a column's values, since its header did not say."""
    implied: dict[str, str] = field(default_factory=dict)
    """The channel, kind or property that a name or a heading gave."""
    evidence: list[str] = field(default_factory=list)
    """Why it was given its role."""
    retired_rows: list[int] = field(default_factory=list)
    """The rows that are struck through."""
    hidden_rows: int = 0
    sha256: str = ""
    """Of the file, on its first table."""

    @property
    def readings(self) -> list[str]:
        """How it was read, in words."""
        return [
            *(f"{name} {value}" for name, value in self.implied.items()),
            *(
                f"{title} = {name}{' (inferred)' if name in self.inferred else ''}"
                for name, title in self.columns.items()
            ),
        ]


class PropertyResult(msgspec.Struct, frozen=True, gc=False):
    property_code: str
    register_state: str
    answer: Answer
    rule: Rule
    breaks: list[Break]
    suspects: list[Break]
    review: list[ReviewEntry]
    problems: list[Problem]
    information: list[str]
    live_channels: tuple[str, ...]
    ignored_channels: tuple[str, ...]
    master_name: MasterName
    rows_not_compared: int
    picture: list[Line]
    candidates: dict[Mapping, list[Candidate]]
    """For each listing that is linked to nothing."""

    @property
    def held_by_register(self) -> bool:
        return self.rule.register is not None and self.rule.action != "LIST"

    @property
    def verdict(self) -> dict[str, Any]:
        return {
            "property_code": self.property_code,
            "register_state": self.register_state,
            **vars(self.answer),
            "rule": self.rule.id,
        }

    def to_json(self, review: list[dict[str, Any]]) -> dict[str, Any]:
        return self.verdict | {
            "findings": [found.to_json() for found in self.breaks],
            "suspects": [suspect.to_json() for suspect in self.suspects],
            "review": review,
            "candidates": [
                {"channel": row.channel, "kind": row.kind, "code": row.code, "name": row.name}
                | {"candidates": list(map(_candidate_json, best))}
                for row, best in self.candidates.items()
            ],
            "information": self.information,
            "live_channels": self.live_channels,
            "ignored_channels": self.ignored_channels,
        }


def _candidate_json(candidate: Candidate) -> dict[str, object]:
    product, reasons, doubts, _ = candidate
    return {"code": product.code, "name": product.name, "reasons": reasons, "doubts": doubts}


@dataclass(frozen=True)
class Report:
    """Everything that a check found, as plain records."""

    checked_on: str
    standard: str = ""
    reader: str = ""
    names: str = ""
    properties: list[PropertyResult] = field(default_factory=list)
    rows: Counter[Outcome] = field(default_factory=Counter)
    errors: list[Fault] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    closed: list[Break] = field(default_factory=list)
    drift: list[ReviewItem] = field(default_factory=list)
    shared_review: list[ReviewEntry] = field(default_factory=list)
    """The questions, and the items that concern the whole check."""
    shared_problems: list[Problem] = field(default_factory=list)
    closed_problems: list[Problem] = field(default_factory=list)
    waivers: list[Waiver] = field(default_factory=list)
    coverage: list[CoverageRow] = field(default_factory=list)
    inputs: list[InputTable] = field(default_factory=list)
    values_seen: dict[str, list[str]] = field(default_factory=dict)
    closed_review: list[ReviewEntry] = field(default_factory=list)
    """Earlier items that are no longer raised, if anyone typed beside them."""
    annotations: dict[str, dict[str, str]] = field(default_factory=dict)
    """By id and title, all that people have typed, even beside rows that are long gone."""
    added_columns: dict[str, list[str]] = field(default_factory=dict)
    """By sheet."""
    plan: Plan | None = None
    has_the_same_files: bool = False
    """Whether the input files are byte for byte those of the previous check."""
    answers: dict[str, str] = field(default_factory=dict)
    """By the key of each question that was ever answered."""
    decisions: dict[str, Decision] = field(default_factory=dict)
    """By item, even where the item was not met this time."""
    gone: dict[str, str] = field(default_factory=dict)
    """By id, the items that only earlier checks listed, with the problem that each was in."""
    links: dict[str, list[Link]] = field(default_factory=dict)
    """By property."""

    @property
    def status(self) -> Status:
        if self.errors:
            return "partial" if self.properties else "failed"
        doubts: list[Item] = [*self.review, *self.open_suspects]
        return "success" if all(each.decision for each in doubts) else "review_required"

    @cached_property
    def problems(self) -> list[Problem]:
        own = (problem for each in self.properties for problem in each.problems)
        return by_harm([*own, *self.shared_problems])

    @cached_property
    def open_problems(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.state == "open"]

    @cached_property
    def items(self) -> dict[str, Item]:
        """All that the problems explain, by id."""
        items: list[Item] = [*self.breaks, *self.suspects, *self.entries]
        return {item.id: item for item in items}

    @cached_property
    def breaks(self) -> list[Break]:
        """The most severe first, and those with one cause together."""
        by_class: dict[str, dict[str, list[Break]]] = {name: {} for name in BY_SEVERITY}
        for each in self.properties:
            for found in each.breaks:
                by_class[found.break_class].setdefault(found.cause, []).append(found)
        return [found for causes in by_class.values() for own in causes.values() for found in own]

    @cached_property
    def open_breaks(self) -> list[Break]:
        return [found for found in self.breaks if found.state == "open"]

    @cached_property
    def by_code(self) -> dict[str, PropertyResult]:
        return {each.property_code: each for each in self.properties}

    @cached_property
    def suspects(self) -> list[Break]:
        return [suspect for each in self.properties for suspect in each.suspects]

    @cached_property
    def open_suspects(self) -> list[Break]:
        return [suspect for suspect in self.suspects if suspect.state == "open"]

    @cached_property
    def open_by_class(self) -> Counter[str]:
        return Counter(found.break_class for found in self.open_breaks)

    @cached_property
    def open_by_cause(self) -> Counter[str]:
        return Counter(found.cause for found in self.open_breaks)

    @cached_property
    def entries(self) -> list[ReviewEntry]:
        """Every review item, whether it is open or has been ended."""
        general = [entry for entry in self.shared_review if not entry.property_code]
        own = [entry for each in self.properties for entry in each.review]
        return general + own + [entry for entry in self.shared_review if entry.property_code]

    @cached_property
    def review(self) -> list[ReviewEntry]:
        return [entry for entry in self.entries if entry.state == "open"]

    @cached_property
    def notices(self) -> list[ReviewEntry]:
        """What is worth knowing, and needs no settling: new values, and unsold differences."""
        items = [("", item) for item in self.drift if item.code == "DRIFT_VALUE"]
        for each in self.properties:
            items += [(each.property_code, information(text)) for text in each.information]
        self.annotate(entries := entries_of(items))
        return entries

    @property
    def row_counts(self) -> dict[str, int]:
        return {"total": self.rows.total()} | {name: self.rows[name] for name in OUTCOMES}

    def annotate(self, *lists: Iterable[Annotated]) -> None:
        """Give each row what people typed beside it."""
        for row in chain(*lists):
            row.added = dict(self.annotations.get(row.id, ()))
            row.comment = row.added.pop(COMMENT, "")

    def added_titles(self, sheet: str, rows: Iterable[Annotated]) -> list[str]:
        """The columns that people added to a sheet, and those that its rows bring from another."""
        brought = (title for row in rows for title in row.added) if self.annotations else ()
        return list(dict.fromkeys([*self.added_columns.get(sheet, ()), *brought]))

    def break_table(self) -> Table:
        return self._table(self.breaks, BREAK_COLUMNS, "Breaks")

    def suspect_table(self) -> Table:
        return self._table(self.suspects, SUSPECT_COLUMNS, "Suspects")

    def _table(self, rows: list[Break], names: tuple[str, ...], sheet: str) -> Table:
        derived: dict[str, Callable[[Break], str]] = {
            "class": attrgetter("break_class"),
            "message": attrgetter("summary"),
            "action": lambda row: self.by_code[row.property_code].answer.action,
            "history": lambda row: row.history or "",
            "resembles": lambda row: row.resembles or "",
            "sources": lambda row: "; ".join(row.sources),
        }
        cells: dict[str, Iterable[str]]
        cells = {name: map(derived.get(name) or attrgetter(name), rows) for name in names}
        for title in self.added_titles(sheet, rows):
            cells[title] = [row.added.get(title, "") for row in rows]
        return Table(list(cells), zip(*cells.values(), strict=True))

    def to_json(self) -> dict[str, Any]:
        """The content of result.json, for msgspec to encode."""
        review = defaultdict(list)
        for entry in self.review:
            review[entry.property_code].append(entry.to_json())
        return {
            "format": FORMAT,
            "status": self.status,
            "complete": self.status == "success",
            "checked_on": self.checked_on,
            "standard": self.standard,
            "reader": self.reader,
            "names": self.names,
            "outputs": [],
            "errors": [vars(problem) | {"stage": problem.stage} for problem in self.errors],
            "remarks": self.remarks,
            "rows": self.row_counts,
            "open_breaks": self.open_by_class.total(),
            "open_causes": len(self.open_by_cause),
            "open_problems": len(self.open_problems),
            "problems": self.problems,
            "properties": [each.to_json(review[each.property_code]) for each in self.properties],
            "review": review[""],
            "settled": [entry.to_json() for entry in self.entries if entry.state != "open"],
            "closed_problems": self.closed_problems,
            "closed": [gone.to_json() for gone in self.closed],
            "drift": list(map(vars, self.drift)),
            "waivers": list(map(vars, self.waivers)),
            "coverage": [row._asdict() for row in self.coverage],
            "inputs": list(map(vars, self.inputs)),
            "plan": msgspec.to_builtins(self.plan, str_keys=True),
            "values_seen": self.values_seen,
            "answers": self.answers,
            "decisions": self.decisions,
            "gone": self.gone,
            "links": self.links,
            "annotations": self.annotations,
            "added_columns": self.added_columns,
        }
