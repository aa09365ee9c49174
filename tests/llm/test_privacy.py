import pytest

from roommap.llm.privacy import masked


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Write to ana.o'neil+x@mail.example.com.", "Write to [e-mail]."),
        ("Call +44 (0)20 7946 0958 today", "Call [13 digits] today"),
        ("Tél. 06.12.34.56.78", "Tél. [10 digits]"),
        ("on 555-0142", "on [7 digits]"),
        ("card 4111 1111 1111 1111 exp 03/29", "card [16 digits] exp 03/29"),
        ("card 4111111111111111", "card [16 digits]"),
        ("mobile 562101499", "mobile [9 digits]"),
    ],
)
def test_a_guests_details_are_masked(typed, sent):
    assert masked(typed, {"562101406"}) == sent


@pytest.mark.parametrize(
    "text",
    [
        "Row 562101406 is misprinted",
        "Rows 562101406 / 562101407",
        "since 2026-12-16 and 16.12.2026 10:30",
        "rooms 101-108, season 2026/2027, EUR 1.250",
    ],
)
def test_the_hotels_own_ids_and_dates_and_room_numbers_stay(text):
    assert masked(text, {"562101406", "562101407"}) == text
