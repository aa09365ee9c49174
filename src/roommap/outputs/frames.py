"""A finished check as Python sees it: pandas frames, a summary and a table in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from roommap.checking.result import Report, Status, Table
from roommap.outputs import legend
from roommap.outputs.summary import headline_of, summary_of

if TYPE_CHECKING:
    import pandas as pd

_PROPERTY_COLUMNS = (
    "property_code",
    "break_class",
    "break_count",
    "position",
    "action",
    "rule",
    "citation",
)
_REVIEW_COLUMNS = ("property_code", "code", "source", "message", "id", "comment")
_PROBLEM_COLUMNS = (
    *("id", "property_code", "state", "harm", "is_sure", "summary", "decision", "history"),
    *("items", "properties", "channels", "look_in", "notes", "until", "lapse", "first_seen"),
    "comment",
)
_SHOWN_COLUMNS = ["hotel", "state", "harm", "summary"]
_SHOWN_ROWS = 40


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
    def problems(self) -> "pd.DataFrame":
        """One row for each mistake, the most harmful first. `items` are the ids behind it."""
        return _frame(map(attrgetter(*_PROBLEM_COLUMNS), self._report.problems), _PROBLEM_COLUMNS)

    @property
    def properties(self) -> "pd.DataFrame":
        """The answer for each property."""
        answers = (each.verdict for each in self._report.properties)
        return _frame(
            ([each[name] for name in _PROPERTY_COLUMNS] for each in answers), _PROPERTY_COLUMNS
        )

    @property
    def findings(self) -> "pd.DataFrame":
        """Every break, the most severe first, with the columns of breaks.csv."""
        return _frame_of(self._report.break_table())

    @property
    def suspects(self) -> "pd.DataFrame":
        """What names, or a missing pair, put in doubt, with the columns of suspects.csv."""
        return _frame_of(self._report.suspect_table())

    @property
    def review(self) -> "pd.DataFrame":
        """What a person must settle."""
        return _frame(map(attrgetter(*_REVIEW_COLUMNS), self._report.review), _REVIEW_COLUMNS)

    @property
    def errors(self) -> "pd.DataFrame":
        """Why `keep_going` left properties out."""
        faults = ((e.property_code, e.code, e.source, e.message) for e in self._report.errors)
        return _frame(faults, ("property_code", "code", "source", "message"))

    def to_dict(self) -> dict[str, Any]:
        """The content of result.json, apart from its list of outputs."""
        content: dict[str, Any] = msgspec.to_builtins(self._report.to_json())
        return content

    def __str__(self) -> str:
        return summary_of(self._report)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        rows = (
            (
                legend.hotels_of(each),
                legend.state_of(each),
                legend.HARMS[each.harm][0],
                each.summary,
            )
            for each in self._report.problems
        )
        shown = _frame(rows, _SHOWN_COLUMNS).to_html(index=False, max_rows=_SHOWN_ROWS, border=0)
        return f"<p>{escape(headline_of(self._report))}</p>{shown}"


def _frame_of(table: Table) -> "pd.DataFrame":
    return _frame(table.rows, table.titles)


def _frame(rows: Iterable[Sequence[object]], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd  # slow to load, and the command line does without it

    return pd.DataFrame(list(rows), columns=list(columns))
