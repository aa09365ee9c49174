"""`roommap.check`: the whole job in one call, which succeeds or fails as a whole."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from roommap.checking.checker import Checker
from roommap.checking.decisions import Decisions
from roommap.checking.register import read_register
from roommap.checking.request import Request, SplitBy
from roommap.checking.result import Report
from roommap.checking.sources import Source, open_packets
from roommap.checking.waivers import Waivers, read_waivers
from roommap.errors import CallError, DataError, Problem, RoommapError, collected
from roommap.inputs.config import Config, read_config
from roommap.llm.caps import ModelOptions
from roommap.notes import builtin
from roommap.notes.events import NoteReader
from roommap.outputs.folder import publish, require_unused
from roommap.outputs.frames import CheckResult
from roommap.readers import CALLING_A_MODEL, ReaderName
from roommap.readers.choice import name_reader, note_reader
from roommap.standard import Standard, load_standard

if TYPE_CHECKING:
    from roommap.checking.previous.stored import Previous

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]


def check(
    *paths: Paths,
    crs: Paths | None = None,
    pms: Paths | None = None,
    mappings: Paths | None = None,
    listings: Paths | None = None,
    notes: Paths | None = None,
    register: PathLike | None = None,
    out: PathLike | None = None,
    reader: ReaderName = "builtin",
    previous: PathLike | None = None,
    waivers: PathLike | None = None,
    config: PathLike | None = None,
    standard: PathLike | None = None,
    keep_going: bool = False,
    as_of: date | str | None = None,
    names: ReaderName = "builtin",
    split_by: SplitBy | None = None,
    max_usd: float = ModelOptions.max_usd,
    max_calls: int = ModelOptions.max_calls,
    max_tokens: int = ModelOptions.max_tokens,
    prices: str = "",
    journal: PathLike | None = None,
) -> CheckResult:
    """Check a hotel's exports, or packets, given as files or folders, and list every break.

    The arguments are the flags of `roommap check`. Nothing is written unless `out` is given,
    but for the journal of a reader that calls a model.
    A failed check raises a `RoommapError` that holds every problem found.
    """
    request = Request(
        paths=[path for each in paths for path in _paths(each)],
        tables={
            "crs": _paths(crs),
            "pms": _paths(pms),
            "mappings": _paths(mappings),
            "listings": _paths(listings),
            "notes": _paths(notes),
        },
        register=_path(register),
        previous=_path(previous),
        waivers=_path(waivers),
        config=_path(config),
        standard=_path(standard),
        reader=reader,
        keep_going=keep_going,
        as_of=as_of,
        names=names,
        split_by=split_by,
        model=ModelOptions(max_usd, max_calls, max_tokens, prices, _path(journal)),
    )
    folder = _path(out)
    if folder:
        require_unused(folder)
    try:
        with ExitStack() as until_published:
            report = report_on(request, date.today(), until_published)
            if folder:
                publish(report, folder, split_by)
    except RoommapError as error:
        record_failure(error, folder)
        raise
    except Exception as fault:
        failure = _failure_from(fault)
        record_failure(failure, folder)
        raise failure from fault
    return CheckResult(report, folder)


def report_on(
    request: Request,
    today: date,
    until_published: ExitStack,
    *,
    previous: "Previous | None" = None,
    builtin_reader: NoteReader | None = None,
) -> Report:
    """Open everything, report every fault together, then check.

    The browser brings its own `previous`, with the decisions made on the page, and its own way
    to run the built-in notes reader.
    """
    problems: list[Problem] = []
    request, config = _configured(request, problems)
    day = request.day(today)
    session = None
    if request.reader in CALLING_A_MODEL or request.names in CALLING_A_MODEL:
        from roommap.llm.session import open_session  # its libraries are slow to load

        session = until_published.enter_context(open_session(request.model, request.inputs))
    ask = session.ask if session else None
    reader = note_reader(request.reader, builtin_reader or builtin.read_builtin, ask)

    standard, waivers, register = load_standard(), Waivers(), None
    with collected(problems):
        standard = load_standard(request.standard)
    if request.previous:
        from roommap.checking.previous.stored import read_previous  # a first check does without

        with collected(problems):
            previous = read_previous(request.previous)
    unusable_answers = list(config.learn(previous.answers if previous else {}))
    source = _source(request, config, day, standard)
    source.review += unusable_answers
    with collected(problems):
        if path := request.register or source.lists.get("register"):
            register = read_register(path, standard, config)
    with collected(problems):
        if path := request.waivers or source.lists.get("waivers"):
            waivers = read_waivers(path, config, day)

    source.is_unusable |= bool(problems)
    history = None
    if previous:
        from roommap.checking.history import History

        history = History(previous, source.inputs, config.channel_identity, notes_read=bool(reader))
    typed = previous.decisions if previous else {}
    earlier = previous.items if previous else {}
    checker = Checker(
        standard,
        register,
        reader,
        name_reader(request.names, ask),
        Decisions(typed, waivers, earlier, day.isoformat()),
        history,
        today.isoformat(),
        request.keep_going,
    )
    has_notes = reader and any(each.role in ("packet", "notes") for each in source.inputs)
    # A session's caps and journal belong to one process, and each would load the notes' weights.
    totals = checker.check_all(source, may_fork=not (session or has_notes))
    faults = source.problems + totals.faults
    if not totals.checked or (faults and not request.keep_going):
        raise DataError(*faults, *problems)

    report = checker.report(source, totals, faults)
    report = replace(
        report, reader=request.reader, names=request.names, values_seen=config.glossary.spellings()
    )
    if session:
        report.remarks.append(session.remark)
    if day != today:
        report.remarks.append(f"Dates were judged as of {day}.")
    return history.added_to(report, dict(totals.closures)) if history else report


def _source(request: Request, config: Config, day: date, standard: Standard) -> Source:
    if request.packet_files:
        return open_packets(request.packet_files)
    from roommap.checking.exports import open_exports  # packets do without numpy

    return open_exports(request, config, day, standard)


def _configured(request: Request, problems: list[Problem]) -> tuple[Request, Config]:
    """The request with the config's files, once it is known to be a sound call."""
    config = Config()
    if request.has_usable_config and request.config:
        config = read_config(request.config, problems)
        request = request.with_files(config.files, request.config.parent)
        if problems and not request.paths and not any(request.tables.values()):
            raise DataError(*problems)
    request.validate()
    return request, config


def _failure_from(fault: Exception) -> RoommapError:
    if isinstance(fault, FileNotFoundError | PermissionError) and fault.filename:
        message = "this file was deleted, moved or locked while the check ran"
        return CallError.of("INPUT_NOT_FOUND", message, Path(fault.filename).name)
    # Only the type is named: the text of a foreign error may hold a path or a secret.
    message = f"an unexpected {type(fault).__name__}; run again with --debug for the traceback"
    return RoommapError.of("INTERNAL_ERROR", message)


def record_failure(error: RoommapError, folder: Path | None) -> None:
    """Leave result.json and exceptions.xlsx, where the folder is usable."""
    if folder:
        with suppress(CallError):
            publish(Report(date.today().isoformat(), errors=list(error.problems)), folder)


def _path(given: PathLike | None) -> Path | None:
    return Path(given) if given else None


def _paths(given: Paths | None) -> list[Path]:
    if not given:
        return []
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))
