import pytest

from report.study.history import series_of
from tests.site.scripted import arm_run


def states(study_with, misses, model=None):
    runs = [arm_run(f"r{d}", "arm", day=d, misses=m, model=model) for d, m in enumerate(misses, 1)]
    (series,) = series_of(study_with(*runs))
    return [step.gauges[0].state for step in series.steps[1:]]


@pytest.mark.parametrize(
    ("misses", "expected"),
    [
        ([5, 5, 6], ["in band", "alarm"]),
        ([5, 9, 9, 5], ["alarm", "alarm", "in band"]),
        ([5, 2, 5], ["better", "alarm"]),
    ],
    ids=["one packet is enough", "a regression does not excuse itself", "a gain is kept"],
)
def test_code_is_held_to_its_earlier_score(study_with, misses, expected):
    assert states(study_with, misses) == expected


def test_a_model_may_move_within_its_interval(study_with):
    """52 of 62 allows 72.8%, which is 46 packets."""
    assert states(study_with, [10, 17, 16], model="big") == ["alarm", "in band"]


def test_another_model_or_a_partial_run_joins_no_series(study_with):
    study = study_with(
        arm_run("a", "model", model="big"),
        arm_run("b", "model", day=2, misses=30, model="small"),
        arm_run("c", "model", day=3, misses=30, model="big", status="partial"),
    )
    assert [len(series.steps) for series in series_of(study)] == [1, 1]
