import pytest

from roommap.attributes import Glossary, agree


def verdict(attribute, one, other, glossary=None):
    glossary = glossary or Glossary()
    return agree(attribute, glossary.value(attribute, one), glossary.value(attribute, other))


@pytest.mark.parametrize(
    ("attribute", "one", "other"),
    [
        ("occupancy", "occ 2", "2.0"),
        ("occupancy", "Sleeps four", "4 guests"),
        ("beds", "1 extra-large double bed", "K"),
        ("beds", "2 large doubles", "QQ"),
        ("beds", "Two Twin Beds", "2 x single"),
        ("beds", "1 Full Bed", "D"),
        ("beds", "K+SB", "2 beds\n(1 sofa bed,\xa01 extra-large double)"),
        ("beds", "1 King Bed and 1 Queen Sofa Bed", "king-size bed + sofabed"),
        ("beds", "4 beds (2 bunk beds, 2 futons)", "futon x2 & 2 bunks"),
        ("beds", "Beds: 1 double or 2 singles", "2T"),
        ("beds", "1 king or 2 twins", "2 singles OR 1 queen"),
        ("view", "Ocean View", "SEA"),
        ("view", "Inner courtyard view", "courtyard"),
        ("view", "Partial sea view", "ocean view (partial)"),
        ("view", "Garden and pool views", "pool + garden"),
        ("view", "No view", "none"),
        ("inclusions", "RO", "Self-catering"),
        ("inclusions", "Breakfast not included", "EP"),
        ("inclusions", "Bed & Breakfast", "Free breakfast"),
        ("inclusions", "MAP", "dinner and breakfast included"),
        ("inclusions", "AP", "Full board"),
        ("inclusions", "breakfast", "breakfast for 2"),
        ("inclusions", "parking + breakfast for two", "BB, parking"),
        ("tax", "tax inclusive", "Gross"),
        ("tax", "Taxes not included", "excl."),
        ("cancellation", "Free until 1 day before", "cancel 24h"),
        ("cancellation", "1 week", "Free cancellation up to 7 days before arrival"),
        ("cancellation", "cancel non-ref", "NRF"),
    ],
)
def test_other_spellings_agree(attribute, one, other):
    assert verdict(attribute, one, other) is True


@pytest.mark.parametrize(
    ("attribute", "one", "other"),
    [
        ("occupancy", "2", "occ 3"),
        ("beds", "1 large double bed", "2 singles"),
        ("beds", "1 double", "1 large double"),
        ("beds", "2 queens", "Q"),
        ("beds", "K+SB", "K"),
        ("beds", "1 double or 2 singles", "1 king"),
        ("view", "partial sea view", "sea view"),
        ("view", "harbour", "sea"),
        ("inclusions", "breakfast for 1", "breakfast for 2"),
        ("inclusions", "BB + parking", "BB"),
        ("inclusions", "AI", "FB"),
        ("tax", "net", "included"),
        ("cancellation", "2 days", "24h"),
        ("cancellation", "non-refundable", "0 days"),
    ],
)
def test_other_meanings_differ(attribute, one, other):
    assert verdict(attribute, one, other) is False


@pytest.mark.parametrize(
    ("attribute", "text"),
    [
        ("occupancy", ""),
        ("occupancy", "2/2"),
        ("beds", "queen beds"),
        ("beds", "3 beds (1 double, 1 sofa bed)"),
        ("view", "Premium"),
        ("inclusions", "3"),
        ("inclusions", "breakfast or dinner"),
        ("inclusions", "half board and parking (extra charge)"),
        ("inclusions", "breakfast, yoga"),
        ("tax", "Y"),
        ("cancellation", "General"),
        ("cancellation", "2"),
        ("cancellation", "No cancellation policy"),
        ("cancellation", "Min stay 3 days"),
        ("cancellation", "Free cancellation within 24 hours of booking"),
        ("cancellation", "50% until 3 days before"),
    ],
)
def test_what_is_not_understood_agrees_only_with_the_same_words(attribute, text):
    assert Glossary().value(attribute, text).meaning is None
    assert verdict(attribute, text, text.upper()) is (True if text else None)


def test_a_packet_compares_unknown_words_as_text():
    glossary = Glossary(unknown_is_text=True)
    assert verdict("view", "Glacier", "glacier", glossary) is True
    assert verdict("view", "glacier", "volcano", glossary) is False
    assert verdict("view", "glacier", "garden", glossary) is False


def test_synonyms_and_meal_codes_can_be_taught():
    glossary = Glossary().define_opentravel_meals().define("cancellation", {"General": "2 days"})
    assert verdict("inclusions", "12", "half board", glossary) is True
    assert verdict("cancellation", "GENERAL", "48h", glossary) is True
    with pytest.raises(ValueError, match="not a known tax value"):
        glossary.define("tax", {"I": "inclusve"})


@pytest.mark.parametrize(
    ("attribute", "one", "other", "expected"),
    [
        ("beds", "1 king + 1 sofa bed", "1 king or 2 twins, and 1 sofa bed", True),
        ("beds", "2 twin", "Double or Twin", True),
        ("beds", "2 twin", "1 double or 1 single", False),
        ("beds", "1 king", "1 king, 0 sofa beds", True),
        ("beds", "2 \u00d7 King", "one (1) king bed and 1 king bed(s)", True),
        ("beds", "Queen (2)", "Queen/Queen", True),
        ("beds", "1K1SB", "King w/ sleeper sofa", True),
        ("beds", "1Q 2T", "1 queen and 2 twins", True),
        ("inclusions", "breakfast x2", "breakfast for 1 (BB)", False),
        ("inclusions", "breakfast (2 pax)", "breakfast for 2", True),
        ("inclusions", "RO", "Breakfast (none)", None),
        ("inclusions", "room only + parking", "parking", True),
        ("tax", "plus tax", "Not incl.", True),
    ],
)
def test_shorthand_and_loose_phrasing(attribute, one, other, expected):
    assert verdict(attribute, one, other) is expected


def test_one_unknown_inclusion_in_a_packet_leaves_the_others_their_meaning():
    glossary = Glossary(unknown_is_text=True)
    assert verdict("inclusions", "breakfast for 2 + golf", "golf + BB", glossary) is True
    assert verdict("inclusions", "breakfast + golf", "breakfast + tennis", glossary) is False


@pytest.mark.parametrize(
    ("attribute", "one", "other", "expected"),
    [
        ("occupancy", "2 adults", "3", None),
        ("occupancy", "2 adults", "3 adults", False),
        ("occupancy", "2 + 1 extra bed", "3", True),
        ("occupancy", "2 adults + 1 infant", "2", True),
        ("beds", "Twin", "2 singles", True),
        ("beds", "TWN", "1 single", True),
        ("beds", "Twin", "1 king", False),
        ("beds", "1 twin bed", "2 singles", False),
        ("beds", "1 Twin", "2 singles", None),
        ("beds", "3 beds", "1 king", None),
        ("beds", "Multiple bed types", "1 king", None),
        ("beds", "Doppelbett", "1 king", True),
        ("beds", "1 lit double", "1 queen", True),
        ("beds", "cama de matrimonio + sofá cama", "1 double + 1 queen sofa bed", True),
        ("beds", "letto matrimoniale", "2 singles", False),
        ("beds", "2 Doppelbetten", "1 king + 1 queen", True),
        ("beds", "1 king + 1 single sofa bed", "1 king + 1 double sofa bed", False),
        ("beds", "1 king, extra bed on request", "1 king", True),
        ("beds", "1 cama de 150", "1 queen", True),
        ("beds", "2 lits superposés", "1 bunk bed", None),
        ("beds", "King/Twin", "2 singles", True),
        ("beds", "1 super king", "1 king", None),
        ("view", "Water view", "lake", True),
        ("view", "Water view", "garden", False),
        ("view", "Eiffel Tower view", "city", None),
        ("view", "Haram view", "city", None),
        ("view", "Beachfront", "sea", None),
        ("view", "Sea and garden view", "sea", None),
        ("cancellation", "Refundable", "Free cancellation", True),
        ("cancellation", "Flexible", "NRF", False),
        ("cancellation", "kostenlos stornierbar", "24h", None),
        ("cancellation", "Free cancellation before 12.03.2027", "24h", None),
        ("cancellation", "Partially refundable", "NRF", None),
        ("cancellation", "365D50P_100P", "24h", None),
        ("cancellation", "6PM day of arrival", "0 days", True),
    ],
)
def test_vague_words_are_understood_and_tell_what_they_can(attribute, one, other, expected):
    assert not any(Glossary().value(attribute, text).unrecognised for text in (one, other))
    assert verdict(attribute, one, other) is verdict(attribute, other, one) is expected


@pytest.mark.parametrize(
    ("attribute", "one", "other"),
    [
        ("beds", "1 twin", "2 twins"),
        ("view", "skyline", "city"),
        ("view", "sea + garden", "sea"),
        ("inclusions", "breakfast + wifi", "breakfast"),
        ("cancellation", "cancel flexible", "cancel 24h"),
    ],
)
def test_in_a_packet_every_difference_counts(attribute, one, other):
    assert verdict(attribute, one, other, Glossary(unknown_is_text=True)) is False


@pytest.mark.parametrize("text", ["-", "n/a", "N/A", " \u2014 ", "(tbc)", "?", "k. A.", "n.d."])
def test_a_placeholder_is_a_blank(text):
    assert Glossary().value("view", text).text == ""
