"""Wall time and peak memory of a whole process."""

import os
import resource
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

Command = Callable[[Path], Sequence[object]]
"""Given an empty scratch folder, the arguments to run."""


class Measure(NamedTuple):
    seconds: float
    peak_mb: float


def measure(
    commands: Sequence[Command], repeats: int, env: Mapping[str, str] | None = None
) -> list[Measure]:
    """The median of each command. They take turns, so that a noisy minute touches them all."""
    rounds = [[_once(command, env or {}) for command in commands] for _ in range(repeats)]
    return [
        Measure(
            round(statistics.median(run.seconds for run in runs), 2),
            round(statistics.median(run.peak_mb for run in runs)),
        )
        for runs in zip(*rounds, strict=True)
    ]


def _once(command: Command, env: Mapping[str, str]) -> Measure:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as errors:
        arguments = [str(argument) for argument in command(Path(scratch))]
        samples: list[int] = []
        started = time.perf_counter()
        process = psutil.Popen(
            arguments, stdout=subprocess.DEVNULL, stderr=errors, env={**os.environ, **env}
        )
        threading.Thread(target=_sample_family, args=(process, samples), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            errors.seek(0)
            raise SystemExit(f"{errors.read()}{' '.join(arguments)} failed")
    # A child's peak starts at its parent's, so the kernel's figure counts only above that.
    if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
        samples.append(usage.ru_maxrss * 1024)
    return Measure(seconds, max(samples) / 2**20)


def _sample_family(process: psutil.Process, samples: list[int]) -> None:
    """The kernel keeps one process's peak. A family's is sampled; shared pages count in each."""
    while process.is_running():
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            samples.append(sum(member.memory_info().rss for member in family))
        time.sleep(0.02 if len(samples) < 50 else 0.1)
