from datetime import date

import pytest

from roommap.inputs.dates import has_passed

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
