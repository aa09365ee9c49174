"""Work on several cores: in processes for Python, and on threads for the notes reader."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import TypeVar

_T = TypeVar("_T")
_Item = TypeVar("_Item")
_MOST_PROCESSES = 4
_ITEMS_AHEAD = 16
PROPERTIES_WORTH_SHARING = 1_000


def processes_available() -> int:
    """Only Linux forks both cheaply and safely."""
    if sys.platform != "linux" or multiprocessing.current_process().daemon:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)


def shared_out(
    jobs: Sequence[Callable[[], _T]],
    processes: int,
    watched: Callable[[Iterator[int]], Iterable[int]] = iter,
) -> list[_T]:
    """Each process takes the next job when it is free, since cores are seldom equally fast.

    The jobs' numbers, up to 256 of them, wait in a pipe. `watched` sees those that are taken here.
    """
    exit_end, entry_end = os.pipe()
    os.write(entry_end, bytes(range(len(jobs))))
    os.close(entry_end)
    taken = map(ord, iter(partial(os.read, exit_end, 1), b""))
    done: dict[int, _T] = {}

    def here() -> dict[int, bytes]:
        """These need no pickling, so none is sent."""
        done.update((number, jobs[number]()) for number in watched(taken))
        return {}

    def elsewhere() -> dict[int, bytes]:
        """Pickled job by job, or this process would wait while it is all done at the end."""
        return {number: pickle.dumps(jobs[number]()) for number in taken}

    try:
        for sent in side_by_side([here, *[elsewhere] * (processes - 1)]):
            done.update((number, pickle.loads(result)) for number, result in sent.items())
    finally:
        os.close(exit_end)
    return [done[number] for number in range(len(jobs))]


def side_by_side(jobs: Sequence[Callable[[], _T]]) -> list[_T]:
    """Run the first job here, and fork for each other one, so that only its result is copied."""
    if processes_available() == 1:
        return [job() for job in jobs]
    workers = []
    try:
        for job in jobs[1:]:
            receiver, sender = multiprocessing.Pipe(duplex=False)
            worker = multiprocessing.get_context("fork").Process(
                target=_work, args=(job, receiver, sender)
            )
            worker.start()
            sender.close()
            workers.append((worker, receiver))
        results = [jobs[0](), *(receiver.recv() for _, receiver in workers)]
    finally:
        for worker, receiver in workers:
            worker.kill()
            worker.join()
            receiver.close()
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results


def _work(job: Callable[[], object], receiver: Connection, sender: Connection) -> None:
    receiver.close()  # so that this process ends if its parent is killed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    try:
        result = job()
    except BaseException as error:
        result = error
    with suppress(BrokenPipeError):
        sender.send(result)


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
    pool = ThreadPoolExecutor(threads)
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
