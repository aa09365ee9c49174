"""`roommap.check`: the whole job in one call, which succeeds or fails as a whole."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from roommap.checking.advised import advised
from roommap.checking.checker import Checker
from roommap.checking.decisions import Decisions
from roommap.checking.register import read_register
from roommap.checking.request import Request, SplitBy
from roommap.checking.result import Report
from roommap.checking.sources import Source, open_packets
from roommap.checking.waivers import Waivers, read_waivers
from roommap.errors import CallError, DataError, Fault, RoommapError, collected
from roommap.inputs.config import Config, read_config
from roommap.llm.caps import ModelOptions
from roommap.llm.instructions import built_in_instructions
from roommap.llm.scored_run import ScoredSetup, read_setup
from roommap.notes import builtin
from roommap.notes.events import NoteReader
from roommap.outputs.folder import publish, require_unused
from roommap.outputs.frames import CheckResult
from roommap.readers import READER_OF_ARM, Answerer, ReaderName
from roommap.readers.advice import Adviser
from roommap.readers.model_adviser import ModelAdviser
from roommap.readers.team import Team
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
    questions: Answerer = "person",
    from_run: PathLike | None = None,
    requests: PathLike | None = None,
    replies: PathLike | None = None,
) -> CheckResult:
    """Check a hotel's exports, or packets, given as files or folders, and list every break.

    The arguments are the flags of `roommap check`. Nothing is written unless `out` is given,
    but for `requests`, and the journal of a reader that calls a model.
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
        model=ModelOptions(
            max_usd,
            max_calls,
            max_tokens,
            prices,
            *map(_path, (journal, from_run, requests, replies)),
        ),
        questions=questions,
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
    adviser: Adviser | None = None,
) -> Report:
    """Open everything, report every fault together, then check.

    The browser brings its own `previous`, with the decisions made on the page, and its own way
    to run the built-in notes reader. The evaluation brings its own `adviser`.
    """
    setup = read_setup(request.model.from_run) if request.model.from_run else None
    request = _as_scored(request, setup) if setup else request
    if (request.model.requests or request.model.replies) and not request.asks_a_model:
        message = "--requests and --replies need a model: give --reader, --names or --from-run"
        raise CallError.of("INPUT_USAGE", message)
    team = Team(request.reader, request.names, builtin_reader or builtin.read_builtin)
    if not request.asks_a_model:
        return _report(request, today, previous, team)
    session = None
    if adviser is None:
        from roommap.llm.session import open_session  # its libraries are slow to load

        inputs = _configured(request, [])[0].inputs
        session = until_published.enter_context(open_session(request.model, inputs, setup))
        adviser = ModelAdviser(
            session.ask, setup.instructions if setup else built_in_instructions()
        )
    team.adviser = adviser
    report = advised(request, team, partial(_report, today=today, previous=previous, team=team))
    report.remarks.extend([session.remark] if session else [])
    return report


def _as_scored(request: Request, setup: ScoredSetup) -> Request:
    """The run's arm and cap on tokens, in place of each flag that was left at its default."""
    reader, model = READER_OF_ARM[setup.arm], request.model
    takes_names = request.names == "builtin" and "names" in setup.topics
    if model.max_tokens == ModelOptions.max_tokens:
        model = replace(model, max_tokens=setup.max_tokens)
    return replace(
        request,
        reader=reader if request.reader == "builtin" else request.reader,
        names=reader if takes_names else request.names,
        questions="model" if "questions" in setup.topics else request.questions,
        model=model,
    )


def _report(request: Request, today: date, previous: "Previous | None", team: Team) -> Report:
    problems: list[Fault] = []
    request, config = _configured(request, problems)
    day, reads_notes = request.day(today), request.reader != "off"
    standard, waivers, register = load_standard(), Waivers(), None
    with collected(problems):
        standard = load_standard(request.standard)
    if request.previous:
        from roommap.checking.previous.stored import read_previous  # a first check does without

        with collected(problems):
            previous = read_previous(request.previous)
    unusable_answers = list(
        config.learn({**request.proposed, **(previous.answers if previous else {})})
    )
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

        history = History(previous, source.inputs, config.channel_identity, notes_read=reads_notes)
    typed = previous.decisions if previous else {}
    earlier = previous.items if previous else {}
    checker = Checker(
        standard,
        register,
        team,
        Decisions(typed, waivers, earlier, day.isoformat()),
        history,
        today.isoformat(),
        request.keep_going,
    )
    has_notes = reads_notes and any(each.role in ("packet", "notes") for each in source.inputs)
    # A session's caps and journal belong to one process, and each would load the notes' weights.
    totals = checker.check_all(source, may_fork=not (team.adviser or has_notes))
    faults = source.problems + totals.faults
    if not totals.checked or (faults and not request.keep_going):
        raise DataError(*faults, *problems)

    report = checker.report(source, totals, faults)
    report = replace(
        report, reader=request.reader, names=request.names, values_seen=config.glossary.spellings()
    )
    if day != today:
        report.remarks.append(f"Dates were judged as of {day}.")
    return history.added_to(report, dict(totals.closures)) if history else report


def _source(request: Request, config: Config, day: date, standard: Standard) -> Source:
    if request.packet_files:
        return open_packets(request.packet_files)
    from roommap.checking.exports import open_exports  # packets do without numpy

    return open_exports(request, config, day, standard)


def _configured(request: Request, problems: list[Fault]) -> tuple[Request, Config]:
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
