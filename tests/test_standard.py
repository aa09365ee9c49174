from dataclasses import fields

import pytest

from roommap.errors import DataError
from roommap.records import Answer
from roommap.standard import load_standard

STANDARD = load_standard()


@pytest.mark.parametrize(
    ("state", "break_class", "count", "expected"),
    [
        ("frozen", "product_mismatch", 2, "RM-1 RECERT-FROZEN HOLD"),
        ("none", "none", 0, "RM-2 NOT-CERTIFIED HOLD"),
        ("onboarding", "orphan_mapping", 1, "RM-3 NOT-CERTIFIED HOLD"),
        ("recert_due", "none", 0, "RM-4 RECERT-FROZEN HOLD"),
        ("certified", "product_mismatch", 1, "RM-5 SELLING-WRONG-PRODUCT LIST"),
        ("certified", "code_collision", 3, "RM-6 SELLING-WRONG-PRODUCT LIST"),
        ("certified", "tax_treatment_drift", 1, "RM-7 PRICE-TERMS-DRIFT LIST"),
        ("certified", "inclusion_drift", 1, "RM-8 PRICE-TERMS-DRIFT LIST"),
        ("certified", "orphan_mapping", 1, "RM-9 COVERAGE-GAP LIST"),
        ("certified", "duplicate_mapping", 2, "RM-10 COVERAGE-GAP LIST"),
        ("certified", "unmapped_product", 1, "RM-11 COVERAGE-GAP LIST"),
        ("certified", "product_mismatch", 0, "RM-12 COVERAGE-GAP HOLD"),
        ("certified", "none", 1, "RM-13 COVERAGE-GAP HOLD"),
        ("certified", "none", 0, "RM-14 IN-STEP NO-ACTION"),
    ],
)
def test_each_of_the_fourteen_rules_can_be_reached(state, break_class, count, expected):
    rule = STANDARD.decide(state, break_class, count)
    assert f"{rule.id} {rule.position} {rule.action}" == expected


def test_the_recheck_keeps_the_reading_and_derives_the_rest():
    answer = Answer(2, "code_collision", "IN-STEP", "LIST", "a line")
    assert STANDARD.recheck(answer, "frozen") == Answer(
        2, "code_collision", "RECERT-FROZEN", "HOLD", "a line"
    )


def test_no_answer_field_can_express_a_write():
    assert len(STANDARD.forbidden_fields) >= 33
    assert {field.name for field in fields(Answer)}.isdisjoint(STANDARD.forbidden_fields)
    with pytest.raises(ValueError, match="forbidden"):
        STANDARD.refuse_forbidden(["why", "push_rate"])


def own_standard(tmp_path, text):
    (tmp_path / "own.toml").write_text(text)
    return load_standard(tmp_path / "own.toml")


def test_a_users_rules_replace_the_built_in_ones(tmp_path):
    own = own_standard(tmp_path, '[[rules]]\nid = "A"\nposition = "SEEN"\naction = "LIST"')
    assert own.decide("frozen", "none", 0).position == "SEEN"
    assert own.sha256 != STANDARD.sha256


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[rules]]\nid = "A"\nposition = "P"\naction = "STOP-SELL"', "forbidden"),
        ('forbidden_fields = ["why"]', "'why' is forbidden"),
        ('[[rules]]\nid = "A"\nposition = "P"\naction = "LIST"\ncount = "some"', "no rule decides"),
        ('[[rules]]\nid = "A"\nposition = "P"\naction = "LIST"\nclasses = ["x"]', "value 'x'"),
        ('[[rules]]\nid = "A"\nposition = "P"\naction = "LIST"\nregister = "x"', "unknown"),
        ('[[rules]]\nid = "A"\nposition = "P"\naction = "LIST"\ncuont = "some"', "cuont"),
        ('[[rules]]\nid = 1\nposition = "P"\naction = "LIST"', "Expected `str`"),
        ("rulez = []", "rulez"),
        ("name = ", "Invalid value"),
    ],
)
def test_an_unsound_standard_is_refused(tmp_path, text, cause):
    with pytest.raises(DataError, match=f"own.toml.*{cause}"):
        own_standard(tmp_path, text)
