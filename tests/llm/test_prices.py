"""Expected prices are worked from Anthropic's published rates. Nothing here makes a request."""

from dataclasses import replace

import pytest

from roommap.errors import CallError
from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Prompt
from roommap.llm.prices import price_of, worst_usd
from roommap.llm.usage import OwnPrices, Tokens


def endpoint(model):
    return Endpoint("anthropic", model, "https://gateway.example/v1")


def test_each_kind_of_token_has_its_rate_and_the_tariff_is_kept():
    tokens = Tokens(10_000, cached=6_000, cache_write=1_000, output=2_000, reasoning=1_500)
    price = price_of(endpoint("claude-haiku-4-5"), tokens)
    assert price.usd == pytest.approx((3_000 * 1 + 6_000 * 0.1 + 1_000 * 1.25 + 2_000 * 5) / 1e6)
    assert price.tariff["source"].startswith("genai-prices ")
    assert (price.tariff["model"], price.tariff["output_mtok"]) == ("claude-haiku-4-5", 5)


@pytest.mark.parametrize(("size", "rate"), [(200_000, 3), (200_001, 6)])
def test_the_tariff_is_the_tier_that_this_call_reached(size, rate):
    price = price_of(endpoint("claude-sonnet-4-5"), Tokens(size, output=0))
    assert price.tariff["input_mtok"] == rate
    assert price.usd == pytest.approx(size * rate / 1e6)


@pytest.mark.parametrize(
    ("model", "tokens"),
    [
        ("a-model-of-our-own", Tokens(100, output=10)),
        ("claude-haiku-4-5", Tokens()),
        ("claude-haiku-4-5", Tokens(0, output=0)),
        ("claude-haiku-4-5", Tokens(10, cached=99, output=1)),
    ],
)
def test_an_unknown_price_is_not_zero(model, tokens):
    assert price_of(endpoint(model), tokens) is None


@pytest.mark.parametrize(
    ("typed", "usd"),
    [("2/10", 2 + 1), (" $2 / $10 / .2", 0.8 + 0.12 + 1), ("2/10/0.2/4", 0.6 + 0.12 + 0.4 + 1)],
)
@pytest.mark.parametrize("model", ["a-model-of-our-own", "claude-haiku-4-5"])
def test_own_prices_replace_any_list(model, typed, usd):
    tokens = Tokens(1_000_000, cached=600_000, cache_write=100_000, output=100_000)
    price = price_of(replace(endpoint(model), prices=OwnPrices.parse(typed)), tokens)
    assert (price.usd, price.tariff["source"]) == (pytest.approx(usd), "own prices")


@pytest.mark.parametrize("typed", ["3", 3, "0,5", "0,5/1,5", "-1/2", "nan/1", "1/2/3/4/5", "3/"])
def test_prices_that_could_be_misread_are_refused(typed):
    with pytest.raises(CallError, match="such as 3/15"):
        OwnPrices.parse(typed)


def test_the_worst_case_covers_a_token_a_byte_written_to_the_cache():
    prompt = Prompt("é" * 1_000, "x" * 1_000, {})
    assert worst_usd(endpoint("claude-haiku-4-5"), prompt, 100) >= (3_000 * 1.25 + 100 * 5) / 1e6
    assert worst_usd(endpoint("a-model-of-our-own"), prompt, 100) is None
