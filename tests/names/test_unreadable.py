import pytest

from roommap.checking.review import review_of
from roommap.names import NameReport, read_names
from tests.named import hotel_of


def unread(channel_name, master_name="King Garden", read=read_names):
    hotel = hotel_of({"KG": master_name}, [(channel_name, "KG")])
    review = review_of(hotel, [], [], read(hotel))
    return [item.source for item in review if item.code == "NAMES_UNREAD"]


@pytest.mark.parametrize(
    "name",
    [
        "Tw\u0456n Room",
        "Tw\u200bin Room",
        "Zwei\u00adbettzimmer",
        "\u03a4win",
        "la " * 100 + "Twin",
    ],
    ids=["cyrillic", "zero-width", "soft hyphen", "greek", "too long"],
)
def test_a_name_that_cannot_be_read_whole_goes_to_a_person(name):
    assert unread(name) == ["m.csv:2"]
    assert unread("King Garden", master_name=name) == ["crs.csv:2"]
    assert unread(name, read=lambda _: NameReport()) == []


@pytest.mark.parametrize(
    "name", ["Habitación King", "King Garden\u200b", "King \u041b\u044e\u043a\u0441", "x" * 300]
)
def test_accents_a_stray_mark_and_a_whole_foreign_word_do_not(name):
    assert unread(name) == []
