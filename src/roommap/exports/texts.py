"""Compares, as text, the columns of no known meaning that a master and the mappings share."""

from collections.abc import Iterable, Iterator

import numpy as np

from roommap.attributes.words import fold
from roommap.exports.table import Table
from roommap.inputs.fields import OTHER
from roommap.inputs.statuses import answer_of, is_placeholder
from roommap.records import BreakClass, Leak, Mapping, Master, Product, link_of


class SharedTexts:
    def __init__(self, tables: Iterable[Table]) -> None:
        self._tables = [
            each for each in tables if any(name.startswith(OTHER) for name in each.cells)
        ]

    def differences(
        self, rows: Iterable[Mapping], master: Master, master_name: str
    ) -> Iterator[Leak]:
        reported = set()
        for row in rows if self._tables else ():
            product = master.get(row.kind, {}).get(row.target)
            own, theirs = self._cells(product) if product else {}, self._cells(row)
            differing = [
                f'{title} "{cell}", where the {master_name} has "{own[name][1]}"'
                for name, (title, cell) in theirs.items()
                if name in own and _meaning(cell) != _meaning(own[name][1])
            ]
            if differing and link_of(row) not in reported:
                reported.add(link_of(row))
                message = f"{row.channel} {row.kind} {row.code}, linked to {row.target}, has "
                message += f"{'; '.join(differing)}."
                break_class: BreakClass = (
                    "product_mismatch" if row.kind == "room" else "inclusion_drift"
                )
                yield Leak("other_column", break_class, row, message, (row,))

    def _cells(self, row: Mapping | Product) -> dict[str, tuple[str, str]]:
        """By field, each with its title."""
        cells: dict[str, tuple[str, str]] = {}
        for table in (each for each in self._tables if each.label == row.file):
            at = int(np.searchsorted(table.row_numbers, row.line))
            if at < len(table) and table.row_numbers[at] == row.line:
                said = ((n, c[at].strip()) for n, c in table.cells.items() if n.startswith(OTHER))
                cells |= {
                    name: (table.title(name), cell)
                    for name, cell in said
                    if not is_placeholder(cell)
                }
        return cells


def _meaning(cell: str) -> object:
    answer = answer_of(cell)
    return fold(cell).removesuffix(".0") if answer is None else answer
