import pytest
from named import hotel_of, report_of

from roommap.names import candidates_for

ROOMS = {
    "ACC": "Standard Double Accessible",
    "STD": "Standard Double",
    "KNG": "King Room; beds=1 king",
    "KSV": "King Sea View; beds=1 king",
    "TWN": "Twin Room; beds=2 singles",
}


def candidates(listing, rooms=ROOMS):
    [found] = candidates_for(hotel_of(rooms, [(listing, ""), ("Twin", "TWN")])).values()
    return found


def codes(listing, rooms=ROOMS):
    return [candidate.product.code for candidate in candidates(listing, rooms)]


def test_candidates_come_best_first_with_their_reasons():
    best, second = candidates("Room, 1 King Bed")
    assert (best.product.code, best.reasons, best.doubts) == (
        *("KNG", ('same beds ("1 King Bed")',), ()),
    )
    assert (second.product.code, second.doubts) == ("KSV", ('only KSV says "Sea View"',))


@pytest.mark.parametrize("accessible", ["Standard Double ADA", "Standard Double; accessible=yes"])
def test_a_plain_room_is_never_offered_the_accessible_one(accessible):
    assert codes("Standard Double", {"ACC": accessible, "TWN": "Suite"}) == []
    assert codes("Standard Double", {"ACC": accessible, "STD": "Standard Double"}) == ["STD"]
    assert codes("Accessible Double", {"ACC": accessible, "STD": "Standard Double"}) == ["ACC"]


def test_columns_alone_find_a_candidate():
    assert codes("Type 7; beds=2T") == ["TWN"]


def test_a_listing_that_fits_nothing_has_no_candidate():
    assert codes("Two-Bedroom Villa") == []


def test_a_row_that_differs_is_told_which_product_it_fits():
    report = report_of(ROOMS, [("King Room; beds=1 king", "TWN")])
    assert report.resembles == {("OTA", "2", "room", "TWN"): "KNG"}
