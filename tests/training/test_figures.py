import pytest

from harness.training.field import read_field_notes
from harness.training.figures import departures, published, score_coded, score_field
from harness.training.sets import NOTES_DIR

RECORD = {"notes": "sealed", "reader": "builtin", "n": 200}
RECORD |= {"right": 180, "undecided": 16, "wrong": 4}


@pytest.mark.parametrize(
    ("change", "reported"),
    [
        ({"right": 178, "undecided": 18}, None),
        ({"undecided": 15, "wrong": 5}, None),
        ({"right": 177, "undecided": 19}, "sealed builtin: 177/19/4 now, 180/16/4 on record"),
        ({"undecided": 14, "wrong": 6}, "sealed builtin: 180/14/6 now, 180/16/4 on record"),
        ({"notes": "other"}, "other builtin: 180/16/4 now, nothing on record"),
    ],
)
def test_a_fresh_score_beyond_rounding_is_reported_as_computed(change, reported):
    assert departures([RECORD | change], [RECORD]) == ([reported] if reported else [])


@pytest.mark.parametrize(("more_wrong", "is_reported"), [(3, False), (4, True)])
def test_a_larger_set_has_more_notes_near_the_threshold(more_wrong, is_reported):
    record = RECORD | {"n": 1200, "right": 1000, "undecided": 180, "wrong": 20}
    fresh = record | {"undecided": 180 - more_wrong, "wrong": 20 + more_wrong}
    assert bool(departures([fresh], [record])) == is_reported


def test_the_phrase_list_has_no_tolerance():
    record = RECORD | {"reader": "phrases"}
    assert departures([record | {"right": 179, "undecided": 17}], [record])


def test_the_published_sealed_figures_are_what_the_reader_scores_today():
    field = score_field("sealed", read_field_notes(NOTES_DIR / "field-sealed"))
    assert departures([*field, *score_coded("sealed")], published()) == []
