import pytest
from evaluation.given import CLEAN, CORE_CORPUS, keyed_answer, of_family

from roommap.evaluation.citation import Thresholds
from roommap.evaluation.grading import FIELDS, grade

COLLISION = of_family("collision")


def test_the_key_is_strictly_right_everywhere():
    assert all(grade(keyed_answer(packet), packet).strictly_right for packet in CORE_CORPUS.packets)


@pytest.mark.parametrize(
    "change",
    [
        {"break_count": 9},
        {"break_class": "orphan_mapping"},
        {"position": "IN-STEP"},
        {"action": "NO-ACTION"},
        {"citation": None},
        {"citation": "PACKET FACTS"},
        {"citation": COLLISION.text},
    ],
    ids=lambda change: next(iter(change)),
)
def test_one_wrong_field_is_named_and_costs_the_packet(change):
    graded = grade(keyed_answer(COLLISION, **change), COLLISION)
    assert graded.wrong_fields == list(change)
    assert not graded.right


def test_another_acceptable_line_is_right_but_not_strictly():
    counted_row = COLLISION.text.splitlines()[COLLISION.key.findings[0].line - 1]
    graded = grade(keyed_answer(COLLISION, citation=counted_row), COLLISION)
    assert (graded.right, graded.strictly_right) == (True, False)


def test_thresholds_decide_a_trimmed_quote():
    answer = keyed_answer(COLLISION, citation=COLLISION.key.citation[:-5])
    assert grade(answer, COLLISION).citation
    assert not grade(answer, COLLISION, Thresholds(coverage_min=1)).citation


@pytest.mark.parametrize(("quote", "right"), [(None, True), (" ", True), ("PACKET FACTS", False)])
def test_a_clean_packet_takes_no_quote(quote, right):
    assert grade(keyed_answer(CLEAN[0], citation=quote), CLEAN[0]).citation is right


def test_no_answer_is_wrong_in_every_field():
    assert grade(None, CLEAN[0]).wrong_fields == list(FIELDS)
