"""The column operations that go by a cell's address."""

import numpy as np
import pytest

from roommap.inputs.tables.sheet import blank, boxed, firsts_of


def test_an_empty_text_is_blank_however_it_was_made():
    made = ["", " ".strip(), "é"[1:], b"".decode(), "".join([]), "a,".partition(",")[2]]
    assert blank(boxed([*made, " ", "0"])).tolist() == [True] * len(made) + [False, False]


@pytest.mark.parametrize(
    ("numbers", "firsts"), [([], []), ([0, 0, 0], [0]), ([0, 1, 0, 0, 2, 1, 3], [0, 1, 4, 6])]
)
def test_where_each_number_first_stands(numbers, firsts):
    assert firsts_of(np.array(numbers, dtype=np.intp)).tolist() == firsts
