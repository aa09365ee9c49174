"""Many shell-style patterns, tried against many texts in about the time of one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import chain


class Patterns:
    """Each pattern is indexed by its longest plain text, and tried only on texts that hold it."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._by_run: dict[str, list[str]] = defaultdict(list)
        for pattern in patterns:
            runs = re.split(r"[*?]|\[.*", pattern, flags=re.DOTALL)
            self._by_run[max(runs, key=len)].append(pattern)
        self._lengths = {len(run) for run in self._by_run}

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._by_run.values())

    def __bool__(self) -> bool:
        return bool(self._by_run)

    def match(self, text: str) -> bool:
        runs = (text[at : at + n] for n in self._lengths for at in range(len(text) - n + 1))
        return any(fnmatchcase(text, each) for run in runs for each in self._by_run.get(run, ()))
