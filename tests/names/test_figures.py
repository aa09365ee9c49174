from harness.names import Pair, is_suspected, load_pairs, score, score_hotels


def counts(result):
    return [(rate.k, rate.n) for rate in result]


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
