import random
from itertools import chain

import pytest
from named import hotel_of, report_of, suspects_of

from roommap.names import read_name, read_names, suspects
from roommap.names.name import MASK_MARK

WORDS = [
    *("Rose", "ROSE", "Roses", "Rosewood", "(Rose)", "Lily", "Lily/Rose", "Sui"),
    *("King", "Twin", "Suite", "Deluxe", "Standard", "Sea View", "Garden", "Triple"),
]


def random_hotel(rng):
    def name(*kept):
        return " ".join([*kept, *rng.sample(WORDS, rng.randint(0 if kept else 1, 2))])

    products = {code: name() for code in "ABC"}
    rows = [(name(*rng.sample(own.split(), 1)), code) for code, own in products.items()]
    return hotel_of(products, rows, pms={code: name(own) for code, own in products.items()})


def test_the_short_cut_changes_no_suspect_and_no_verdict(monkeypatch):
    def found(hotel):
        report = read_names(hotel)
        return report.suspects, report.verdicts, report.pms_verdicts

    hotels = [random_hotel(random.Random(seed)) for seed in range(1500)]
    short = list(map(found, hotels))
    monkeypatch.setattr(suspects, "is_usual", lambda *_: False)
    monkeypatch.setattr(suspects, "unusual_rows", lambda rows_to, _: chain(*rows_to.values()))
    assert {"agreed", "differed", "too_little"} == {v for _, each, _ in short for v in each}
    assert short == list(map(found, hotels))


@pytest.mark.parametrize("kind", ["room", "rate"])
def test_a_masked_word_is_still_read_as_the_hotels_own(kind):
    masked = read_name(kind, "Orchid").mask("The Orchid (Lily)")
    assert read_name(kind, masked).marks == {MASK_MARK, "word:lily"}


@pytest.mark.parametrize("other", ["Rosewood Suite", "PrimRose Suite", "Rose and Roses"])
def test_part_of_a_word_is_not_masked(other):
    assert read_name("room", "Rose").mask(other) == other


def test_a_word_that_only_begins_with_the_targets_own_is_another_word():
    rooms = {"ROS": "Rose Suite", "RWD": "Rosewood Suite"}
    assert suspects_of(rooms, [("Rosewood Suite", "ROS")]) == [("name", "ROS", "RWD")]


def test_a_shared_word_excuses_no_conflict():
    assert suspects_of({"ROS": "Rose King"}, [("Rose Twin", "ROS")]) == [("name", "ROS", None)]


def test_a_row_with_no_name_or_no_target_has_no_verdict():
    rows = [("Rose", "ROS"), (" ", "ROS"), ("Rose", "GONE"), ("Lily", "ROS")]
    assert report_of({"ROS": "Rose King"}, rows).verdicts == ["agreed", None, None, "too_little"]
