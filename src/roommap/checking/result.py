"""What a check found: the records that every output is drawn from, and their public face."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, TypeVar

import msgspec

from roommap.checking.break_list import Break
from roommap.checking.coverage import OUTCOMES, CoverageRow, Outcome
from roommap.checking.review_list import ReviewEntry, entries_of, information
from roommap.checking.waivers import Waiver
from roommap.errors import Problem
from roommap.plan.record import Plan
from roommap.records import BY_SEVERITY, Answer, ReviewItem
from roommap.standard import Rule

FORMAT = 1
COMMENT = "Comment"
ANSWER = "Answer"
PASSED_OVER = "passed over"
Status = Literal["success", "review_required", "partial", "failed"]
Table = dict[str, list[str]]
"""By title, the cells of each column."""
COLUMNS_SINCE_RELEASE = ("resembles", "crs_name", "pms_name", "channel_name", "sources", "cause")
BREAK_COLUMNS = (
    *("id", "property_code", "class", "reason", "state", "action", "kind", "channel", "code"),
    *("target", "summary", "crs_says", "pms_says", "channel_says", "source", "note", "history"),
    *("first_seen", "values", "waiver", "comment", *COLUMNS_SINCE_RELEASE),
)
SUSPECT_COLUMNS = (
    *("id", "property_code", "class", "reason", "state", "kind", "channel", "code", "target"),
    *("message", "resembles", "crs_says", "pms_says", "channel_says", "source", "history"),
    *("first_seen", "values", "waiver", "comment", "sources"),
)
_Row = TypeVar("_Row", Break, ReviewEntry)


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
    """The columns that their values settled, and not their header."""
    implied: dict[str, str] = field(default_factory=dict)
    """The channel, kind or property that a name or a heading gave."""
    evidence: list[str] = field(default_factory=list)
    """Why it was given its role."""
    retired_rows: list[int] = field(default_factory=list)
    """Those that are struck through."""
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


@dataclass(frozen=True)
class PropertyResult:
    property_code: str
    register_state: str
    answer: Answer
    rule: Rule
    breaks: list[Break]
    suspects: list[Break]
    review: list[ReviewItem]
    information: list[str]
    live_channels: tuple[str, ...]
    ignored_channels: tuple[str, ...]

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
            "information": self.information,
            "live_channels": self.live_channels,
            "ignored_channels": self.ignored_channels,
        }


@dataclass(frozen=True)
class Report:
    """Everything that a check found, as plain records."""

    checked_on: str
    standard: str = ""
    reader: str = ""
    names: str = ""
    properties: list[PropertyResult] = field(default_factory=list)
    rows: Counter[Outcome] = field(default_factory=Counter)
    errors: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    closed: list[Break] = field(default_factory=list)
    drift: list[ReviewItem] = field(default_factory=list)
    general_review: list[ReviewItem] = field(default_factory=list)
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
    answers: dict[str, str] = field(default_factory=dict)
    """By the key of each question that was ever answered."""

    @property
    def status(self) -> Status:
        if self.errors:
            return "partial" if self.properties else "failed"
        return "review_required" if self.review or self.open_suspects else "success"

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
    def review(self) -> list[ReviewEntry]:
        own = ((each.property_code, item) for each in self.properties for item in each.review)
        return self.annotated(entries_of([*(("", item) for item in self.general_review), *own]))

    @cached_property
    def notices(self) -> list[ReviewEntry]:
        """What is worth knowing, and needs no settling: new values, and unsold differences."""
        items = [("", item) for item in self.drift if item.code == "DRIFT_VALUE"]
        for each in self.properties:
            items += [(each.property_code, information(text)) for text in each.information]
        return self.annotated(entries_of(items))

    @property
    def row_counts(self) -> dict[str, int]:
        return {"total": self.rows.total()} | {name: self.rows[name] for name in OUTCOMES}

    def annotated(self, rows: list[_Row]) -> list[_Row]:
        """The same rows, which now hold what people typed beside them."""
        for row in rows:
            row.added = dict(self.annotations.get(row.id, ()))
            row.comment = row.added.pop(COMMENT, "")
        return rows

    def added_titles(self, sheet: str, rows: Iterable[Break | ReviewEntry]) -> list[str]:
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
        table = {name: list(map(derived.get(name) or attrgetter(name), rows)) for name in names}
        added = self.added_titles(sheet, rows)
        return table | {title: [row.added.get(title, "") for row in rows] for title in added}

    def to_json(self) -> dict[str, Any]:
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
            "properties": [each.to_json(review[each.property_code]) for each in self.properties],
            "review": review[""],
            "closed": [gone.to_json() for gone in self.closed],
            "drift": list(map(vars, self.drift)),
            "waivers": list(map(vars, self.waivers)),
            "coverage": [row._asdict() for row in self.coverage],
            "inputs": list(map(vars, self.inputs)),
            "plan": msgspec.to_builtins(self.plan, str_keys=True),
            "values_seen": self.values_seen,
            "answers": self.answers,
            "annotations": self.annotations,
            "added_columns": self.added_columns,
        }
