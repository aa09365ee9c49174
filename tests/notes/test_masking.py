import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roommap.notes.events import Codes, Naming, RowName
from roommap.notes.masking import Masker, tidied

CODES = Codes(
    rooms=("DLXK", "KING", "101", "7", "K", "K+"),
    rates=("BAR", "FLEX", "FLEXBB"),
    channels=("OTA-A", "Booking.com", "Blue Sky Travel", "DIRECT"),
    rows=(
        RowName("OTA-A", "OAA-DLXK", "room", "DLXK"),
        RowName("DIRECT", "DLXK", "room", "DLXK"),
        RowName("OTA-A", "OAA-GONE", "room", "GONE"),
        RowName("OTA-A", "5550", "rate", "BAR"),
        RowName("DIRECT", "5550", "rate", "BAR"),
    ),
    other_channels=("OTA-Z",),
    namings=(Naming("room", "DLXK", "KG7"), Naming("rate", "FLEXBB", "", ("Flex Breakfast",))),
    channel_aliases=(("Blue Sky Travel", ("BST",)),),
)
MASKER = Masker(CODES, ordinary={"king", "bar", "direct", "a", "booking"})


@pytest.mark.parametrize(
    ("note", "masked", "named"),
    [
        ("DLXK, then KING, then KG7", "room z, then room w, then room z", ["DLXK", "KING"]),
        ("dlxk's page (ota-a)", "room z's page ( channel b)", ["DLXK", "OTA-A"]),
        ("OAA-DLXK is wrong", "channel b room z is wrong", ["OTA-A", "DLXK"]),
        ("5550 is wrong", "rate k is wrong", ["BAR"]),
        ("OTA A and OTA\u2011A", "channel b and channel b", ["OTA-A"]),
        ("bdc, b.com, a booking", "channel b, channel b, a booking", ["Booking.com"]),
        ("BST/OTA-Z", "channel b/ channel c", ["Blue Sky Travel", "OTA-Z"]),
        ("a king at the bar on BAR", "a king at the bar on rate k", ["BAR"]),
        ("Direct is behind", "channel b is behind", ["DIRECT"]),
        ("101, not 1010, for 7 nights", "room z, not 1010, for 7 nights", ["101"]),
        ("K+ is not K", "room z is not room w", ["K+", "K"]),
        ("FLEX Breakfast", "FLEX Breakfast", []),
        ("ZZ-DLXK and DLXK-2", "ZZ-DLXK and DLXK-2", []),
        ("DL\u200bXK-related\r\n\r\n> GONE", "room z-related > room w", ["DLXK", "GONE"]),
    ],
)
def test_codes_are_masked_by_role(note, masked, named):
    result = MASKER.mask(note)
    assert result.text == masked
    assert list(dict.fromkeys(word.masks.code for word in result.words if word.masks)) == named


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*CODES.rooms, *CODES.channels, " ", "-"]) | st.text(max_size=3)))
def test_every_plain_word_is_where_it_says(parts):
    note = tidied("".join(parts))
    for word in MASKER.mask(note).words:
        assert word.masks or note.startswith(word.text.strip(), word.at)
