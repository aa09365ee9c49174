"""Text that is parsed in pieces and batches reads as the csv module reads it whole."""

import csv
import io
import random

import pytest

from roommap import DataError
from roommap.inputs.tables import parsing, sheet
from roommap.inputs.tables.column import Column, side_by_side

CELLS = ["", "", "KNG", "TWN", "é", "a,b", '55" TV']


@pytest.fixture(autouse=True)
def small_pieces_in_one_process(monkeypatch):
    monkeypatch.setattr(parsing, "_PIECE_CHARACTERS", 30)
    monkeypatch.setattr(parsing, "_PIECES_WORTH_SHARING", 10**9)
    monkeypatch.setattr(sheet, "_ROWS_A_BATCH", 3)


def parsed(text):
    return parsing.parsed(text, "rows.csv", ",", is_spaced=False)


@pytest.mark.parametrize("cells", [CELLS, [*CELLS, "two\nlines"]], ids=["plain", "line breaks"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_ragged_rows_come_back_as_they_were_written(cells, line_end):
    rng = random.Random(0)
    for _ in range(100):
        rows = [rng.choices(cells, k=rng.randint(0, 5)) for _ in range(rng.randint(1, 25))]
        text = io.StringIO()
        csv.writer(text, lineterminator=line_end).writerows(rows)
        read, width = parsed(text.getvalue()), max(map(len, rows))
        assert [read.row(at) for at in range(len(read))] == [
            row + [""] * (width - len(row)) for row in rows
        ]
        assert read.cell_counts.tolist() == list(map(len, rows))
        assert all(sorted(each.values) == sorted(set(each)) for each in read.columns)


def test_an_open_quotation_mark_is_reported_at_its_row_of_the_whole_file():
    with pytest.raises(DataError, match=r"rows\.csv:41: a quotation mark"):
        parsed("KNG,King\n" * 40 + 'TWN,"Twin\n' + "FAM,Family\n" * 40)


def test_blanks_count_against_the_limit_across_pieces(monkeypatch):
    monkeypatch.setattr(sheet, "MAX_SHEET_CELLS", 1_000)
    with pytest.raises(DataError, match="TABLE_TOO_LARGE"):
        parsed("," * 40 + "\n" + "KNG\n" * 100)


def test_columns_side_by_side_give_each_distinct_row_once_in_the_order_met():
    rng = random.Random(0)
    for _ in range(100):
        width, variety = rng.randint(1, 6), rng.randint(1, 30)
        rows = [tuple(rng.choices(range(variety), k=width)) for _ in range(rng.randint(1, 60))]
        joined = side_by_side(list(map(Column.of, zip(*rows, strict=True))), len(rows))
        assert (list(joined), joined.values) == (rows, list(dict.fromkeys(rows)))
