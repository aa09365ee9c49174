"""Long jobs side by side. A forked process inherits the estate, so only its result is copied."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import TypeVar

_T = TypeVar("_T")
_MOST_PROCESSES = 4
PROPERTIES_WORTH_SHARING = 1_000


def processes_available() -> int:
    """Only Linux forks both cheaply and safely."""
    if sys.platform != "linux" or multiprocessing.current_process().daemon:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)


def side_by_side(jobs: Sequence[Callable[[], _T]]) -> list[_T]:
    """Run the first job here, and each other one in a process of its own."""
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
    try:
        result = job()
    except BaseException as error:
        result = error
    sender.send(result)
