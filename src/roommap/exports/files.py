"""Opens a hotel's files, and turns a plan for them into tables."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from roommap.errors import DataError, Fault
from roommap.exports.cells import as_review_item
from roommap.exports.table import Table
from roommap.inputs.config import Config
from roommap.inputs.fields import column_line, hint, spoken
from roommap.inputs.files import MB, NO_TABLES, TABLE_TYPES, Role, not_a_table
from roommap.inputs.headings import key_of
from roommap.inputs.tables.opening import read_sheets
from roommap.inputs.tables.sheet import Sheet
from roommap.plan.planner import Planner
from roommap.plan.record import Plan, TablePlan
from roommap.records import ReviewItem

_ROWS_SEARCHED = 12
_OF_OUR_OWN_LISTS = "firstseen"


@dataclass
class Faults:
    """In a file that a flag names a fault is an error. In any other it is for a person to see."""

    problems: list[Fault] = field(default_factory=list)
    review: list[ReviewItem] = field(default_factory=list)

    def add(self, problems: Sequence[Fault], *, is_named: bool) -> None:
        if is_named:
            self.problems += (each for each in problems if each not in self.problems)
        else:
            self.review += (i for i in map(as_review_item, problems) if i not in self.review)


class Files:
    """The opened files, keyed by file name. Results show that name, and never a full path."""

    def __init__(self, config: Config, register_states: Collection[str] = ()) -> None:
        self.planner = Planner(config, register_states)
        self.paths: dict[str, Path] = {}
        self.sheets: dict[str, list[Sheet]] = {}
        self.passed_over: dict[str, str] = {}
        """The files that were not read as tables, each with the reason."""
        self.json_register: Path | None = None
        self.faults = Faults()
        self.shows_folders = False
        self._times_met: Counter[str] = Counter()

    def open(self, path: Path, given_as: tuple[Role, ...] = (), *, is_named: bool = True) -> None:
        name = f"{path.resolve().parent.name}/{path.name}" if self.shows_folders else path.name
        self._times_met[name] += 1
        name += f" ({times})" if (times := self._times_met[name]) > 1 else ""
        self.paths[name] = path
        try:
            if what := self._other_than_a_table(path, name):
                self.passed_over[name] = what
            elif _is_ours(sheets := read_sheets(path, name)) and not given_as:
                self.passed_over[name] = "it is the output of an earlier check"
            else:
                self.planner.add_file(sheets, given_as)
                self.sheets[name] = sheets
        except DataError as error:
            self.passed_over[name] = error.problems[0].message
            self.faults.add(error.problems, is_named=is_named)

    def _other_than_a_table(self, path: Path, name: str) -> str:
        ending = path.suffix.lower()
        if ending in TABLE_TYPES:
            return ""
        if ending == ".json" and path.stat().st_size < 10 * MB:
            with suppress(ValueError, AttributeError, RecursionError):
                entries = json.loads(path.read_bytes())
                if entries.keys() >= {"format", "status", "outputs"}:
                    return "it is the output of an earlier check"
                if self.planner.are_states(entries.values()):
                    self.json_register = path
                    return "it is the register"
        if ending in NO_TABLES:
            raise DataError.of("TABLE_UNREADABLE", not_a_table(NO_TABLES[ending]), name)
        return "it is no CSV file or workbook"

    def digest(self, name: str) -> str:
        with self.paths[name].open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def tables(self, plan: Plan, faults: Faults) -> list[Table]:
        tables = []
        for each in plan.tables:
            [sheet, *_] = (sheet for sheet in self.sheets[each.file] if sheet.name == each.sheet)
            try:
                if problems := list(_faults_of(each)):
                    raise DataError(*problems)
                if each.role:
                    tables.append(Table.of(each, sheet, plan.hotels))
            except DataError as error:
                faults.add(error.problems, is_named=each.is_named)
        return tables


def read_list(path: Path, role: Role, config: Config) -> Iterator[tuple[str, dict[str, str]]]:
    """A register or waivers, row by row: where each row is, and its cells by field."""
    files = Files(config)
    files.open(path, (role,))
    tables = files.tables(files.planner.plan({}), files.faults)
    for table in tables:
        too_long = table.too_long.items()
        files.faults.problems += [
            Fault("TABLE_ROW_TOO_LONG", m, f"{table.label}:{n}") for n, m in too_long
        ]
    if files.faults.problems:
        raise DataError(*files.faults.problems)
    for table in tables:
        for at in range(len(table)):
            errors = {name: cells[at] for name, cells in table.errors.items() if cells[at]}
            yield (
                table.source(at),
                {name: c[at].strip() for name, c in table.cells.items()} | errors,
            )


def _is_ours(sheets: list[Sheet]) -> bool:
    rows = (sheet.row(at) for sheet in sheets for at in range(min(len(sheet), _ROWS_SEARCHED)))
    return any({"id", _OF_OUR_OWN_LISTS} <= {key_of(cell[:20]) for cell in row} for row in rows)


def _faults_of(plan: TablePlan) -> Iterator[Fault]:
    role = plan.role or plan.meant_as
    if role in ("crs", "pms", "mappings", "listings") and plan.is_empty:
        yield Fault("TABLE_EMPTY", "the table has a header but no rows", plan.label)
        return
    titles = [*(column.title.strip() for column in plan.columns), *plan.ignored]
    for name in plan.lacking if role else ():
        line = column_line(str(role), name)
        cause = (
            f"no column gives {spoken(name)}. Headers found: {', '.join(t[:60] for t in titles)}."
        )
        message = f"{cause} {hint('the right one', line)}"
        yield Fault("TABLE_COLUMN_MISSING", message, plan.source, config_line=line)
