"""The plan: how each table is read, with the evidence for each choice and its runner-up."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from roommap.inputs.files import Role
from roommap.terminal import some_of

Form = Literal["", "outlined", "ticks", "code part", "name part", "reversed"]
"""How a column's cells become a field's values. An outlined one is typed once above its rows."""


class Run(NamedTuple):
    """A value that holds from this row until the next run."""

    first_row: int
    value: str


@dataclass(frozen=True)
class Choice:
    chosen: str
    evidence: tuple[str, ...] = ()
    runner_up: str = ""


@dataclass(frozen=True)
class ColumnPlan:
    position: int
    """Counted from 0."""
    title: str
    field: Choice
    is_inferred: bool = False
    """The field was chosen from the column's values, since its header did not say."""
    is_answered: bool = False
    form: Form = ""


@dataclass(frozen=True)
class TablePlan:
    """One table, or one channel's columns of a grid. Rows are numbered as a spreadsheet shows."""

    file: str
    sheet: str
    role: Role | None
    """None for a table that is passed over."""
    why: Choice
    shape: Choice
    is_named: bool
    """A flag or the config named its file, so a fault in it is an error."""
    turned: tuple[int, int] | None
    """For a grid with its channels down the side, the slice of the sheet's rows that is turned."""
    header_rows: tuple[int, ...]
    first_row: int
    last_row: int
    columns: tuple[ColumnPlan, ...] = ()
    ignored: tuple[str, ...] = ()
    implied: dict[str, tuple[Run, ...]] = field(default_factory=dict)
    """The channel, kind or property of its rows, where no column gives it."""
    left_out: dict[int, str] = field(default_factory=dict)
    """The rows that hold no data, each with what it is."""
    retired_rows: tuple[int, ...] = ()
    """Those that are struck through."""
    hidden_rows: int = 0
    is_grid: bool = False
    shared_by: dict[str, int | None] = field(default_factory=dict)
    """For a master that serves several hotels: each hotel, and where its column of ticks is."""
    is_empty: bool = False
    lacking: tuple[str, ...] = ()
    """The fields that its role needs, and that no column gives."""
    meant_as: str | None = None
    """For a table that is passed over, the role that its name claims."""
    role_key: str = ""
    """The key of the answer that would give it another role."""
    hotel_key: str = ""
    """The key of the answer that would say which hotel it is about."""
    labels: dict[int, str] = field(default_factory=dict)
    """By position, how an answer refers to each of its columns, whether it is used or not."""

    @property
    def label(self) -> str:
        return f"{self.file}[{self.sheet}]" if self.sheet else self.file

    @property
    def implied_throughout(self) -> dict[str, str]:
        """The channel, kind or property that all its rows have, though no column gives it."""
        implied = {name: runs[0].value for name, runs in self.implied.items() if len(runs) == 1}
        return implied | ({"property": some_of(list(self.shared_by))} if self.shared_by else {})

    @property
    def source(self) -> str:
        return f"{self.label}:{max(self.header_rows, default=1)}"


@dataclass(frozen=True)
class Doubt:
    """A close call. It is put to a person only if another choice would change the findings."""

    key: str
    """The key that its answer is stored under. It is built from headers, to fit next month too."""
    source: str
    question: str
    choices: tuple[str, ...]
    """The reading used meanwhile comes first. With no choices, any words will do."""
    margin: float = 0
    """By how much that reading leads the next."""


@dataclass(frozen=True)
class Plan:
    tables: tuple[TablePlan, ...]
    hotels: dict[str, str]
    """Each other spelling of a hotel, in lower case, with the one that the check uses."""
    doubts: tuple[Doubt, ...]
