import pytest

from harness.training.field import read_field_notes
from harness.training.figures import departures, published, score_coded, score_field
from harness.training.sets import NOTES_DIR

RECORD = {"notes": "sealed", "reader": "builtin", "n": 200}
RECORD |= {"right": 180, "undecided": 16, "wrong": 4}


@pytest.mark.parametrize(
    ("change", "reported"),
    [
        ({}, None),
        ({"right": 179, "undecided": 17}, "sealed builtin: 179/17/4 now, 180/16/4 on record"),
        ({"undecided": 14, "wrong": 6}, "sealed builtin: 180/14/6 now, 180/16/4 on record"),
        ({"notes": "other"}, "other builtin: 180/16/4 now, nothing on record"),
    ],
)
def test_a_fresh_score_that_is_not_the_record_is_reported_as_computed(change, reported):
    assert departures([RECORD | change], [RECORD]) == ([reported] if reported else [])


def test_the_published_sealed_figures_are_what_the_reader_scores_today():
    field = score_field("sealed", read_field_notes(NOTES_DIR / "field-sealed"))
    assert departures([*field, *score_coded("sealed")], published()) == []
