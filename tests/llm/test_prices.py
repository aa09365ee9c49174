"""Expected prices are worked from Anthropic's published rates. Nothing here makes a request."""

import pytest

from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Prompt
from roommap.llm.prices import price_of, worst_usd
from roommap.llm.usage import Tokens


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


def test_the_worst_case_covers_a_token_a_byte_written_to_the_cache():
    prompt = Prompt("é" * 1_000, "x" * 1_000, {})
    assert worst_usd(endpoint("claude-haiku-4-5"), prompt, 100) >= (3_000 * 1.25 + 100 * 5) / 1e6
    assert worst_usd(endpoint("a-model-of-our-own"), prompt, 100) is None
