"""From a request to a report: open everything, report every fault together, then check."""

from collections.abc import Iterable
from datetime import date

from roommap.checking.checker import Checker
from roommap.checking.history import History
from roommap.checking.previous import read_previous
from roommap.checking.report import Report
from roommap.checking.request import ReaderName, Request
from roommap.checking.sources import Source, open_exports, open_packets
from roommap.checking.waivers import Waivers, read_waivers
from roommap.errors import DataError, Problem, collected
from roommap.inputs.config import Config, read_config
from roommap.inputs.register import read_register
from roommap.notes.events import NoteReader
from roommap.records import MappingSet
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

    def doomed() -> bool:
        return bool(problems or source.spoilt or (source.problems and not request.keep_going))

    history = History(previous, source.inputs, notes_read=bool(reader)) if previous else None
    checker = Checker(standard, register, reader, waivers, history, today)
    # A doomed check still draws every mapping set, to find the other faults.
    checked = [checker.check(each) for each in _with_progress(source) if not doomed()]
    if doomed() or not checked:
        raise DataError(*source.problems, *problems)

    for code in {problem.property_code or "" for problem in source.problems}:
        checker.rows["not_compared"] += source.supplied_rows[code]
    if checker.rows.total() != source.supplied_rows.total():
        raise AssertionError("the outcomes do not add up to the rows supplied")

    values_seen = config.glossary.spellings()
    column_drift = history.column_drift() if history else []
    return Report(
        checked_on=today.isoformat(),
        standard=standard.name,
        reader=request.reader,
        properties=checked,
        rows=checker.rows,
        errors=source.problems,
        remarks=checker.remarks(checked),
        closed=history.closed() if history else [],
        drift=column_drift + history.value_drift(values_seen) if history else [],
        general_review=column_drift,
        waivers=waivers.listed,
        coverage=checker.coverage.table(),
        inputs=source.inputs,
        values_seen=history.with_earlier(values_seen) if history else values_seen,
    )


def _reader(name: ReaderName) -> NoteReader | None:
    """Imported on demand: each brings libraries that the others do without."""
    if name == "builtin":
        from roommap.notes.builtin import read_builtin

        return read_builtin
    if name == "model":
        from roommap.notes.model import model_reader

        return model_reader()
    return None


def _with_progress(source: Source) -> Iterable[MappingSet]:
    if len(source.property_codes) < _PROPERTIES_WORTH_A_PROGRESS_BAR:
        return source
    from tqdm import tqdm

    total = len(source.property_codes)
    bar: Iterable[MappingSet] = tqdm(
        source, "Checking", total, leave=False, unit=" properties", disable=None
    )
    return bar
