from datetime import date

import pytest

from roommap.inputs.dates import has_passed, undated

TODAY = date(2026, 6, 15)


@pytest.mark.parametrize(
    ("text", "passed"),
    [
        ("2026-06-14", True),
        ("2026-06-15", False),
        ("2026-07-01 00:00:00", False),
        ("31/12/2026", False),
        ("5/20/26", True),
        ("01.02.2027", False),
        ("1 March 2026", True),
        ("46023", True),
    ],
)
def test_any_spelling_with_one_answer_is_read(text, passed):
    assert has_passed(text, TODAY) is passed


@pytest.mark.parametrize(
    ("text", "cause"),
    [("01/09/2026", "day-first or month-first"), ("March 2027", "whole date"), ("soon", "whole")],
)
def test_a_date_is_never_guessed(text, cause):
    with pytest.raises(ValueError, match=cause):
        has_passed(text, TODAY)


@pytest.mark.parametrize(
    ("name", "lasting"),
    [
        ("Sunny 2026-12-01", "Sunny"),
        ("Sunny_Dec26 (1)", "Sunny"),
        ("Sunny March v2", "Sunny"),
        ("Sunny_dic2026", "Sunny"),
        ("Sunny décembre 2026", "Sunny"),
        ("Sunny_gennaio", "Sunny"),
        ("Sunny set 2026", "Sunny"),
        ("Sunny rate set", "Sunny rate set"),
        ("San Marco", "San Marco"),
    ],
)
def test_a_files_name_is_the_same_in_every_month_and_language(name, lasting):
    assert undated(name) == lasting
