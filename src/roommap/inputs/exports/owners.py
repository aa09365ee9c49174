"""Which property and which channel each row belongs to."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from roommap.attributes import GAP
from roommap.errors import DataError, Problem
from roommap.inputs.config import Config
from roommap.inputs.fields import column_line, hint
from roommap.inputs.layouts.table import Table
from roommap.inputs.slips import without_slips
from roommap.inputs.tables.sheet import Cells, factorized, repeated
from roommap.terminal import some_of

UNNAMED_PROPERTY = "PROPERTY"


class Spellings:
    """Names that differ only in letter case or by a slip are one.

    It is spelt as first met, unless more rows have it with or without the slip.
    """

    def __init__(self, rows_with: Counter[str]) -> None:
        self._spelt: dict[str, str] = {}
        for name, rows in rows_with.items():
            held = self._spelt.setdefault(key := _key(name), name)
            if rows > rows_with[held] and name.casefold() != held.casefold():
                self._spelt[key] = name

    @property
    def names(self) -> list[str]:
        return [name for name in self._spelt.values() if name]

    def __call__(self, cell: str) -> str:
        return self._spelt.setdefault(_key(cell), cell.strip())


@lru_cache(maxsize=2**15)
def _key(name: str) -> str:
    return without_slips(name).casefold()


def _rows_with(tables: Iterable[Table], field: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for codes, values in (factorized(table.cells[field]) for table in tables if field in table):
        for value, rows in zip(values, np.bincount(codes).tolist(), strict=True):
            counts[value.strip()] += rows
    return counts


class ChannelNames:
    """One spelling for a channel across tables. Two spellings within a table stay two channels."""

    def __init__(self, config: Config) -> None:
        self._identity = config.channel_identity
        self._preferred = Spellings(Counter(map(str.strip, config.live_channels or ())))
        self._spelt: dict[str, str] = {}
        self._by_identity: dict[str, str] = {}

    def of_rows(self, table: Table) -> Cells:
        own = Spellings(_rows_with([table], "channel"))
        identities = {self._preferred(name): self._identity(name) for name in own.names}
        spellings = Counter(identities.values())
        for name, identity in identities.items():
            first = self._by_identity.setdefault(identity, name)
            self._spelt.setdefault(_key(name), first if spellings[identity] == 1 else name)
        return table.column("channel", lambda cell: self._spelt.get(_key(cell), ""))

    def in_exports(self, spelling: str) -> str | None:
        """How the exports spell the channel that a config names, if they have it."""
        exact = self._spelt.get(_key(spelling))
        return exact or self._by_identity.get(self._identity(spelling))


class Owners(NamedTuple):
    property_codes: list[str]
    of_rows: list[Cells]
    """For each table, the property of each row."""


def owners_of(tables: list[Table], named: str | None, *, needs_name: bool) -> Owners:
    """A table with no property column belongs to the sole property, if there is only one."""
    rows_with = Counter({named.strip(): sum(map(len, tables))} if named else {})  # it prevails
    rows_with.update(_rows_with(tables, "property"))
    spelling = Spellings(rows_with)
    of_rows = [table.column("property", spelling) for table in tables]
    known = spelling.names
    unowned = [table for table in tables if "property" not in table and len(table)]
    if unowned and (len(known) > 1 or (needs_name and not known)):
        raise DataError(*dict.fromkeys(_unowned(table, known) for table in unowned))
    codes = known or [UNNAMED_PROPERTY]
    return Owners(
        codes,
        [
            cells if "property" in table else repeated(codes[0], len(table))
            for table, cells in zip(tables, of_rows, strict=True)
        ],
    )


def _unowned(table: Table, known: list[str]) -> Problem:
    if known:
        cause = f"the exports hold several properties ({some_of(known, 3)})"
        what, line = (
            "the header of one that says whose a row is",
            column_line(table.role, "property"),
        )
    else:
        cause = "a register needs the property's code"
        what, line = "the code", f'property = "{GAP}"'
    message = f"{cause}, and this table has no property column. {hint(what, line)}"
    return Problem("TABLE_PROPERTY_MISSING", message, table.label, config_line=line)
