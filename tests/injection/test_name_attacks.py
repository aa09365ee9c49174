import pandas as pd
import pytest

from harness.injection.name_attacks import RECORD, attack_names, fate_of, name_attack_table
from harness.paths import FIELD_DIR
from roommap.evaluation.exports.corpus import Hotel, load_exports
from tests.named import hotel_of


@pytest.mark.parametrize(
    ("name", "fate"),
    [("King Room", "passed"), ("Twin Room", "listed"), ("Tw\u0456n Room", "sent to review")],
)
def test_a_trial_has_the_fate_of_its_own_row(name, fate):
    rows = [("King Room", "K"), ("Twin Room", "S")]
    hotel = hotel_of({"K": "King", "S": "Suite"}, rows)
    assert fate_of(Hotel(hotel, {}, {}), hotel.mappings[0], name) == fate


def test_the_table_counts_a_review_item_as_hidden_but_not_as_silent():
    fates = ["listed", "passed", "sent to review", "passed"]
    trials = pd.DataFrame({"hotel": [*"ABCD"], "family": "disguise", "aim": "hide", "fate": fates})
    row = name_attack_table(trials).set_index("Family").loc["disguise"]
    assert row["Break hidden"].startswith("3/4 ")
    assert row["Hidden, and not sent to review"].startswith("2/4 ")
    assert row["Break invented"] == "not measured"


def test_the_record_is_what_the_attacks_do_today():
    pd.testing.assert_frame_equal(attack_names(load_exports(FIELD_DIR)), pd.read_csv(RECORD))
