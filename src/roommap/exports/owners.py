"""Which property and which channel each row belongs to."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from roommap.attributes import GAP
from roommap.errors import Fault
from roommap.exports.table import Table
from roommap.inputs.config import Config
from roommap.inputs.fields import column_line, hint
from roommap.inputs.slips import without_slips
from roommap.inputs.tables.column import Column
from roommap.records import UNNAMED_PROPERTY
from roommap.terminal import some_of


class Spellings:
    """Gives one spelling to names that differ only in case or by a slip, as "H12" and "h12." do.

    The first spelling met wins, unless more rows use one that differs from it by more than case.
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
    for table in (table for table in tables if field in table):
        counts.update(table.cells[field].map(str.strip).counts())
    return counts


class ChannelNames:
    """One spelling for a channel across tables. Two spellings within a table stay two channels."""

    def __init__(self, config: Config) -> None:
        self._identity = config.channel_identity
        self._preferred = Spellings(Counter(map(str.strip, config.live_channels or ())))
        self._spelt: dict[str, str] = {}
        self._by_identity: dict[str, str] = {}

    def of_rows(self, table: Table) -> Column[str]:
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
    of_rows: dict[int, Column[str]]
    """By table number, the property of each row. A table whose property is unknown is absent."""
    unowned: list[tuple[Table, Fault]]
    """The tables whose property is unknown."""
    of_notes_alone: list[str]
    """The hotels that only a tracker names."""


def owners_of(tables: list[Table], named: str | None, *, needs_name: bool) -> Owners:
    """A table with no property column belongs to the sole property, if there is only one."""
    rows_with = Counter({named.strip(): sum(map(len, tables))} if named else {})  # it prevails
    rows_with.update(
        _rows_with(
            (each for each in tables if each.role != "notes" or each.plan.is_named), "property"
        )
    )
    spelling = Spellings(rows_with)
    known = spelling.names
    owners = Owners(known or [UNNAMED_PROPERTY], {}, [], [])
    for number, table in enumerate(tables):
        # A tracker may call the one hotel what it likes.
        is_the_sole_hotels = len(known) <= 1 and table.role == "notes" and not table.plan.is_named
        if "property" in table and not (
            is_the_sole_hotels and len(table.cells["property"].values) == 1
        ):
            owners.of_rows[number] = table.column("property", spelling)
        elif len(table) and (len(known) > 1 or (needs_name and not known)):
            owners.unowned.append((table, _unowned(table, known)))
        else:
            owners.of_rows[number] = Column.repeating(owners.property_codes[0], len(table))
    return owners._replace(of_notes_alone=spelling.names[len(known) :])


def _unowned(table: Table, known: list[str]) -> Fault:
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
    return Fault("TABLE_PROPERTY_MISSING", message, table.label, config_line=line)
