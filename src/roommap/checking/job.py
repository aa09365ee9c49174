"""From a request to a report: open everything, report every fault together, then check."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import partial

from roommap.checking.checker import Checker, Share
from roommap.checking.coverage import Unrecognised, coverage_table
from roommap.checking.history import History
from roommap.checking.parallel import PROPERTIES_WORTH_SHARING, processes_available, side_by_side
from roommap.checking.previous import read_previous
from roommap.checking.report import Report
from roommap.checking.request import ReaderName, Request
from roommap.checking.sources import Source, open_exports, open_packets
from roommap.checking.waivers import Waivers, read_waivers
from roommap.errors import DataError, Problem, collected
from roommap.inputs.config import Config, read_config
from roommap.inputs.register import read_register
from roommap.notes import builtin
from roommap.notes.events import NoteReader
from roommap.standard import load_standard

_PROPERTIES_WORTH_A_PROGRESS_BAR = 200


def report_on(request: Request, today: date) -> Report:
    request.validate()
    reader = _reader(request.reader)

    problems: list[Problem] = []
    standard, config, waivers = load_standard(), Config(), Waivers()
    source, register, previous = Source(), None, None
    with collected(problems):
        standard = load_standard(request.standard)
    with collected(problems):
        config = read_config(request.config) if request.config else config
        if not request.packets:
            source = open_exports(request, config, today)
    if request.packets:
        source = open_packets(request.packet_files)
    with collected(problems):
        if request.register:
            states = read_register(request.register, standard, config.columns.get("register"))
            register = {code.casefold(): state for code, state in states.items()}
    with collected(problems):
        if request.waivers:
            waivers = read_waivers(request.waivers, config.columns.get("waivers", {}), today)
    with collected(problems):
        previous = read_previous(request.previous) if request.previous else None

    source.spoilt |= bool(problems)
    history = History(previous, source.inputs, notes_read=bool(reader)) if previous else None
    checker = Checker(
        standard, register, reader, waivers, history, today.isoformat(), request.keep_going
    )
    has_notes = request.packets or request.tables["notes"]
    whole = _check_all(checker, source, request.reader if has_notes else "off")
    faults = source.problems + whole.problems
    if not whole.checked or (faults and not request.keep_going):
        raise DataError(*faults, *problems)

    report = _report(checker, source, whole, faults)
    report = replace(report, reader=request.reader, values_seen=config.glossary.spellings())
    return _with_history(report, history, whole) if history else report


def _check_all(checker: Checker, source: Source, reader: ReaderName) -> Share:
    codes = source.property_codes
    if reader != "off":  # the notes then take most of the time
        threads = builtin.THREADS if reader == "builtin" else 1
        return checker.check(source, _with_progress(codes), threads)
    shares = processes_available() if len(codes) >= PROPERTIES_WORTH_SHARING else 1
    first, *others = (
        codes[len(codes) * index // shares : len(codes) * (index + 1) // shares]
        for index in range(shares)
    )
    jobs = [partial(checker.check, source, part) for part in (_with_progress(first), *others)]
    return sum(side_by_side(jobs), Share())


def _report(checker: Checker, source: Source, whole: Share, faults: list[Problem]) -> Report:
    for code in {problem.property_code or "" for problem in faults}:
        whole.rows["not_compared"] += source.supplied_rows[code]
    if whole.rows.total() != source.supplied_rows.total():
        raise AssertionError("the outcomes do not add up to the rows supplied")

    by_code = {each.property_code: each for each in whole.checked}
    first_met: dict[object, Unrecognised] = {}
    for met in whole.unrecognised:
        if first_met.setdefault(met.value, met) is met:
            by_code[met.property_code].review.append(met.item)
    return Report(
        checked_on=checker.today,
        standard=checker.standard.name,
        properties=whole.checked,
        rows=whole.rows,
        errors=faults,
        general_review=source.review,
        remarks=checker.remarks(whole),
        waivers=checker.waivers.after(whole.waiver_uses),
        coverage=coverage_table(whole.tally),
        inputs=source.inputs,
    )


def _with_history(report: Report, history: History, whole: Share) -> Report:
    listed_ids = {found.id for each in whole.checked for found in each.breaks}
    return replace(
        report,
        closed=history.closed(listed_ids, set(whole.fixed_ids)),
        drift=history.column_drift() + history.value_drift(report.values_seen),
        general_review=report.general_review + history.column_drift(),
        values_seen=history.with_earlier(report.values_seen),
    )


def _reader(name: ReaderName) -> NoteReader | None:
    if name == "builtin":
        return builtin.read_builtin
    if name == "model":
        from roommap.notes.model import model_reader  # httpx is slow to load

        return model_reader()
    return None


def _with_progress(codes: list[str]) -> Iterable[str]:
    """Shares are of one size, so the first one's progress stands for all."""
    if len(codes) < _PROPERTIES_WORTH_A_PROGRESS_BAR:
        return codes
    from tqdm import tqdm

    layout = "Checking {percentage:3.0f}% |{bar}| {remaining} left"
    bar: Iterable[str] = tqdm(codes, bar_format=layout, leave=False, disable=None)
    return bar
