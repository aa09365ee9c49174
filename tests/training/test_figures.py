import pytest

from harness.training.figures import agree

PUBLISHED = {
    "notes": "sealed",
    "reader": "builtin",
    "n": 200,
    "right": 180,
    "undecided": 16,
    "wrong": 4,
}


@pytest.mark.parametrize(
    ("change", "agrees"),
    [
        ({"right": 177, "undecided": 19}, True),
        ({"right": 176, "undecided": 20}, False),
        ({"undecided": 12, "wrong": 8}, False),
        ({"reader": "ngrams"}, False),
    ],
)
def test_figures_agree_within_three_notes_in_two_hundred(change, agrees):
    assert agree([PUBLISHED | change], [PUBLISHED]) is agrees
