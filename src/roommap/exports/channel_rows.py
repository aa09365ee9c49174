"""Turns mapping tables and catalogues into `Mapping` rows. A room-and-rate pair becomes two."""

import re
from collections import defaultdict
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from roommap.attributes import Attributes
from roommap.exports.cells import CellReader
from roommap.exports.master_codes import MasterCodes
from roommap.exports.sisters import Sisters
from roommap.exports.store import Store
from roommap.exports.table import Table
from roommap.inputs.fields import column_line, hint
from roommap.inputs.spellings import split_code
from roommap.inputs.statuses import is_placeholder, says_unmapped
from roommap.inputs.tables.column import Column, Mask
from roommap.plan.shapes import PAIRS_WITH_ONE_ID
from roommap.records import KINDS, Kind, Mapping, ReviewItem
from roommap.terminal import some_of

_FEWEST_MISSES = 3
_FIGURE = re.compile(r"\d")


class _Half(NamedTuple):
    """The columns for one channel code in each row. A table of pairs has two such halves."""

    field: str
    code: Column[str]
    kind: Column[str]
    target_fields: dict[Kind, str]
    attributes: Column[Attributes]


class ChannelRows:
    """The rows of all the mapping tables, or of all the catalogues.

    A catalogue's row has no target, so that field holds its parent rate.
    """

    def __init__(self, master: MasterCodes) -> None:
        self.active, self.inactive = Store(Mapping), Store(Mapping)
        self.set_aside = Store(Mapping)
        """Rows in force whose channel, kind or target cannot be read."""
        self.by_name: set[tuple[str, Kind]] = set()
        """The tables whose targets, of that kind, are the master's names or PMS codes."""
        self.kinds_on: dict[str, set[str]] = defaultdict(set)
        """By channel, the kinds that its tables map. Tables with a channel column go under ""."""
        self.half_mapped: dict[Kind, Table] = {}
        """For each kind, a table of pairs that gives its ids or its targets, but not both."""
        self.live_anywhere: set[str] = set()
        self.sisters = Sisters()
        self._master = master

    def add(self, reader: CellReader, channels: Column[str]) -> None:
        table, halves = reader.table, _halves(reader)
        active = reader.active() & reader.distributed()
        reader.report_blank(~channels.where() & active, "channel")
        names = [reader.names(half.kind) for half in halves]
        have_codes = [half.code.where() for half in halves]
        has_no_code = ~np.logical_or.reduce(have_codes)
        if has_no_code.any():  # some exports list the master's products that a channel lacks
            is_unreadable = np.any([table.has_error(half.field) for half in halves], axis=0)
            is_unnamed = np.all([each.where(self._is_no_channels_name) for each in names], axis=0)
            active &= ~has_no_code | is_unreadable | ~(is_unnamed | _says_unmapped(reader))
        reader.report_errors(active)
        self.live_anywhere.update(channels.take(active).values)
        if "channel_hotel_id" in table:
            ids = _ids(table, "channel_hotel_id")
            self.sisters.add("hotel", active, channels, ids, reader.properties)

        for half, name, has_code in zip(halves, names, have_codes, strict=True):
            target, unreadable = self._targets(reader, half, active)
            has_own_target = len(halves) == 1 or "maps_to" not in half.target_fields.values()
            is_mapped = target.where() & (has_own_target and table.role == "mappings")
            lacks_code = ~has_code & (is_mapped | has_no_code)
            reader.report_blank(lacks_code & active, half.field)
            unreadable |= table.has_error(half.field, "channel", "kind") | ~reader.is_readable
            unreadable |= lacks_code | ~channels.where() | ~half.kind.where()
            partner = next((other.code for other in halves if other is not half), None)
            if "partner" in table:
                partner = table.column("partner", str.strip)
            columns = half._asdict() | {"channel": channels, "partner": partner}
            columns |= {"target": target, "name": name}
            is_whole = has_code & half.kind.where()
            self.active.add(reader, active & is_whole & ~unreadable, **columns)
            self.set_aside.add(reader, active & unreadable, **columns)
            self.inactive.add(reader, ~active, **columns)
            self.sisters.add(
                "room", active & half.kind.equals("room"), channels, half.code, reader.properties
            )
            if "partner" in table:
                self.half_mapped["room" if half.field == "channel_rate_id" else "rate"] = table
            for channel in [""] if "channel" in table.titles else channels.values:
                self.kinds_on[channel].update(half.kind.take(is_whole).values)

    def _is_no_channels_name(self, name: str) -> bool:
        return not name or any(self._master.knows(kind, name) for kind in KINDS)

    def _targets(self, reader: CellReader, half: _Half, active: Mask) -> tuple[Column[str], Mask]:
        """Each row's target, and the rows whose target cannot be read."""
        table = reader.table
        targets = _ids(table, "parent")
        unreadable = np.zeros(len(table), dtype=bool)
        read = {
            field: reader.codes(field, self._target) for field in {*half.target_fields.values()}
        }
        for kind, field in half.target_fields.items():
            rows = half.kind.equals(kind)
            targets = targets.replaced(rows, read[field])
            unreadable |= rows & table.has_error(field)
            if self._misses_the_master(reader, kind, field, targets.take(rows & active)):
                unreadable |= rows
        return targets, unreadable

    def _target(self, cell: str) -> str:
        """A placeholder is no target, unless a master holds it as a code."""
        if not any(self._master.holds_exactly(kind, cell) for kind in KINDS):
            code = split_code(cell)[0]
            if any(self._master.holds_exactly(kind, code) for kind in KINDS):
                return code
            if is_placeholder(cell):
                return ""
        return cell

    def _misses_the_master(
        self, reader: CellReader, kind: Kind, field: str, targets: Column[str]
    ) -> bool:
        """Whether most targets are not in the master, so that the wrong column was likely read.

        That is reported once, in place of an orphan for every row.
        """
        master, table = self._master, reader.table
        used = [target for target in dict.fromkeys(targets.values) if target]
        misses = [target for target in used if not master.holds(kind, target)]
        if not master.codes[kind] or len(misses) <= len(used) / 2:
            return False
        if sum(master.knows(kind, target) for target in misses) >= len(used) / 2:
            self.by_name.add((table.label, kind))
            return False
        is_most_rows = targets.where(set(misses).__contains__).mean() > 0.5
        if len(misses) < _FEWEST_MISSES or not is_most_rows or table.is_answered(field):
            return False
        line = column_line("mappings", field)
        message = (
            f"Most values of the column {table.title(field)!r}, such as {some_of(misses, 3)}, are "
            f"not {kind} codes of the {master.role.upper()}, so its rows were not checked. "
        ) + hint("the right column's header (or this one's, to list them as orphans)", line)
        reader.review.append(("", ReviewItem("COLUMN_MISSES_MASTER", table.label, message, line)))
        return True


def _halves(reader: CellReader) -> list[_Half]:
    table = reader.table

    def targets(*kinds: Kind) -> dict[Kind, str]:
        found = {k: [f for f in ("maps_to", f"{k}_code") if f in table] for k in kinds}
        return {kind: fields[-1] for kind, fields in found.items() if fields}

    if table.plan.shape.chosen == PAIRS_WITH_ONE_ID:  # its rooms go by the hotel's own codes
        id_fields: dict[Kind, str] = {"room": "room_code", "rate": "channel_code"}
    elif "channel_code" in table:
        kinds = reader.kinds() if "kind" in table else table.column("rate_code", _kind_by_rate)
        attributes = reader.attributes_by(kinds)
        told = targets(*KINDS)
        return [_Half("channel_code", _ids(table, "channel_code"), kinds, told, attributes)]
    else:
        id_fields = {kind: f"channel_{kind}_id" for kind in KINDS if f"channel_{kind}_id" in table}
    return [
        _Half(
            field,
            _ids(table, field),
            Column.repeating(str(kind), len(table)),
            targets(kind),
            reader.attributes(kind),
        )
        for kind, field in id_fields.items()
    ]


def _kind_by_rate(rate_code: str) -> str:
    """A row's kind, in a table with a target column for each: a rate if it has a rate code."""
    return "room" if is_placeholder(rate_code) else "rate"


def _ids(table: Table, field: str) -> Column[str]:
    """The ids, with "n/a" and "not mapped" made blank. A short word such as NA is kept."""
    ids = table.column(field, str.strip)
    worded = filterfalse(_FIGURE.search, filterfalse(str.isdigit, ids.values))
    none = {id_ for id_ in worded if is_placeholder(id_) and not (id_.isalpha() and len(id_) <= 4)}
    return ids.map(lambda id_: "" if id_ in none else id_) if none - {""} else ids


def _says_unmapped(reader: CellReader) -> Mask:
    said = (reader.table.column(field, str) for field in ("status", "mapping_status"))
    rows: Mask = np.any([each.where(lambda c: c and says_unmapped(c)) for each in said], axis=0)
    return rows
