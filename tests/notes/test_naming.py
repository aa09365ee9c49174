import pytest

from roommap.notes.events import Codes, Naming
from roommap.notes.naming import Directory

NAMINGS = (
    Naming("room", "DKG", "K1", ("Deluxe King Garden View",), ("2", "1 king", "garden")),
    Naming("room", "DKS", "K2", ("Deluxe King Sea View",), ("2", "1 king", "sea")),
    Naming("room", "STD", "T1", ("Standard Room",), ("2", "2 single", "courtyard")),
    Naming("room", "JRS", "", ("Junior Suite",), ("3", "1 king", "sea")),
    Naming("room", "STE", "", ("Suite",)),
    Naming("room", "ZIR", "", ("Zirbenzimmer",)),
    Naming("rate", "FLEX", "", ("Flexible Room Only",), ("room only", "24h")),
    Naming("rate", "FLBB", "", ("Flexible with Breakfast",), ("breakfast", "24h")),
    Naming("rate", "ADV", "", ("Early Saver",), ("room only", "non-refundable")),
)
CHANNELS = ("Booking.com", "Expedia", "Hotelbeds", "WebBeds", "Jet2holidays")


def meant(text, role, channels=CHANNELS):
    rooms, rates = (tuple(n.code for n in NAMINGS if n.kind == kind) for kind in ("room", "rate"))
    directory = Directory(Codes(rooms, rates, channels, (), namings=NAMINGS))
    return " ".join(sorted(name.code for name in directory.meant_by(text, role)))


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("garden kings", "DKG"),
        ("dlx kng sv", "DKS"),
        ("King mit Meerblick", "DKS"),
        ("king vista giardino", "DKG"),
        ("Juniorsuiten", "JRS"),
        ("suites", "STE"),
        ("twins", "STD"),
        ("zirbenzimer", "ZIR"),
        ("std", "STD"),
        ("non rimborsabile", "ADV"),
        ("flexible avec petit-déjeuner", "FLBB"),
        ("deluxe kings", "DKG DKS"),
        ("attic kings", ""),
        ("pool view king", ""),
        ("room", ""),
    ],
)
def test_a_product_is_found_by_what_people_call_it(text, codes):
    assert meant(text, "room") == codes


@pytest.mark.parametrize(
    ("text", "channels"),
    [
        ("booking", "Booking.com"),
        ("Expdia", "Expedia"),
        ("HB", "Hotelbeds"),
        ("both bedbanks", "Hotelbeds WebBeds"),
        ("los mayoristas", "Hotelbeds WebBeds"),
        ("OTAs", "Booking.com Expedia"),
        ("Hotels.com", ""),
        ("Asian OTAs", ""),
    ],
)
def test_channels_are_found_by_nickname_or_type(text, channels):
    assert meant(text, "channel") == channels


def test_a_group_is_unplaced_while_any_channel_is_of_unknown_type():
    assert meant("bedbanks", "channel", (*CHANNELS, "Blue Sky")) == ""
