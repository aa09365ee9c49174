"""The waivers file: accepted differences, named by an id or a pattern."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from roommap import channels
from roommap.checking.break_list import Break
from roommap.errors import DataError, Fault
from roommap.inputs.config import Config
from roommap.inputs.dates import has_passed

WaiverStatus = Literal["unused", "used", "expired", "values_changed"]

_WILDCARD = re.compile(r"[*?]|\[!?\]?[^\]]*\]")
_CHANNEL_PART = re.compile(r"(?<=/)[^/*?\[]+(?=/(?:room/|rate/|\*))")
_LONGEST_PIECE = 8


@dataclass(frozen=True)
class Waiver:
    pattern: str
    reason: str
    expiry: str
    values: str
    source: str
    status: WaiverStatus

    def __str__(self) -> str:
        return f"{self.reason} (until {self.expiry})"

    def values_accepted(self, found: Break, earlier: Break | None) -> str:
        """The digest of the values that this waiver accepts.

        Unless the waiver states one, a new or renewed waiver accepts the values of the previous
        check (or today's, for a new break). An unchanged waiver keeps those that it first accepted.
        """
        if self.values or not earlier:
            return self.values or found.values
        return earlier.waived_values if earlier.waiver == str(self) else earlier.values


WaiverUse = tuple[Waiver, WaiverStatus]


class _Patterns:
    """Matches an id against many wildcard patterns quickly.

    Each pattern is indexed by its rarest piece of plain text, and tried only on ids that hold it.
    """

    def __init__(self, patterns: list[str]) -> None:
        self._patterns = patterns
        self._exact: dict[str, list[int]] = defaultdict(list)
        pieces = {}
        for at, pattern in enumerate(patterns):
            if _WILDCARD.search(pattern):
                runs = _WILDCARD.split(pattern)
                pieces[at] = {piece for run in runs for piece in _pieces(run, _LONGEST_PIECE)}
            else:
                self._exact[pattern].append(at)
        uses = Counter(piece for own in pieces.values() for piece in own)
        self._by_piece: dict[str, list[int]] = defaultdict(list)
        for at, own in pieces.items():
            rarest = min(own, key=lambda piece: (not piece, uses[piece], -len(piece), piece))
            self._by_piece[rarest].append(at)
        self._lengths = set(map(len, self._by_piece))

    def exactly(self, id_: str) -> list[int]:
        return self._exact.get(id_, [])

    def matching(self, id_: str) -> list[int]:
        """The indices of the patterns that match, with exact ids first."""
        pieces = {piece for length in self._lengths for piece in _pieces(id_, length)}
        likely = sorted(
            at for piece in self._by_piece.keys() & pieces for at in self._by_piece[piece]
        )
        return self.exactly(id_) + [at for at in likely if fnmatchcase(id_, self._patterns[at])]


def _pieces(text: str, length: int) -> list[str]:
    """Every substring of this length, or the whole text if it is shorter."""
    return [text[start : start + length] for start in range(max(len(text) - length, 0) + 1)]


class Waivers:
    def __init__(
        self,
        listed: Sequence[Waiver] = (),
        channel_identity: Callable[[str], str] = channels.identity,
    ) -> None:
        self.listed = listed
        self._in_force = [waiver for waiver in listed if waiver.status != "expired"]
        self._patterns = _Patterns([waiver.pattern for waiver in self._in_force])
        self._identity = cache(channel_identity)
        self._spellings: dict[str, list[str]] = defaultdict(list)
        parts = {part for waiver in listed for part in _CHANNEL_PART.findall(waiver.pattern)}
        for spelling in sorted(map(unquote, parts)):
            self._spellings[self._identity(spelling)].append(spelling)

    def naming(self, ids: Iterable[str]) -> list[Waiver]:
        """The unexpired waivers that give one of these ids exactly, with no wildcard."""
        return [self._in_force[at] for id_ in sorted(ids) for at in self._patterns.exactly(id_)]

    def covering(
        self, found: Break, problem_ids: Iterable[str], live: Collection[str]
    ) -> Iterator[tuple[Waiver, str]]:
        """The unexpired waivers that cover a break, each with its spelling of the channel.

        A waiver may use another spelling of the channel, unless that is itself a `live` channel.
        """
        yield from ((waiver, found.channel) for waiver in self.naming(problem_ids))
        others = self._spellings.get(self._identity(found.channel), ())
        for spelling in (found.channel, *(each for each in others if each not in live)):
            for at in self._patterns.matching(found.id_on(spelling)):
                yield self._in_force[at], spelling

    def after(self, uses: list[WaiverUse]) -> list[Waiver]:
        """Each waiver with its status. One lapse outweighs any number of uses."""
        status = dict(sorted(uses, key=lambda use: use[1] == "values_changed"))
        return [replace(each, status=status.get(each, each.status)) for each in self.listed]


def read_waivers(path: Path, config: Config, today: date) -> Waivers:
    from roommap.exports.files import read_list  # packets do without numpy, which is slow to load

    waivers, problems = [], []
    for source, cells in read_list(path, "waivers", config):
        cells["id"] = cells.get("id") or cells.get("pattern", "")
        try:
            if blank := [name for name in ("id", "reason", "expiry") if not cells[name]]:
                raise ValueError(f"a waiver needs its {' and '.join(blank)}")
            status: WaiverStatus = "expired" if has_passed(cells["expiry"], today) else "unused"
        except ValueError as error:
            problems.append(Fault("TABLE_CELL", str(error), source))
            continue
        values = cells.get("values", "")
        waivers.append(
            Waiver(cells["id"], cells["reason"], cells["expiry"], values, source, status)
        )
    if problems:
        raise DataError(*problems)
    return Waivers(waivers, config.channel_identity)
