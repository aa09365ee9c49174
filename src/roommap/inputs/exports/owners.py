"""Which property and which channel each row belongs to."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from roommap.attributes import GAP
from roommap.errors import DataError, Problem
from roommap.inputs.config import Config
from roommap.inputs.fields import column_line, hint
from roommap.inputs.layouts.table import Table
from roommap.inputs.slips import without_slips
from roommap.inputs.tables.sheet import Cells, distinct, repeated
from roommap.terminal import some_of

UNNAMED_PROPERTY = "PROPERTY"


class Spellings:
    """Names that differ only in letter case or by a slip are one, spelt as first met without."""

    def __init__(self, cells: Iterable[str]) -> None:
        self._first: dict[str, str] = {}
        for name in dict.fromkeys(map(str.strip, cells)):
            first = self._first.setdefault(key := _key(name), name)
            if first.casefold() != key and name.casefold() == key:
                self._first[key] = name

    @property
    def names(self) -> list[str]:
        return [name for name in self._first.values() if name]

    def __call__(self, cell: str) -> str:
        return self._first.setdefault(_key(cell), cell.strip())


@lru_cache(maxsize=2**15)
def _key(name: str) -> str:
    return without_slips(name).casefold()


def _values(table: Table, field: str) -> list[str]:
    return distinct(table.cells[field]) if field in table else []


class ChannelNames:
    """One spelling for a channel across tables. Two spellings within a table stay two channels."""

    def __init__(self, config: Config) -> None:
        self._identity = config.channel_identity
        self._preferred = Spellings(config.live_channels or ())
        self._spelt: dict[str, str] = {}
        self._by_identity: dict[str, str] = {}

    def of_rows(self, table: Table) -> Cells:
        own = Spellings(_values(table, "channel"))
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
    written = (cell for table in tables for cell in _values(table, "property"))
    spelling = Spellings([named or "", *written])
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
