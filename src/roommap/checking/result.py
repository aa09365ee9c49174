"""What `roommap.check` returns."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roommap.checking.outputs.summary import headline_of, summary_of
from roommap.checking.report import BREAK_COLUMNS, Report, Status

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
_SHOWN_COLUMNS = ["property_code", "class", "state", "action", "channel", "code", "summary"]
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
        return f"<p>{escape(headline_of(self._report))}</p>{shown}"


def _frame(rows: Iterable[Sequence[object]], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd  # slow to load, and the command line does without it

    return pd.DataFrame(list(rows), columns=list(columns))
