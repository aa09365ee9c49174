import pytest

from roommap.attributes import NOTHING_SAID
from roommap.notes.events import Codes, Naming
from roommap.notes.naming import Directory, products_named
from roommap.records import Mapping, MappingSet, Note, Product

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


def named(text, about=""):
    crs = {"room": {}, "rate": {}}
    for kind, code, pms_code, (name,), _ in NAMINGS:
        crs[kind][code] = Product(code, kind, NOTHING_SAID, True, "crs", 1, False, name, pms_code)
    rows = [
        Mapping("Expedia", "204417", "room", "JRS", NOTHING_SAID, "map", 1),
        Mapping("Expedia", "204418", "room", "GONE", NOTHING_SAID, "map", 2),
    ]
    note = Note(text, "product", "notes", 1, about)
    found = products_named(note, MappingSet("H", crs, {}, CHANNELS, rows))
    return " ".join(sorted(code for _, code in found))


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("DKG and ADV were mended yesterday.", "ADV DKG"),
        ("K2 has new carpets.", "DKS"),
        ("Expedia 204417 has no photos.", "JRS"),
        ("Expedia 204418 maps to a code that the master lacks.", ""),
        ("The Junior Suite is being painted.", "JRS"),
        ("Die Zirbenzimmer und die Juniorsuiten sind fertig.", "JRS ZIR"),
        ("A guest in one of the garden kings complained.", "DKG"),
        ("The deluxe kings have new kettles.", ""),
        ("The garden is closed, and the standard of service is high.", ""),
    ],
)
def test_a_note_names_products_by_code_id_name_or_short_form(text, codes):
    assert named(text) == codes


def test_a_name_that_holds_a_number_word_is_found():
    naming = Naming("room", "QQ", "", ("Oceanfront Two Queens",))
    directory = Directory(Codes(("QQ",), (), CHANNELS, (), namings=(naming,)))
    assert directory.products_in("The Oceanfront Two Queens is shut.") == {("room", "QQ")}


@pytest.mark.parametrize(
    ("about", "codes"),
    [("dkg", "DKG"), ("K1 / K2", "DKG DKS"), ("deluxe kings", "DKG DKS"), ("All", "")],
)
def test_a_trackers_own_column_names_products_too(about, codes):
    assert named("Scaffolding until March.", about) == codes
