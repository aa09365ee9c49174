"""How each file is read: the first rows of its tables, and the label of every column."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import msgspec

from report.app.engine import project
from report.app.engine.amending import previous_for
from report.app.engine.desk import Changes, Desk
from roommap.checking.exports import open_files
from roommap.errors import Fault, collected
from roommap.inputs.config import Config, read_config
from roommap.inputs.fields import fields_of, spoken
from roommap.inputs.tables.sheet import Sheet
from roommap.plan.answers import column_key
from roommap.plan.doubts import USES
from roommap.plan.record import TablePlan
from roommap.standard import load_standard

ROWS_SHOWN, COLUMNS_SHOWN, CHARACTERS_SHOWN = 4, 200, 80
IGNORE = "ignore"


class Column(msgspec.Struct, rename="camel"):
    label: str
    cells: list[str]
    field: str
    channel: str
    """In a grid, the channel that it belongs to."""
    keys: dict[str, str]
    """By field, the key of the answer that gives it that field."""


class Table(msgspec.Struct, rename="camel"):
    sheet: str
    role: str
    roles: list[str]
    role_key: str
    channel: str
    evidence: tuple[str, ...]
    rows: tuple[int, int]
    """The numbers of its first and last."""
    rows_left_out: int
    fields: dict[str, str]
    """Those that a column can be given, each with its name in words."""
    columns: list[Column]


class File(msgspec.Struct, rename="camel"):
    name: str
    tables: list[Table]
    remark: str
    """What it is, if it holds no table."""
    faults: list[str]


def preview(desk: Desk, changes: Changes) -> list[File]:
    """It needs no check, so that a reading which stops the check can be seen and corrected."""
    request = desk.request
    if packets := request.packet_files:
        return [File(path.name, [], "it is a packet", []) for path in packets]
    told_by_the_check: list[Fault] = []
    config = read_config(request.config, told_by_the_check) if request.config else Config()
    with collected(told_by_the_check):
        project.record(changes.edits, desk)
        if previous := previous_for(desk, changes.pins):
            config.answers = previous.answers | config.answers
    request = request.with_files(config.files, desk.exports)
    files = open_files(request, config, load_standard())
    plan = files.planner.plan(config.answers)
    files.tables(plan, files.faults)
    faults = [(f.source, f.message) for f in files.faults.problems]
    faults += [(item.source, item.message) for item in files.faults.review]

    def file_of(name: str) -> File:
        sheets = {sheet.name: sheet for sheet in files.sheets.get(name, ())}
        tables = [_table(parts, sheets[parts[0].sheet]) for parts in _tables_in(name, plan.tables)]
        own = [text for at, text in faults if at == name or at.startswith((f"{name}[", f"{name}:"))]
        return File(name, tables, "" if own else files.passed_over.get(name, ""), own)

    settings = [File(request.config.name, [], "it is the config", [])] if request.config else []
    return [*map(file_of, files.paths), *settings]


def _tables_in(file: str, plans: tuple[TablePlan, ...]) -> list[list[TablePlan]]:
    """The plan holds a grid once for each channel, and the page shows it once."""
    parts = defaultdict(list)
    for plan in (plan for plan in plans if plan.file == file):
        parts[plan.sheet, plan.turned, plan.first_row, plan.role].append(plan)
    return list(parts.values())


def _table(parts: list[TablePlan], sheet: Sheet) -> Table:
    plan = parts[0]
    role = next((words for use, words in USES.items() if use == plan.why.chosen), plan.why.chosen)
    used = [column.field.chosen for part in parts for column in part.columns]
    fields = [*fields_of(plan.role), *used] if plan.role else []
    return Table(
        sheet=plan.sheet,
        role=role,
        roles=list(dict.fromkeys([*USES.values(), role])),
        role_key=plan.role_key,
        channel=", ".join(filter(None, map(_channel_of, parts))),
        evidence=plan.why.evidence,
        rows=(plan.first_row, plan.last_row),
        rows_left_out=sum(plan.first_row <= number <= plan.last_row for number in plan.left_out),
        fields={field: spoken(field).removeprefix("the ") for field in fields},
        columns=list(islice(_columns(parts, sheet, fields), COLUMNS_SHOWN)),
    )


def _columns(parts: list[TablePlan], sheet: Sheet, fields: list[str]) -> Iterator[Column]:
    plan = parts[0]
    sheet = sheet.turned(range(*plan.turned)) if plan.turned else sheet
    in_the_table = (
        at
        for at, number in enumerate(map(int, sheet.row_numbers))
        if plan.first_row <= number <= plan.last_row and number not in plan.left_out
    )
    rows = list(islice(filter(sheet.widths.__getitem__, in_the_table), ROWS_SHOWN))
    for position, label in plan.labels.items():
        uses = [(p, c.field.chosen) for p in parts for c in p.columns if c.position == position]
        owners = {_channel_of(part) for part, _ in uses if part.is_grid}
        yield Column(
            label=label,
            cells=[sheet.columns[position][at][:CHARACTERS_SHOWN] for at in rows],
            field=uses[0][1] if uses else IGNORE,
            channel=owners.pop() if len(owners) == 1 else "",
            keys={field: column_key(str(plan.role), field, [label]) for field in (*fields, IGNORE)},
        )


def _channel_of(plan: TablePlan) -> str:
    return ", ".join(dict.fromkeys(run.value for run in plan.implied.get("channel", ())))
