"""What a check found: the records that every output is drawn from, and their public face."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from roommap.checking.break_list import Break
from roommap.checking.coverage import OUTCOMES, CoverageRow, Outcome
from roommap.checking.outputs.summary import headline_of, summary_of
from roommap.checking.waivers import Waiver
from roommap.errors import Problem
from roommap.records import BY_SEVERITY, Answer, ReviewItem
from roommap.standard import Rule

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
Status = Literal["success", "review_required", "partial", "failed"]
BREAK_COLUMNS = (
    *("id", "property_code", "class", "reason", "state", "action", "kind", "channel", "code"),
    *("target", "summary", "crs_says", "pms_says", "channel_says", "source", "note", "history"),
    *("first_seen", "values", "waiver", "comment", "resembles"),
)
SUSPECT_COLUMNS = (
    *("id", "property_code", "class", "reason", "state", "kind", "channel", "code", "target"),
    *("message", "resembles", "crs_says", "pms_says", "channel_says", "source", "history"),
    *("first_seen", "values", "waiver", "comment"),
)
_PROPERTY_COLUMNS = (
    "property_code",
    "break_class",
    "break_count",
    "position",
    "action",
    "rule",
    "citation",
)
_SHOWN_COLUMNS = ["property_code", "class", "state", "action", "channel", "code", "summary"]
_SHOWN_OF_SUSPECTS = ["property_code", "reason", "state", "channel", "code", "message", "resembles"]
_SHOWN_ROWS = 40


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
            "suspects": [suspect.to_json() for suspect in self.suspects],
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

    @property
    def status(self) -> Status:
        if self.errors:
            return "partial" if self.properties else "failed"
        return "review_required" if self.review or self.open_suspects else "success"

    @cached_property
    def breaks(self) -> list[tuple[PropertyResult, Break]]:
        """The most severe first."""
        severity = {name: rank for rank, name in enumerate(BY_SEVERITY)}
        listed = ((each, found) for each in self.properties for found in each.breaks)
        return sorted(listed, key=lambda pair: severity[pair[1].break_class])

    @cached_property
    def suspects(self) -> list[Break]:
        return [suspect for each in self.properties for suspect in each.suspects]

    @cached_property
    def open_suspects(self) -> list[Break]:
        return [suspect for suspect in self.suspects if suspect.state == "open"]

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
                | {"history": found.history or "", "resembles": found.resembles or ""}
            )
            for each, found in self.breaks
        ]

    def suspect_rows(self) -> list[tuple[str, ...]]:
        """In the order of SUSPECT_COLUMNS."""
        stored = (suspect.to_json() for suspect in self.suspects)
        return [tuple(fields[name] or "" for name in SUSPECT_COLUMNS) for fields in stored]

    def to_json(self) -> dict[str, Any]:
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
            "properties": [each.to_json() for each in self.properties],
            "review": list(map(vars, self.general_review)),
            "closed": [gone.to_json() for gone in self.closed],
            "drift": list(map(vars, self.drift)),
            "waivers": list(map(vars, self.waivers)),
            "coverage": [row._asdict() for row in self.coverage],
            "inputs": list(map(vars, self.inputs)),
            "values_seen": self.values_seen,
        }


class CheckResult:
    """A finished check: pandas frames, a summary as `str()`, and a table in a notebook."""

    def __init__(self, report: Report, out: Path | None) -> None:
        self._report = report
        self.out = out
        """The folder that holds the outputs, if any were written."""

    @property
    def status(self) -> Status:
        return self._report.status

    @property
    def has_listed_breaks(self) -> bool:
        """Whether the action of any property is LIST."""
        return any(each.answer.action == "LIST" for each in self._report.properties)

    @property
    def properties(self) -> "pd.DataFrame":
        """The answer for each property."""
        answers = (each.to_json() for each in self._report.properties)
        return _frame(
            ([each[name] for name in _PROPERTY_COLUMNS] for each in answers), _PROPERTY_COLUMNS
        )

    @property
    def findings(self) -> "pd.DataFrame":
        """Every break, the most severe first, with the columns of breaks.csv."""
        return _frame(self._report.break_rows(), BREAK_COLUMNS)

    @property
    def suspects(self) -> "pd.DataFrame":
        """What names, or a missing pair, put in doubt, with the columns of suspects.csv."""
        return _frame(self._report.suspect_rows(), SUSPECT_COLUMNS)

    @property
    def review(self) -> "pd.DataFrame":
        """What a person must settle."""
        items = ((code, item.code, item.source, item.message) for code, item in self._report.review)
        return _frame(items, ("property_code", "code", "source", "message"))

    @property
    def errors(self) -> "pd.DataFrame":
        """Why `keep_going` left properties out."""
        problems = ((p.property_code, p.code, p.source, p.message) for p in self._report.errors)
        return _frame(problems, ("property_code", "code", "source", "message"))

    def to_dict(self) -> dict[str, Any]:
        """The content of result.json, apart from its list of outputs."""
        return self._report.to_json()

    def __str__(self) -> str:
        return summary_of(self._report)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        shown = self.findings[_SHOWN_COLUMNS].to_html(index=False, max_rows=_SHOWN_ROWS, border=0)
        if self._report.suspects:
            doubted = self.suspects[_SHOWN_OF_SUSPECTS]
            shown += doubted.to_html(index=False, max_rows=_SHOWN_ROWS, border=0)
        return f"<p>{escape(headline_of(self._report))}</p>{shown}"


def _frame(rows: Iterable[Sequence[object]], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd  # slow to load, and the command line does without it

    return pd.DataFrame(list(rows), columns=list(columns))
