"""Work on several cores: in processes for Python, and on threads for the notes reader."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager
from functools import partial
from threading import Thread
from typing import Any, TypeVar

_T = TypeVar("_T")
_Item = TypeVar("_Item")
_MOST_PROCESSES = 4
_ITEMS_AHEAD = 16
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
def started(jobs: Sequence[Callable[[], _T]]) -> Iterator[Iterator[_T]]:
    """Start the jobs in forked workers, and give their results in order.

    Where no worker can be had, each job runs here when its result is asked for.
    """
    if (processes := processes_available()) == 1:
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


def worked_ahead(
    work: Callable[[_Item], _T],
    items: Iterable[_Item],
    threads: int,
    worth_a_thread: Callable[[_Item], bool] = lambda _: True,
) -> Generator[tuple[_Item, _T], None, None]:
    """Each item with its result, in order. Few are drawn early, so that memory stays flat.

    Closing it drops the work that has not begun, and waits for the rest.
    """
    if threads == 1:
        yield from ((item, work(item)) for item in items)
        return
    pending: deque[tuple[_Item, Callable[[], _T]]] = deque()
    pool = futures.ThreadPoolExecutor(threads)
    try:
        for item in items:
            job = partial(work, item)
            pending.append((item, pool.submit(job).result if worth_a_thread(item) else job))
            if len(pending) > _ITEMS_AHEAD:
                oldest, result = pending.popleft()
                yield oldest, result()
        yield from ((item, result()) for item, result in pending)
    finally:
        pool.shutdown(cancel_futures=True)
