"""Which property each row belongs to."""

from typing import NamedTuple

import numpy as np

from roommap.errors import DataError, Problem
from roommap.inputs.columns import config_line
from roommap.inputs.exports.cells import Spellings
from roommap.inputs.tables import Cells, Table
from roommap.terminal import some_of

UNNAMED_PROPERTY = "PROPERTY"


class Owners(NamedTuple):
    property_codes: list[str]
    of_rows: list[Cells]
    """For each table, the property of each row."""


def owners_of(tables: list[Table], named: str | None, *, needs_name: bool) -> Owners:
    """A table with no property column belongs to the sole property, if there is only one."""
    spelling = Spellings(named) if named else Spellings()
    of_rows = [table.column("property", spelling) for table in tables]
    known = spelling.names
    unowned = [table for table in tables if "property" not in table and len(table)]
    if unowned and (len(known) > 1 or (needs_name and not known)):
        raise DataError(*(_unowned(table, known) for table in unowned))
    codes = known or [UNNAMED_PROPERTY]
    return Owners(
        codes,
        [
            cells if "property" in table else np.full(len(table), codes[0], dtype=object)
            for table, cells in zip(tables, of_rows, strict=True)
        ],
    )


def _unowned(table: Table, known: list[str]) -> Problem:
    if known:
        cause = f"the exports hold several properties ({some_of(known, 3)})"
        remedy = f"Add one, or name it in the config: {config_line(table.role, 'property')}"
    else:
        cause = "a register needs the property's code"
        remedy = 'Name the property in the config: property = "its code"'
    message = f"{cause}, and this table has no property column. {remedy}"
    return Problem("TABLE_PROPERTY_MISSING", message, table.label)
