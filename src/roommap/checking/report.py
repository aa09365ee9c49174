"""The outcome of a check. Every output is drawn from this, after the checking is over."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any, Literal

from roommap.checking.break_list import Break
from roommap.checking.coverage import OUTCOMES, CoverageRow, Outcome
from roommap.checking.waivers import Waiver
from roommap.errors import Problem
from roommap.records import BY_SEVERITY, Answer, ReviewItem
from roommap.standard import Rule

FORMAT = 1
Status = Literal["success", "review_required", "partial", "failed"]
BREAK_COLUMNS = (
    *("id", "property_code", "class", "reason", "state", "action", "kind", "channel", "code"),
    *("target", "summary", "crs_says", "pms_says", "channel_says", "source", "note", "history"),
    *("first_seen", "values", "waiver", "comment"),
)


@dataclass(frozen=True)
class InputTable:
    role: str
    name: str
    rows: int
    columns: dict[str, str] = field(default_factory=dict)
    ignored_columns: list[str] = field(default_factory=list)
    skipped_rows: list[int] = field(default_factory=list)
    skipped_sheets: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PropertyResult:
    property_code: str
    register_state: str
    answer: Answer
    rule: Rule
    breaks: list[Break]
    review: list[ReviewItem]
    information: list[str]
    ignored_channels: tuple[str, ...]

    @property
    def held_by_register(self) -> bool:
        return self.rule.register is not None and self.rule.action != "LIST"

    def to_json(self) -> dict[str, Any]:
        return {
            "property_code": self.property_code,
            "register_state": self.register_state,
            **vars(self.answer),
            "rule": self.rule.id,
            "findings": [found.to_json() for found in self.breaks],
            "review": list(map(vars, self.review)),
            "information": self.information,
            "ignored_channels": self.ignored_channels,
        }


@dataclass(frozen=True)
class Report:
    """Everything that a check found, as plain records."""

    checked_on: str
    standard: str = ""
    reader: str = ""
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

    @property
    def status(self) -> Status:
        if self.errors:
            return "partial" if self.properties else "failed"
        return "review_required" if self.review else "success"

    @cached_property
    def breaks(self) -> list[tuple[PropertyResult, Break]]:
        """The most severe first."""
        severity = {name: rank for rank, name in enumerate(BY_SEVERITY)}
        listed = ((each, found) for each in self.properties for found in each.breaks)
        return sorted(listed, key=lambda pair: severity[pair[1].break_class])

    @cached_property
    def open_by_class(self) -> Counter[str]:
        return Counter(found.break_class for _, found in self.breaks if found.state == "open")

    @cached_property
    def review(self) -> list[tuple[str, ReviewItem]]:
        """Each item with its property's code, which is blank for one that concerns them all."""
        own = ((each.property_code, item) for each in self.properties for item in each.review)
        return [*(("", item) for item in self.general_review), *own]

    @property
    def row_counts(self) -> dict[str, int]:
        return {"total": self.rows.total()} | {name: self.rows[name] for name in OUTCOMES}

    def break_rows(self) -> list[tuple[str, ...]]:
        """The break list, in the order of BREAK_COLUMNS."""
        cells = itemgetter(*BREAK_COLUMNS)
        return [
            cells(
                vars(found)
                | {"class": found.break_class, "action": each.answer.action}
                | {"history": found.history or ""}
            )
            for each, found in self.breaks
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "status": self.status,
            "complete": self.status == "success",
            "checked_on": self.checked_on,
            "standard": self.standard,
            "reader": self.reader,
            "outputs": [],
            "errors": [vars(problem) | {"stage": problem.stage} for problem in self.errors],
            "remarks": self.remarks,
            "rows": self.row_counts,
            "properties": [each.to_json() for each in self.properties],
            "review": list(map(vars, self.general_review)),
            "closed": [gone.to_json() for gone in self.closed],
            "drift": list(map(vars, self.drift)),
            "waivers": list(map(vars, self.waivers)),
            "coverage": [row._asdict() for row in self.coverage],
            "inputs": list(map(vars, self.inputs)),
            "values_seen": self.values_seen,
        }
