"""Expected values come from scipy, or from a formula written out here."""

from math import sqrt
from random import Random

import pytest
from scipy.stats import binomtest

from roommap.evaluation.statistics import (
    Rate,
    clustered_rate,
    mcnemar,
    mean_gap,
    paired,
    size_needed,
    smallest_gap,
    student,
)


@pytest.mark.parametrize(("k", "n"), [(0, 36), (26, 62), (62, 62), (1, 1), (413, 620)])
def test_the_interval_is_wilsons(k, n):
    expected = binomtest(k, n).proportion_ci(method="wilson")
    assert Rate(k, n).interval == pytest.approx(tuple(expected))


def test_none_of_36_still_allows_nearly_a_tenth():
    assert str(Rate(0, 36)) == "0/36 = 0.0% (0.0% to 9.6%)"


def test_nothing_scored_is_not_measured():
    rate = clustered_rate([])
    assert (rate.value, rate.interval, str(rate)) == (None, None, "not measured")


@pytest.mark.parametrize("right", [0, 7, 10])
def test_copies_of_an_observation_add_no_certainty(right):
    copies = [(cluster, cluster < right) for cluster in range(10) for _ in range(5)]
    rate = clustered_rate(copies)
    assert (rate.k, rate.n) == (5 * right, 50)
    assert rate.interval == pytest.approx(Rate(right, 10).interval)


def test_clustering_never_narrows_an_interval():
    evenly_split = [(cluster, right) for cluster in range(10) for right in (True, False)]
    assert clustered_rate(evenly_split) == Rate(10, 20)


def test_the_clustered_interval_covers_the_truth_where_the_plain_one_does_not():
    rng, clustered, plain = Random(1), 0, 0
    for _ in range(400):
        notes = [rng.random() < 0.8 for _ in range(60)]
        rate = clustered_rate((n, notes[n]) for n in rng.choices(range(60), k=300))
        clustered += rate.interval[0] <= 0.8 <= rate.interval[1]
        low, high = Rate(rate.k, rate.n).interval
        plain += low <= 0.8 <= high
    assert clustered / 400 > 0.92
    assert plain / 400 < 0.75


@pytest.mark.parametrize(("b", "c"), [(5, 0), (0, 6), (3, 3), (12, 4), (700, 640)])
def test_mcnemar_is_the_exact_binomial_test(b, c):
    assert mcnemar(b, c) == pytest.approx(binomtest(b, b + c).pvalue)


def test_the_paired_interval_is_bonett_and_prices():
    test = paired(enumerate([1] * 12 + [-1] * 4 + [0] * 46))
    ahead, behind = 13 / 64, 5 / 64
    half = 1.959964 * sqrt((ahead + behind - (ahead - behind) ** 2) / 64)
    assert (test.n, test.only_first, test.only_second, test.difference) == (62, 12, 4, 8 / 62)
    assert test.interval == pytest.approx((ahead - behind - half, ahead - behind + half))


def test_arms_that_never_disagree_still_leave_room_for_a_gap():
    test = paired(enumerate([0] * 62))
    assert test.p_value == 1
    assert test.interval[0] < 0 < test.interval[1]


def test_ten_wins_on_one_note_are_not_significant():
    test = paired([("note", 1)] * 10 + list(enumerate([0] * 50)))
    assert test.p_value < 0.01
    assert not test.significant


def test_the_size_that_a_gap_needs():
    # By hand: (1.960 * 0.447 + 0.842 * 0.436) ** 2 / 0.01 is 154.6.
    assert size_needed(0.10, 0.20) == size_needed(-0.10, 0.20) == 155
    assert smallest_gap(155, 0.20) == 0.1
    assert size_needed(1, 1) == 6
    assert smallest_gap(5, 0) is None


@pytest.mark.parametrize(("degrees", "tabled"), [(1, 12.706), (5, 2.571), (10, 2.228), (47, 2.012)])
def test_students_t_is_as_the_tables_give_it(degrees, tabled):
    assert student(degrees) == pytest.approx(tabled, abs=0.002)


def test_a_mean_gap_has_students_interval_and_counts_every_flip_of_its_signs():
    # Mean -3.5, standard deviation 1.871, so the half-width is 2.571 * 1.871 / sqrt(6) = 1.963.
    gap = mean_gap([-1, -2, -3, -4, -5, -6])
    assert gap.interval == pytest.approx((-5.463, -1.537), abs=0.002)
    assert gap.p_value == pytest.approx(2 / 64)
    assert mean_gap([1, -2, -3, -4, -5, -6]).p_value == pytest.approx(4 / 64)
    assert mean_gap([0, 0]).p_value == 1


@pytest.mark.parametrize(
    ("differences", "by_interval", "by_test"),
    [([-1] * 5 + [0] * 40, True, False), ([-2] * 9 + [-100] + [0] * 38, False, True)],
)
def test_the_test_decides_where_the_interval_disagrees(differences, by_interval, by_test):
    gap = mean_gap(differences)
    assert (gap.excludes_zero, gap.significant) == (by_interval, by_test)
