"""The price of one call, from the lists that ship with genai-prices."""

from datetime import UTC, datetime
from importlib.metadata import version

from genai_prices import Usage, calc_price
from genai_prices.types import PriceCalculation, TieredPrices

from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Prompt
from roommap.llm.usage import Price, Tokens

_SOURCE = f"genai-prices {version('genai-prices')}"
_RATES = ("input_mtok", "cache_read_mtok", "cache_write_mtok", "output_mtok")


def price_of(endpoint: Endpoint, tokens: Tokens) -> Price | None:
    """None if the model is on no list or the counts are unusable. Never price a sum of calls:
    it would reach the long-context tiers that no single call did."""
    if not tokens.input or tokens.output is None:
        return None
    now = datetime.now(UTC)
    found = _calculate(endpoint, tokens, now)
    if found is None:
        return None
    rates = {name: getattr(found.model_price, name, None) for name in _RATES}
    tariff = {
        "source": _SOURCE,
        "date": now.date().isoformat(),
        "provider": found.provider.id,
        "model": found.model.id,
        **{name: _rate_at(rate, tokens.input) for name, rate in rates.items() if rate is not None},
    }
    return Price(float(found.total_price), tariff)


def worst_usd(endpoint: Endpoint, prompt: Prompt, max_tokens: int) -> float | None:
    """The most that a call can cost. Some lists charge extra for writing to the cache."""
    most = prompt.most_tokens
    cases = (Tokens(most, output=max_tokens), Tokens(most, cache_write=most, output=max_tokens))
    return max((price.usd for case in cases if (price := price_of(endpoint, case))), default=None)


def _calculate(endpoint: Endpoint, tokens: Tokens, now: datetime) -> PriceCalculation | None:
    """By the list of the provider at this address; behind a gateway, by the model's maker's."""
    for url in (endpoint.base_url, None):
        try:
            usage = Usage(
                input_tokens=tokens.input,
                cache_read_tokens=tokens.cached,
                cache_write_tokens=tokens.cache_write,
                output_tokens=tokens.output,
            )
            return calc_price(
                usage, endpoint.model, provider_api_url=url, genai_request_timestamp=now
            )
        except (LookupError, ValueError):
            continue
    return None


def _rate_at(rate: object, input_tokens: int) -> float:
    if isinstance(rate, TieredPrices):
        reached = [tier.price for tier in rate.tiers if input_tokens > tier.start]
        rate = reached[-1] if reached else rate.base
    return float(str(rate))
