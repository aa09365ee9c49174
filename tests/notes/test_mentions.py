import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roommap.notes.events import Codes, RowName
from roommap.notes.mentions import Masker, Name

CODES = Codes(
    rooms=("DLXK", "KING", "101", "1-Mar", "K", "K+"),
    rates=("BAR",),
    channels=("OTA-A", "Stays.example", "Blue Sky Travel", "DIRECT"),
    rows=(
        RowName("OTA-A", "OAA-DLXK", "room", "DLXK"),
        RowName("DIRECT", "DLXK", "room", "DLXK"),
        RowName("OTA-A", "OAA-GONE", "room", "GONE"),
    ),
    other_channels=("OTA-Z",),
)
MASKER = Masker(CODES, ordinary={"king", "bar", "direct", "a"})


@pytest.mark.parametrize(
    ("note", "masked", "named"),
    [
        ("DLXK, then KING, then DLXK", "room x, then room y, then room x", ["DLXK", "KING"]),
        ("dlxk's page (ota-a)", "room x's page ( channel b)", ["DLXK", "OTA-A"]),
        ("OAA-DLXK is wrong", "row p is wrong", ["OAA-DLXK"]),
        ("OTA A and OTA\u2011A", "channel b and channel b", ["OTA-A"]),
        ("on stays.example.", "on channel b.", ["Stays.example"]),
        ("Blue Sky Travel/OTA-Z", "channel b/ channel c", ["Blue Sky Travel", "OTA-Z"]),
        ("a king at the bar on BAR", "a king at the bar on rate r", ["BAR"]),
        ("Direct is behind", "channel b is behind", ["DIRECT"]),
        ("101, not 1010", "room x, not 1010", ["101"]),
        ("K+ is not K", "room x is not room y", ["K+", "K"]),
        ("1-Mar on 2-Mar", "room x on tuesday", ["1-Mar"]),
        ("2026-03-04, 4/3/26, March 4th, 2026", "tuesday, tuesday, tuesday", []),
        ("ZZ-DLXK and DLXK-2", "ZZ-DLXK and DLXK-2", []),
        ("DLXK-related", "room x-related", ["DLXK"]),
        ("GONE on OTA-A", "room x on channel b", ["GONE", "OTA-A"]),
    ],
)
def test_codes_are_masked_by_role(note, masked, named):
    result = MASKER.mask(note)
    assert result.text == masked
    assert [name.code for name in result.places] == named


def test_a_channel_typed_as_a_plain_word_is_doubtful():
    assert MASKER.mask("the direct site").doubtful == (Name("channel", "DIRECT"),)
    assert MASKER.mask("DIRECT, the direct site").doubtful == ()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*CODES.rooms, *CODES.channels, " ", "-"]) | st.text(max_size=3)))
def test_every_place_is_a_letter_that_opens_a_word(parts):
    masked = MASKER.mask("".join(parts))
    for name, places in masked.places.items():
        assert all(masked.text[:place].endswith(f"{name.role} ") for place in places)
