from dataclasses import replace
from datetime import date

import pytest

from report.parts.formats import usd
from report.study.costs import PriceList, Profile, measured_profile, price_lists
from roommap.evaluation.scoring import score
from tests.evaluation.given import CORE_CORPUS, STANDARD
from tests.site.scripted import arm_run

DAY = date(2026, 11, 5)
PROFILE = Profile("paid/hybrid", input=3000, cached=1000, output=500, reasoning=400)


def test_a_packet_costs_its_tokens_at_the_published_rates():
    """$1 a million tokens in, $0.10 from the cache and $5 out."""
    haiku = PriceList("anthropic", "claude-haiku-4-5", DAY)
    assert haiku.per_million == pytest.approx([1, 0.1, 5])
    assert haiku.per_item(PROFILE) == pytest.approx((2000 * 1 + 1000 * 0.1 + 500 * 5) / 1e6)


def test_on_every_list_the_drivers_add_up_to_the_price():
    lists = price_lists(DAY)
    assert len(lists) >= 5
    for prices in lists:
        assert sum(prices.drivers(PROFILE).values()) == pytest.approx(prices.per_call(PROFILE))


def test_a_packet_that_needed_no_call_lowers_the_price_a_packet():
    run = arm_run("paid", "hybrid", model="big")
    called, uncalled = run.entries[0], replace(run.entries[1], tokens=None)
    profile = measured_profile(
        score(replace(run, entries=[called, uncalled]), CORE_CORPUS, STANDARD)
    )
    assert profile == replace(PROFILE, calls=1, items=2)


@pytest.mark.parametrize(
    ("amount", "shown"),
    [(None, "unknown"), (0.000042, "$0.000042"), (0.366, "$0.37"), (1234.6, "$1,235")],
)
def test_no_price_is_rounded_to_nothing(amount, shown):
    assert usd(amount) == shown


def test_a_projection_says_that_its_tokens_are_a_capped_local_models():
    run = arm_run("paid", "model", model="small", settings={"local": True, "max_tokens": 1200})
    basis = measured_profile(score(run, CORE_CORPUS, STANDARD)).basis
    assert basis == "paid/model (a local model, capped at 1,200 output tokens)"
