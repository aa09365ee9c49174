from random import Random

import pytest
from hotel import PACKET
from msgspec import structs
from named import hotel_of, report_of, suspects_of

from roommap.inputs.packet import parse_packet
from roommap.names import read_name, read_names
from roommap.names.siblings import Siblings

ROOMS = {
    "STK": "Standard King",
    "STT": "Standard Twin",
    "DXK": "Deluxe King",
    "DXS": "Deluxe King Sea View",
    "ROS": "Rose Suite",
    "LIL": "Lily Suite",
}


def test_a_name_gives_its_facts_and_its_own_words():
    assert read_name("room", "the Orchid garden kings").marks == {
        "view:garden",
        "beds:king",
        "word:orchid",
    }


def test_a_suspect_says_which_words_decided_and_what_the_name_resembles():
    [suspect] = report_of(ROOMS, [("Standard Room, 2 Twin Beds", "STK")]).suspects
    assert suspect.message == (
        'OTA room 2 is named "Standard Room, 2 Twin Beds", but maps to STK "Standard King" in the '
        'CRS: beds "2 Twin Beds" against "King". The name fits STT "Standard Twin" better.'
    )
    assert (suspect.break_class, suspect.facts, suspect.differing) == (
        "product_mismatch",
        ("beds",),
        ("beds",),
    )


@pytest.mark.parametrize(
    ("name", "target", "resembles"),
    [
        ("Deluxe King Room", "STK", "DXK"),
        ("Deluxe Room, 1 King Bed, Ocean View", "DXK", "DXS"),
        ("The Rose Suite", "LIL", "ROS"),
    ],
)
def test_a_name_that_fits_a_sibling_clearly_better_is_suspect(name, target, resembles):
    assert suspects_of(ROOMS, [(name, target)]) == [("name", target, resembles)]


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("Traditional Room, 1 King Bed", "STK"),
        ("Premium King", "DXK"),
        ("Deluxe King", "DXS"),
        ("DOUBLE STANDARD", "DXK"),
        ("Standard Double Room", "STT"),
        ("Suite", "ROS"),
    ],
)
def test_a_name_that_says_less_or_uses_the_channels_own_grade_is_not(name, target):
    assert suspects_of(ROOMS, [(name, target)]) == []


def test_two_names_that_fit_each_others_targets_are_a_swap():
    rows = [("Deluxe King", "DXS"), ("Deluxe King with Sea View", "DXK"), ("Twin", "STT")]
    assert suspects_of(ROOMS, rows) == [("swap", "DXS", "DXK"), ("swap", "DXK", "DXS")]


def test_a_king_against_a_columns_queen_needs_a_sibling():
    rooms = {"A": "Courtyard Room; beds=1 queen"}
    assert suspects_of(rooms, [("King Room", "A")]) == []
    assert suspects_of(rooms | {"B": "Room; beds=1 king"}, [("King Room", "A")]) == [
        ("name", "A", "B")
    ]


def test_columns_decide_unless_the_name_contradicts_its_own():
    rooms = {"A": "Garden King; view=garden"}
    assert suspects_of(rooms, [("Sea View King; view=sea", "A")]) == []  # a break already
    [suspect] = report_of(rooms, [("Sea View King; view=garden", "A")]).suspects
    assert 'its own row contradicts: view "Sea View" against "garden"' in suspect.message


def test_the_masters_names_may_disagree():
    pms = {"STK": "Std Kng", "STT": "Family Suite"}
    report = report_of(ROOMS, [("Twin", "STT")], pms=pms)
    [suspect] = report.suspects
    assert (suspect.break_class, suspect.reason, suspect.channel, suspect.target) == (
        *("code_collision", "pms_name", "", "STT"),
    )
    assert report.pms_verdicts == {("room", "STK"): "agreed", ("room", "STT"): "differed"}


def test_each_row_has_a_verdict_and_an_orphan_resembles_a_product():
    rows = [
        ("King", "STK"),
        ("King", "STT"),
        ("Nummer 7", "ROS"),
        ("", "LIL"),
        ("Twin Room", "OLD"),
    ]
    report = report_of(ROOMS, rows)
    assert report.verdicts == ["agreed", "differed", "too_little", None, None]
    assert [doubt.row.name for doubt in report.unsure] == ["Nummer 7"]
    assert report.resembles == {("OTA", "6", "room", "OLD"): "STT"}


def test_pair_rows_fold_into_one_suspect():
    hotel = hotel_of(ROOMS, [("Twin Room", "STK")])
    rows = [structs.replace(hotel.mappings[0], line=line, partner=str(line)) for line in (2, 3, 4)]
    [suspect] = read_names(structs.replace(hotel, mappings=rows)).suspects
    assert (suspect.rows, suspect.evidence) == (tuple(rows), rows[0])


def test_a_packet_raises_no_suspect():
    packet = parse_packet(PACKET.replace("Pms king", "Pms twin"), "p.txt")
    assert read_names(packet).suspects == []


@pytest.mark.parametrize(
    "name", [" ", "x" * 10**6, "9" * 10**4, "( " * 10**5, "\x00²٣", "=1+1"], ids=len
)
@pytest.mark.parametrize("kind", ["room", "rate"])
def test_an_odd_name_is_harmless(kind, name):
    assert suspects_of({"A": name, "B": "King"}, [(name, "A"), (name, "B")], kind) == []


def test_markup_is_read_through_and_a_long_name_is_quoted_in_part():
    [suspect] = report_of(ROOMS, [("<b>Twin</b>&nbsp;Room " + "la " * 10**5, "STK")]).suspects
    assert '"<b>Twin</b>&nbsp;Room la' in suspect.message
    assert len(suspect.message) < 300


def test_a_word_that_only_begins_with_the_targets_own_is_another_word():
    rooms = {"ROS": "Rose Suite", "RWD": "Rosewood Suite"}
    assert suspects_of(rooms, [("Rosewood Suite", "ROS")]) == [("name", "ROS", "RWD")]


def test_a_shared_word_excuses_no_conflict():
    assert suspects_of({"ROS": "Rose King"}, [("Rose Twin", "ROS")]) == [("name", "ROS", None)]


def test_what_defines_a_room_is_suspect_on_either_side_alone():
    rooms = {"STD": "Double", "ACC": "Double Accessible"}
    promised, hidden = report_of(rooms, [("ADA Double", "STD"), ("Twin", "ACC")]).suspects
    assert 'only OTA says "ADA"' in promised.message
    assert 'only ACC says "Accessible"' in hidden.message
    assert promised.differing == hidden.differing == ("accessible",)


def test_an_extra_may_be_left_out_but_not_promised_where_other_rooms_have_it():
    rooms = {"DBL": "Double", "SUI": "Suite with Balcony"}
    assert suspects_of(rooms, [("Suite", "SUI"), ("Double with Kitchen", "DBL")]) == []
    assert suspects_of(rooms, [("Double with Balcony", "DBL")]) == [("name", "DBL", None)]


def test_a_column_speaks_where_its_rows_name_is_silent():
    assert suspects_of({"A": "Double; accessible=yes"}, [("Accessible Double", "A")]) == []
    assert suspects_of({"A": "Accessible Double"}, [("Double; accessible=yes", "A")]) == []
    [suspect] = report_of({"A": "Double Sea View"}, [("Double; view=garden", "A")]).suspects
    assert 'view "garden" against "Sea View"' in suspect.message


@pytest.mark.parametrize(
    ("grades", "suspected"),
    [("Superior Deluxe Executive", ""), ("Superior Deluxe Deluxe", "AB"), ("Deluxe Superior", "A")],
)
def test_a_channel_may_relabel_the_whole_ladder_in_order(grades, suspected):
    rooms = {"A": "Standard Double", "B": "Superior Double", "C": "Deluxe Double"}
    rows = [(f"{grade} Double", code) for grade, code in zip(grades.split(), rooms, strict=False)]
    assert "".join(target for _, target, _ in suspects_of(rooms, rows)) == suspected


@pytest.mark.parametrize(("guests", "suspected"), [(1, ["D8"]), (4, [])])
def test_one_dormitory_bed_holds_one_unless_the_table_counts_whole_rooms(guests, suspected):
    rooms = {"D4": "4-Bed Dorm", "D8": "8-Bed Dorm"}
    rows = [
        (f"Bed in 4-Bed Dormitory; occupancy={guests}", "D4"),
        ("Bed in 8-Bed Dormitory; occupancy=8", "D8"),
    ]
    assert [target for _, target, _ in suspects_of(rooms, rows)] == suspected


def test_a_fact_that_the_names_leave_in_doubt_is_no_agreement():
    rows = [("Deluxe King", "A"), ("Deluxe Queen", "A")]
    assert report_of({"A": "Deluxe; beds=1 queen"}, rows).verdicts == ["too_little", "agreed"]


def test_passing_over_the_plain_rows_changes_no_suspect_and_no_verdict(monkeypatch):
    words = [
        *("Rose", "ROSE", "Roses", "Rosewood", "(Rose)", "Lily", "Lily/Rose", "Sui"),
        *("King", "Twin", "Suite", "Deluxe", "Standard", "Sea View", "Garden", "Balcony"),
    ]

    def random_hotel(rng):
        def name(*kept):
            return " ".join([*kept, *rng.sample(words, rng.randint(0 if kept else 1, 2))])

        products = {code: name() for code in "ABC"}
        rows = [(name(*rng.sample(own.split(), 1)), code) for code, own in products.items()]
        return hotel_of(products, rows, pms={code: name(own) for code, own in products.items()})

    def found(hotel):
        report = read_names(hotel)
        return report.suspects, report.verdicts, report.pms_verdicts

    hotels = [random_hotel(Random(seed)) for seed in range(1000)]
    short = list(map(found, hotels))
    monkeypatch.setattr(Siblings, "unsettled", lambda _, rows, __: rows)
    assert {"agreed", "differed", "too_little"} == {v for _, each, _ in short for v in each}
    assert short == list(map(found, hotels))


def test_the_hotels_own_name_excuses_a_loose_view_but_not_a_wrong_bed():
    garden, king = "Garden Suite; view=sea", "King Room; beds=1 single"
    assert suspects_of({"A": garden}, [(garden, "A")]) == []
    assert suspects_of({"A": king}, [(king, "A")]) == [("name", "A", None)]


@pytest.mark.parametrize(
    ("name", "beds", "is_suspect"),
    [
        ("Two Queen Beds", "2 singles", True),
        ("Room, 1 Queen Bed", "2 queens", True),
        ("Twin Room", "1 king", True),
        ("King Room", "2 singles", True),
        ("Queen Room", "2 queens", False),
        ("Twin Room", "2 queens", False),
        ("Room with 2 Beds", "1 king + 1 sofa bed", False),
        ("Twin Room", "1 bunk bed", False),
        ("Doble - 1 o 2 camas", "1 king", False),
    ],
)
def test_a_name_against_a_column_of_beds(name, beds, is_suspect):
    assert bool(suspects_of({"A": f"Room; beds={beds}"}, [(name, "A")])) == is_suspect


@pytest.mark.parametrize(
    ("kind", "name", "column", "is_suspect"),
    [
        ("room", "Triple Room", "occupancy=2", True),
        ("room", "Single Room", "occupancy=3", True),
        ("room", "Single Room", "occupancy=2", False),
        ("room", "Double Room", "occupancy=4", False),
        ("room", "Double (2 Adults + 1 Child)", "children=0", True),
        ("room", "Double (2 Adults + 1 Child)", "children=2", False),
        ("room", "Two-Bedroom Apartment", "bedrooms=1", True),
        ("room", "Studio", "bedrooms=1", False),
        ("room", "Double with Balcony", "balcony=no", True),
        ("room", "Double 40 m²", "floor_area=22 sqm", True),
        ("room", "Double", "smoking=yes", False),
        ("room", "Family Room (2 Adults + 2 Children)", "occupancy=2", True),
        ("room", "Single, No Window", "view=sea", True),
        ("room", "Room for 3", "occupancy=2", True),
        ("room", "Accessible Double", "occupancy=2", False),
        ("room", "Bed in Dormitory", "occupancy=6", False),
        ("rate", "Min. 3 nights", "minimum_stay=1", True),
        ("rate", "Séjour 1/2 pension", "minimum_stay=3", False),
        ("rate", "BAR (USD)", "currency=EUR", True),
        ("rate", "BAR incl. VAT", "tax=net", True),
        ("rate", "Half Board", "inclusions=breakfast", True),
        ("rate", "Breakfast included", "inclusions=breakfast + parking", False),
    ],
)
def test_a_name_against_any_other_column(kind, name, column, is_suspect):
    assert bool(suspects_of({"A": f"; {column}"}, [(name, "A")], kind)) == is_suspect
