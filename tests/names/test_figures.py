from pathlib import Path

import pytest

from harness.names import Pair, best_fuzzy, is_suspected, load_pairs, score, score_hotels

MANUAL = (Path(__file__).parents[2] / "docs/names.md").read_text("utf-8")


def counts(result):
    return [(rate.k, rate.n) for rate in result]


@pytest.mark.parametrize(
    ("name", "of_reader", "of_fuzzy"),
    [
        ("sealed-2", [(147, 150), (0, 150)], [(0, 150), (1, 150)]),
        ("sealed", [(150, 150), (5, 350)], [(32, 150), (7, 350)]),
    ],
)
def test_the_sealed_figures_are_those_in_the_manual(name, of_reader, of_fuzzy):
    sealed = load_pairs(name)
    has_siblings = any(pair.siblings for pair in sealed)
    fuzzy = best_fuzzy(load_pairs("development"), may_use_siblings=has_siblings)
    assert counts(score(sealed, is_suspected)) == of_reader
    assert counts(score(sealed, fuzzy.suspects)) == of_fuzzy
    assert all(f"| {k} of {n}: " in MANUAL for k, n in of_reader + of_fuzzy)


def test_the_development_sets_stay_read():
    assert counts(score(load_pairs("development"), is_suspected)) == [(208, 209), (6, 476)]
    assert counts(score(load_pairs("development-2"), is_suspected)) == [(150, 150), (4, 350)]
    assert counts(score(load_pairs("hard"), is_suspected)) == [(50, 51), (5, 219)]
    assert counts(score(load_pairs("development-3"), is_suspected)) == [(198, 202), (1, 192)]
    assert counts(score_hotels()) == [(32, 32), (2, 496)]


def test_the_scorer_counts_a_miss_and_a_false_alarm():
    mislabelled = [
        Pair("room", "en", "King", "King Room", "conflict", "beds", []),
        Pair("room", "en", "King", "Twin Room", "same", None, []),
    ]
    assert counts(score(mislabelled, is_suspected)) == [(0, 1), (1, 1)]
