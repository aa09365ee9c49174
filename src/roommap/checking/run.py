"""`roommap.check`: the whole job in one call, which succeeds or fails as a whole."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from roommap.checking.job import report_on
from roommap.checking.outputs.folder import publish, require_unused
from roommap.checking.report import Report
from roommap.checking.request import ReaderName, Request
from roommap.checking.result import CheckResult
from roommap.errors import CallError, RoommapError

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]


def check(
    *packets: Paths,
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
) -> CheckResult:
    """Check packets (files or folders), or a hotel's exports, and list every break.

    The arguments are the flags of `roommap check`. Nothing is written unless `out` is given.
    A failed check raises a `RoommapError` that holds every problem found.
    """
    request = Request(
        packets=[path for each in packets for path in _paths(each)],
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
    )
    folder = _path(out)
    if folder:
        require_unused(folder)
    try:
        with _collector_paused():
            report = report_on(request, date.today())
            if folder:
                publish(report, folder)
    except RoommapError as error:
        record_failure(error, folder)
        raise
    except Exception as fault:
        # Only the type is named: the text of a foreign error may hold a path or a secret.
        message = f"an unexpected {type(fault).__name__}; run again with --debug for the traceback"
        failure = RoommapError.of("INTERNAL_ERROR", message)
        record_failure(failure, folder)
        raise failure from fault
    return CheckResult(report, folder)


def record_failure(error: RoommapError, folder: Path | None) -> None:
    """Leave result.json and exceptions.xlsx, where the folder is usable."""
    if folder:
        with suppress(CallError):
            publish(Report(date.today().isoformat(), errors=list(error.problems)), folder)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """An estate makes millions of small records and no cycles, so collecting is wasted time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _path(given: PathLike | None) -> Path | None:
    return Path(given) if given else None


def _paths(given: Paths | None) -> list[Path]:
    if not given:
        return []
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))
