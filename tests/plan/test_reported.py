"""Small inputs for faults that hoteliers report in public, or that a trial met."""

import pytest
from hotel import FIXTURES, findings_of, review_codes, suspects_of
from planted import checked, files_by_role, files_of

REPORTED = {
    "amount-before-tax": [("tax_treatment_drift", "attribute", "OTA1", "801", 2)],
    "deactivated-on-channel": [("orphan_mapping", "inactive_on_channel", "OTA1", "802", 4)],
    "derived-rate": [],
    "extra-bed": [],
    "id-lacks-suffix": [
        ("orphan_mapping", "no_target", "OTA1", "801A", 2),
        ("orphan_mapping", "not_listed", "OTA1", "801", 2),
    ],
    "id-not-on-channel": [
        ("orphan_mapping", "not_listed", "OTA1", "5102", 3),
        ("orphan_mapping", "not_listed", "OTA1", "999", 3),
    ],
    "non-refundable-by-name": [("inclusion_drift", "name", "OTA1", "802", 3)],
    "paid-breakfast": [("inclusion_drift", "attribute", "OTA1", "801", 2)],
    "pair-not-on-channel": [("orphan_mapping", "not_listed", "OTA1", "802", 5)],
    "placeholder-target": [("orphan_mapping", "no_target", "OTA1", "5103", 4)],
    "refundable": [
        ("inclusion_drift", "attribute", "OTA1", "801", 2),
        ("inclusion_drift", "attribute", "OTA2", "71", 4),
    ],
    "own-name-column": [
        ("product_mismatch", "swap", "Agoda", "11", 2),
        ("product_mismatch", "swap", "Agoda", "12", 3),
    ],
    "partner-room-code": [
        ("product_mismatch", "attribute", "Expedia", "201001", 2),
        ("product_mismatch", "attribute", "Expedia", "201002", 3),
    ],
    "short-name-is-the-code": [("product_mismatch", "attribute", "Agoda", "2", 3)],
    "sale-flag": [("product_mismatch", "attribute", "Agoda", "13", 4)],
    "signature-block": [("product_mismatch", "attribute", "Agoda", "13", 4)],
    "stacked-without-a-gap": [("product_mismatch", "attribute", "Agoda", "13", 4)],
    "struck-through": [("product_mismatch", "unsellable", "Agoda", "13", 4)],
    "transposed-grid": [("unmapped_product", "no_mapping", "Expedia", "FAM", 4)],
    "error-text-in-csv": [],
    "hotel-dark-on-a-channel": [("unmapped_product", "channel_dark", "Expedia", "", 5)],
    "updates-disabled-still-selling": [("orphan_mapping", "no_target", "Agoda", "802", 5)],
    "private-rate-on-sale": [("inclusion_drift", "private_rate", "Expedia", "382", 3)],
    "expedia-derived-rate-unmapped": [("orphan_mapping", "derived_unmapped", "Expedia", "9103", 4)],
    "sister-hotel": [
        ("duplicate_mapping", "shared_id", "Hotelbeds", f"884100{room}", line)
        for room, line in ((1, 2), (2, 3), (1, 4), (2, 5))
    ],
}
FOR_A_PERSON = {"error-text-in-csv": ["CELL_ERROR"], "struck-through": ["TABLE_QUESTION"]}


def found_in(result):
    return [
        (f["class"], f["reason"], f["channel"], f["code"], int(f["source"].rpartition(":")[2]))
        for f in findings_of(result) + suspects_of(result)
    ]


@pytest.mark.parametrize("name", REPORTED)
def test_it_gives_its_expected_result_with_flags_and_without(name):
    folder = FIXTURES / "reported" / name
    for result in (checked(**files_by_role(folder)), checked(files_of(folder))):
        assert found_in(result) == REPORTED[name]
        review = [code for code in review_codes(result) if code != "NOTHING_COMPARED"]
        assert review == FOR_A_PERSON.get(name, [])


def test_a_header_that_fits_either_way_is_a_question_whose_answer_settles_it(tmp_path):
    files = files_of(FIXTURES / "reported" / "two-row-header-either-way")
    [question] = checked(files)["review"]
    (config := tmp_path / "c.toml").write_text(question["config_line"].replace("?", "last"))
    result = checked(files, config=config)
    assert [found[1:4] for found in found_in(result)] == [("name", "Agoda", "212")]
    assert result["review"] == []
