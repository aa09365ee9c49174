import pytest
from hotel import findings_of, review_of, suspects_of
from planted import PLANTED, checked, files_of, fits, truth_of


@pytest.mark.parametrize("folder", PLANTED, ids=lambda folder: folder.name)
def test_every_planted_break_is_found_with_no_flag_and_no_config(folder):
    result, truth = checked(files_of(folder)), truth_of(folder)
    findings, suspects = findings_of(result), suspects_of(result)

    def unplanted(listed):
        return [found["summary"] for found in listed if not any(fits(row, found) for row in truth)]

    assert len(truth) >= 10
    assert [row for row in truth if not any(fits(row, f) for f in findings + suspects)] == []
    by_columns = [row for row in truth if row["evidence"] == "column"]
    not_by_name = findings + [each for each in suspects if each["reason"] not in ("name", "swap")]
    assert [row for row in by_columns if not any(fits(row, f) for f in not_by_name)] == []
    assert unplanted(findings) == []
    assert unplanted(suspects) == []
    assert len(review_of(result)) <= 2
