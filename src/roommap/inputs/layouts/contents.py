"""A column, and what its values look like."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roommap.attributes import TABLE, Glossary
from roommap.inputs.dates import readings_of
from roommap.inputs.headings import Heading
from roommap.inputs.statuses import answer_of, is_distributed, is_placeholder, status_of
from roommap.inputs.tables.sheet import Cells

Test = Callable[[str], object]

_ROWS_SAMPLED = 2_000
_CHARACTERS_SAMPLED = 1_000
_VALUES_TESTED = 120
_CODE = re.compile(r"(?=.*[\dA-Z_])(?![A-Z][a-zß-ÿ]+$)\S{1,64}|[A-Z\d]{1,6} [A-Z\d]{1,4}")
_CODE_WITH_NAME = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(?P<name>.{3,200}?)\s*[(\[](?:ID:? ?|#)?(?P<code>[^\s()\[\]a-z]+)[)\]]",
        r"(?P<code>[^\sa-z]+?)(?: [-\u2013|/] |: |\n| \()(?P<name>.{3,200}?)\)?",
        r"(?P<code>\d{4,}) (?P<name>\D.{2,200})",
        r"(?P<name>\D.{2,200}?)(?: [-\u2013|/] |\n)(?P<code>\d{4,})",
    )
]
_TIMESTAMP = re.compile(r"\b(19|20)\d\d\b|\d[./-]\d\d?[./-]\d\d")
_ERROR = re.compile(r"#(N/A|NV|N/D|UNCALCULATED|GETTING_DATA|[¡¿]?[A-ZÄÖÜ]{3,12}(/0)?[!?])")


@dataclass(frozen=True, eq=False)
class Column:
    position: int
    title: str
    heading: Heading
    cells: Cells

    @cached_property
    def sample(self) -> list[str]:
        """Cells from the same rows in every column of a table, in runs so that repeats show."""
        runs = np.array_split(self.cells, 10) if len(self.cells) > _ROWS_SAMPLED else [self.cells]
        return [
            cell[:_CHARACTERS_SAMPLED].strip()
            for run in runs
            for cell in run[: _ROWS_SAMPLED // len(runs)]
        ]

    @cached_property
    def values(self) -> list[str]:
        """The distinct cells of the sample that say something."""
        distinct = dict.fromkeys(self.sample)
        return [cell for cell in distinct if not is_placeholder(cell) and not is_error(cell)]

    def share(self, test: Test) -> float:
        """Of its values, those that pass."""
        tested = self.values[:: len(self.values) // _VALUES_TESTED + 1]
        return sum(bool(test(value)) for value in tested) / len(tested) if tested else 0

    def mostly(self, test: Test) -> bool:
        return self.share(test) >= 0.5

    def nearly_all(self, test: Test) -> bool:
        return self.share(test) >= 0.8

    @cached_property
    def holds_answers(self) -> bool:
        """Yes and no, or ticks."""
        return self.nearly_all(_TESTS["answer"])

    @cached_property
    def holds_codes(self) -> bool:
        return self.nearly_all(_CODE.fullmatch)

    @cached_property
    def holds_words(self) -> bool:
        return self.nearly_all(lambda value: any(map(str.isalpha, value)))

    def determines(self, other: "Column", within: "Sequence[Column]" = ()) -> bool:
        """Whether its value nearly always settles the other's, among rows alike in `within`."""
        columns = (each.sample for each in (other, self, *within))
        rows = {row for row in zip(*columns, strict=True) if row[0] and row[1]}
        return bool(rows) and len({row[1:] for row in rows}) >= 0.8 * len(rows)


def is_error(cell: str) -> bool:
    """Whether it is a spreadsheet's error, or a formula that was saved with no value."""
    return bool(_ERROR.fullmatch(cell))


def loosely(code: str) -> str:
    """A code as a spreadsheet or a typist may have left it."""
    return code.strip(" \xa0'=\"").casefold().lstrip("0") or code


def split_code(cell: str) -> tuple[str, str]:
    """The code and the name in a cell such as "4821 - Sea Double" or "Sea Double (DBL)".

    Any other cell is all code.
    """
    for pattern in _CODE_WITH_NAME if " " in cell or "\n" in cell else ():
        if (found := pattern.fullmatch(cell.strip())) and _CODE.fullmatch(found["code"]):
            return found["code"], found["name"].strip()
    return cell, ""


def value_test(name: str, glossary: Glossary) -> Test:
    if name in TABLE:
        return lambda value: not _TIMESTAMP.search(value) and glossary.understands(name, value)
    return _TESTS[name]


def _is_date(value: str) -> bool:
    try:
        return bool(readings_of(value))
    except ValueError:
        return False


_TESTS: dict[str, Test] = {
    "count": re.compile(r"\d{1,3}([.,]0+)?").fullmatch,
    "answer": lambda value: answer_of(value) is not None,
    "status": lambda value: len(value) > 1 and status_of(value),
    "date": _is_date,
    "distribution": lambda value: is_distributed(value) is not None,
}
