"""Jobs on several cores, where processes can be forked, and otherwise one after another."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeVar

_T = TypeVar("_T")
_MOST_PROCESSES = 4
PROPERTIES_WORTH_SHARING = 1_000

_jobs: Sequence[Callable[[], Any]] = ()
"""Set only in a worker, which inherits its jobs so that their tables need not be pickled."""


def processes_available() -> int:
    """Only Linux forks both cheaply and safely."""
    if sys.platform != "linux":
        return 1
    from multiprocessing import current_process  # a small check does without this import

    return 1 if current_process().daemon else min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)


@contextmanager
def started(jobs: Sequence[Callable[[], _T]], *, is_worth_it: bool) -> Iterator[Iterator[_T]]:
    """Start the jobs in forked workers, and give their results in order.

    Where no worker is wanted or can be had, each job runs here when its result is asked for.
    """
    if not is_worth_it or (processes := processes_available()) == 1:
        yield (job() for job in jobs)
        return
    from multiprocessing import get_context

    pool = futures.ProcessPoolExecutor(
        min(processes, len(jobs)), get_context("fork"), _start, (jobs,)
    )
    try:
        yield pool.map(_run, range(len(jobs)))
    finally:
        pool.shutdown(cancel_futures=True)


def _start(jobs: Sequence[Callable[[], Any]]) -> None:
    global _jobs
    _jobs = jobs
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would wait for ever for a parent that was killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(number: int) -> Any:
    return _jobs[number]()
