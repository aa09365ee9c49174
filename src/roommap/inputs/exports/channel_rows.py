"""From mapping tables and catalogues to rows. A table of pairs gives two for each of its own."""

import re
from collections import defaultdict
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from roommap.inputs.exports.cells import CellReader
from roommap.inputs.exports.store import Store
from roommap.inputs.fields import column_line, hint
from roommap.inputs.layouts.contents import split_code
from roommap.inputs.layouts.targets import MasterCodes
from roommap.inputs.statuses import is_placeholder, says_unmapped
from roommap.inputs.tables.sheet import Cells, Mask, blank, by_value, distinct, repeated, where
from roommap.records import KINDS, Kind, Mapping, ReviewItem
from roommap.terminal import some_of

_FEWEST_MISSES = 3
_FIGURE = re.compile(r"\d")


class _Half(NamedTuple):
    """A table with one row a code has one of these; a table of pairs has two."""

    field: str
    code: Cells
    kind: Cells
    target_fields: dict[Kind, str]
    attributes: Cells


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
        """By channel, the kinds that a table of its own holds. Under "", those for all channels."""
        self._master = master

    def add(self, reader: CellReader, channels: Cells) -> None:
        table, halves = reader.table, _halves(reader)
        active = reader.active() & reader.distributed()
        reader.refuse_blank(blank(channels) & active, "channel")
        names = [reader.names(half.kind) for half in halves]
        has_no_code = np.logical_and.reduce([blank(half.code) for half in halves])
        if has_no_code.any():  # some exports list the master's products that a channel lacks
            is_unreadable = np.any([table.has_error(half.field) for half in halves], axis=0)
            is_unnamed = np.all([where(each, self._is_no_channels_name) for each in names], axis=0)
            active &= ~has_no_code | is_unreadable | ~(is_unnamed | _says_unmapped(reader))
        reader.report_errors(active)

        for half, name in zip(halves, names, strict=True):
            target, unreadable = self._targets(reader, half, active)
            has_own_target = len(halves) == 1 or "maps_to" not in half.target_fields.values()
            is_mapped = ~blank(target) & (has_own_target and table.role == "mappings")
            lacks_code = blank(half.code) & (is_mapped | has_no_code)
            reader.refuse_blank(lacks_code & active, half.field)
            unreadable |= table.has_error(half.field, "channel", "kind")
            partner = next((other.code for other in halves if other is not half), None)
            if "partner" in table:
                partner = table.texts("partner")
            columns = half._asdict() | {"channel": channels, "partner": partner}
            columns |= {"target": target, "name": name}
            is_whole = ~blank(half.code) & ~blank(half.kind)
            self.active.add(reader, active & is_whole & ~unreadable, **columns)
            self.set_aside.add(reader, active & unreadable, **columns)
            self.inactive.add(reader, ~active, **columns)
            for channel in [""] if "channel" in table.titles else distinct(channels):
                self.kinds_on[channel].update(distinct(half.kind[is_whole]))

    def _is_no_channels_name(self, name: str) -> bool:
        return not name or any(self._master.knows(kind, name) for kind in KINDS)

    def _targets(self, reader: CellReader, half: _Half, active: Mask) -> tuple[Cells, Mask]:
        """Each row's target, and the rows whose target cannot be read."""
        table = reader.table
        targets = table.column("parent", _id)
        unreadable = np.zeros(len(table), dtype=bool)
        read = {
            field: reader.codes(field, self._target) for field in {*half.target_fields.values()}
        }
        for kind, field in half.target_fields.items():
            rows = half.kind == kind
            targets = np.where(rows, read[field], targets)
            unreadable |= rows & table.has_error(field)
            if self._misses_the_master(reader, kind, field, targets[rows & active]):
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
        self, reader: CellReader, kind: Kind, field: str, targets: Cells
    ) -> bool:
        """If most targets miss, the column is wrong: that is said once, and not row by row."""
        master, table = self._master, reader.table
        used = [target for target in distinct(targets) if target]
        misses = [target for target in used if not master.holds(kind, target)]
        if not master.codes[kind] or len(misses) <= len(used) / 2:
            return False
        if sum(master.knows(kind, target) for target in misses) >= len(used) / 2:
            self.by_name.add((table.label, kind))
            return False
        is_most_rows = where(targets, set(misses).__contains__).mean() > 0.5
        if len(misses) < _FEWEST_MISSES or not is_most_rows or field in table.layout.configured:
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

    def ids(field: str) -> Cells:
        codes = table.texts(field)
        without_figures = set(filterfalse(_FIGURE.search, filterfalse(str.isdigit, codes.tolist())))
        has_placeholders = any(code != _id(code) for code in without_figures)
        return by_value(codes, _id) if has_placeholders else codes

    def targets(*kinds: Kind) -> dict[Kind, str]:
        found = {k: [f for f in ("maps_to", f"{k}_code") if f in table] for k in kinds}
        return {kind: fields[-1] for kind, fields in found.items() if fields}

    if "channel_code" in table:
        kinds = reader.kinds()
        attributes = reader.attributes_by(kinds)
        told = targets(*KINDS)
        if len(told) == 1:  # beside a kind column, one target column serves both
            told = dict.fromkeys(KINDS, *told.values())
        return [_Half("channel_code", ids("channel_code"), kinds, told, attributes)]
    halves = []
    for kind in (kind for kind in KINDS if f"channel_{kind}_id" in table):
        field, kinds = f"channel_{kind}_id", repeated(kind, len(table))
        halves.append(_Half(field, ids(field), kinds, targets(kind), reader.attributes(kind)))
    return halves


def _id(cell: str) -> str:
    """NA may be an id, but "n/a" and "not mapped" are none."""
    code = cell.strip()
    return "" if is_placeholder(code) and not (code.isalpha() and len(code) <= 4) else code


def _says_unmapped(reader: CellReader) -> Mask:
    table = reader.table
    said = [
        table.column(f, lambda c: bool(c) and says_unmapped(c))
        for f in ("status", "mapping_status")
    ]
    return np.any(said, axis=0).astype(bool)
