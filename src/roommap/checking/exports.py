"""A hotel's exports, planned and opened as a series of mapping sets."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from datetime import date
from functools import partial
from pathlib import Path

from roommap.checking.folders import unread_folders
from roommap.checking.questions import questions_among
from roommap.checking.request import Request
from roommap.checking.result import PASSED_OVER, InputTable
from roommap.checking.sources import Source
from roommap.errors import Fault
from roommap.exports.contents import Contents
from roommap.exports.estate import Estate
from roommap.exports.files import Faults, Files
from roommap.exports.table import Table
from roommap.inputs.config import Config
from roommap.inputs.files import TABLE_ROLES, Role
from roommap.inputs.headings import key_of
from roommap.plan.record import Plan, TablePlan
from roommap.plan.rows import HEADER
from roommap.records import ReviewItem
from roommap.standard import Standard, load_standard
from roommap.terminal import some_of


def open_exports(
    request: Request, config: Config, today: date, standard: Standard | None = None
) -> Source:
    files = open_files(request, config, standard or load_standard())
    plan, faults = files.planner.plan(config.answers), files.faults
    tables = _tables_of(files, plan, faults)
    source = Source(inputs=list(_inputs(files, plan, tables)), plan=plan, lists=_lists(files, plan))
    fill = partial(Contents, today=today, needs_name=request.register is not None)
    # A trial has a config of its own, so that its values are not counted among those met.
    trial = partial(_trial, files, deepcopy(config), fill) if plan.doubts else None
    del files  # a large estate's sheets take hundreds of megabytes, and only a trial needs them

    contents = fill(tables, config)
    if faults.problems:  # a hotel that the readable tables lack is then no fault of theirs
        own = (each for each in contents.problems if each.code != "TABLE_PROPERTY_UNKNOWN")
        source.problems = [*faults.problems, *own, *contents.repeated_codes()]
    else:
        source.problems = contents.problems
    if not faults.problems and not contents.is_unusable:
        source.property_codes, source.load = (
            contents.property_codes,
            Estate(contents, config).mapping_set,
        )
        source.supplied_rows = contents.supplied_rows
        source.review = [
            *(questions_among(plan.doubts, trial, sum(map(len, tables))) if trial else ()),
            *faults.review,
            *contents.review[""],
            *_unmatched(config, source.inputs, contents),
        ]
    source.is_unusable = any(problem.property_code is None for problem in source.problems)
    return source


def open_files(request: Request, config: Config, standard: Standard) -> Files:
    files = Files(config, standard.register_states)
    named = dict.fromkeys(path for paths in request.tables.values() for path in paths)
    found = request.found_files
    # Files of one name are told apart by their folders, which may also name their hotels.
    files.shows_folders = len({path.name for path in (*named, *found)}) < len(named) + len(found)
    for path in named:
        files.open(path, tuple(role for role, paths in request.tables.items() if path in paths))
    for path in found:
        files.open(path, is_named=path in request.paths)
    files.faults.review += _unread_folders(request, files)
    return files


def _unread_folders(request: Request, files: Files) -> Iterator[ReviewItem]:
    """A folder beside the files may be an archive, or hold a channel that would go unchecked."""
    lists = filter(None, (request.register, request.waivers))
    read = {path.resolve() for path in (*files.paths.values(), *lists)}
    for path in request.paths:
        for folder in unread_folders(path, read):
            name = folder.relative_to(path).as_posix()
            message = (
                f'The folder "{name}" was not read. If it holds exports to check, '
                "give it too, or move them beside the other files."
            )
            yield ReviewItem("FOLDER_UNREAD", name, message)


def _tables_of(files: Files, plan: Plan, faults: Faults) -> list[Table]:
    tables = [each for each in files.tables(plan, faults) if each.role in TABLE_ROLES]
    tables.sort(key=lambda table: TABLE_ROLES.index(table.role))
    if not faults.problems:
        faults.problems += _what_is_lacking(tables, plan, faults)
    return tables


def _lists(files: Files, plan: Plan) -> dict[Role, Path]:
    """The register and the waivers, where they were among the files."""
    lists: dict[Role, Path] = {
        each.role: files.paths[each.file]
        for each in plan.tables
        if each.role in ("register", "waivers")
    }
    return lists | ({"register": files.json_register} if files.json_register else {})


def _trial(
    files: Files,
    config: Config,
    fill: Callable[[list[Table], Config], Contents],
    answers: Mapping[str, str],
) -> Estate | None:
    """The files read with more answers, or None if they cannot be checked in that way."""
    faults = Faults()
    tables = _tables_of(files, files.planner.plan({**config.answers, **answers}), faults)
    contents = fill(tables, config)
    return None if faults.problems or contents.is_unusable else Estate(contents, config)


def _what_is_lacking(tables: list[Table], plan: Plan, faults: Faults) -> Iterator[Fault]:
    """With no master, or nothing of a channel's, there is nothing to check."""
    roles = {table.role for table in tables}
    needed = {
        "the hotel's own rooms or rates, from its CRS or PMS": {"crs", "pms"},
        "a mapping table or a channel's catalogue": {"mappings", "listings"},
    }
    read_as = some_of(
        [f"{each.label} as {each.role or 'no table of these'}" for each in plan.tables], 8
    )
    lacking = [what for what, enough in needed.items() if roles.isdisjoint(enough)]
    for what in lacking:
        message = f"none of the files holds {what}. Add that export, or say which file it is"
        yield Fault("TABLE_MISSING", f"{message}. Read: {read_as}" if read_as else message)
    for item in faults.review if lacking else ():
        yield Fault(item.code, item.message, item.source, config_line=item.config_line)


def _inputs(files: Files, plan: Plan, tables: list[Table]) -> Iterator[InputTable]:
    """The first table of a file names the sheets that were passed over."""
    met = set()
    for table in tables:
        own, sheets = table.plan, files.sheets[table.plan.file]
        read = {each.sheet for each in plan.tables if each.file == own.file and each.role}
        others = [] if own.file in met else [sheet for sheet in sheets if sheet.name not in read]
        yield InputTable(
            role=table.role,
            name=own.label,
            rows=len(set(table.row_numbers.tolist())) if own.shared_by else len(table),
            columns={name: table.title(name) for name in table.titles},
            ignored_columns=list(own.ignored),
            skipped_rows=[number for number, what in own.left_out.items() if what != HEADER],
            skipped_sheets=[sheet.name for sheet in others if not sheet.is_hidden],
            hidden_sheets=[sheet.name for sheet in others if sheet.is_hidden],
            inferred=[column.field.chosen for column in own.columns if column.is_inferred],
            implied=own.implied_throughout,
            evidence=_evidence(own),
            retired_rows=list(own.retired_rows),
            hidden_rows=own.hidden_rows,
            sha256="" if own.file in met else files.digest(own.file),
        )
        met.add(own.file)
    for name in (name for name in files.paths if name not in met):
        role = next((each.role for each in plan.tables if each.file == name and each.role), None)
        why = files.passed_over.get(
            name, f"it is the {role}" if role else "none of its tables fits"
        )
        is_used = role in ("register", "waivers") or files.paths[name] == files.json_register
        yield InputTable((role or "register") if is_used else PASSED_OVER, name, 0, evidence=[why])


def _evidence(plan: TablePlan) -> list[str]:
    return ["you said so"] if plan.is_named else list(plan.why.evidence)


def _unmatched(
    config: Config, inputs: list[InputTable], contents: Contents
) -> Iterator[ReviewItem]:
    """A setting that matches nothing is probably mistyped, and would hide a break."""
    unmet = (each for each in config.channels if not contents.channel_names.in_exports(each.name))
    settings = [f"channels.{each.name}" for each in unmet]
    for role, own in config.columns.items():
        found = [table.columns for table in inputs if table.role == role and table.columns]
        read = {key_of(title) for columns in found for title in columns.values()}
        settings += [
            f"columns.{role}.{name}"
            for name, titles in own.items()
            if found and name != "ignore" and read.isdisjoint(map(key_of, titles))
        ]
    for setting in settings:
        message = f"The config's {setting} matches nothing in the exports. Is it spelt otherwise?"
        yield ReviewItem("CONFIG_UNMATCHED", "", message)
