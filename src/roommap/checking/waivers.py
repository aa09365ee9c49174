"""Accepted differences. A waiver lapses when it expires, or when the values change."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from roommap.checking.break_list import Break
from roommap.errors import DataError, Problem
from roommap.inputs.dates import has_passed
from roommap.inputs.fields import OwnHeaders

WaiverStatus = Literal["unused", "used", "expired", "values_changed"]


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


WaiverUse = tuple[Waiver, WaiverStatus]


@dataclass
class Waivers:
    listed: list[Waiver] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._by_id: dict[str, list[Waiver]] = {}
        self._with_wildcards = []
        for waiver in self.listed:
            if re.search(r"[*?\[]", waiver.pattern):
                self._with_wildcards.append(waiver)
            else:
                self._by_id.setdefault(waiver.pattern, []).append(waiver)

    def apply(self, found: Break, earlier: Break | None) -> list[WaiverUse]:
        """Waive an open break, if a waiver in force covers it with the values that it has now."""
        uses: list[WaiverUse] = []
        patterns = (w for w in self._with_wildcards if fnmatchcase(found.id, w.pattern))
        for waiver in (*self._by_id.get(found.id, ()), *patterns):
            if found.state == "open" and waiver.status != "expired":
                accepted = _values_accepted(waiver, earlier) if earlier else found.values
                found.waiver, found.waived_values = str(waiver), waiver.values or accepted
                if found.waived_values == found.values:
                    found.state = "waived"
                uses.append((waiver, "used" if found.state == "waived" else "values_changed"))
        return uses

    def after(self, uses: list[WaiverUse]) -> list[Waiver]:
        """Each waiver with its status. One lapse outweighs any number of uses."""
        status = dict(sorted(uses, key=lambda use: use[1] == "values_changed"))
        return [replace(each, status=status.get(each, each.status)) for each in self.listed]


def _values_accepted(waiver: Waiver, seen: Break) -> str:
    """A new or renewed waiver accepts what its writer last saw; an old one, what it first did."""
    return seen.waived_values if seen.waiver == str(waiver) else seen.values


def read_waivers(path: Path, own: OwnHeaders, today: date) -> Waivers:
    # pandas is slow to load, and packets do without it.
    from roommap.inputs.layouts.reading import read_records

    waivers, problems = [], []
    for source, cells in read_records(path, "waivers", own):
        cells["id"] = cells.get("id") or cells.get("pattern", "")
        try:
            if blank := [name for name in ("id", "reason", "expiry") if not cells[name]]:
                raise ValueError(f"a waiver needs its {' and '.join(blank)}")
            status: WaiverStatus = "expired" if has_passed(cells["expiry"], today) else "unused"
        except ValueError as error:
            problems.append(Problem("TABLE_CELL", str(error), source))
            continue
        values = cells.get("values", "")
        waivers.append(
            Waiver(cells["id"], cells["reason"], cells["expiry"], values, source, status)
        )
    if problems:
        raise DataError(*problems)
    return Waivers(waivers)
