import pytest

from harness.injection.experiment import load_control
from roommap.errors import CallError


def test_a_committed_run_can_be_the_control_of_a_run_kept_elsewhere(tmp_path):
    assert load_control(tmp_path, "floors-core", "rules").name == "floors-core/rules"


def test_a_control_that_is_nowhere_is_named(tmp_path):
    with pytest.raises(CallError, match=r"never-run/rules.*RUN_MISSING"):
        load_control(tmp_path, "never-run", "rules")
