"""The price of one call: at the user's own rates, or from the lists that ship with genai-prices."""

from dataclasses import asdict
from datetime import UTC, datetime

import genai_prices
from genai_prices.types import PriceCalculation, TieredPrices

from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Prompt
from roommap.llm.usage import Price, Tokens

_SOURCE = f"genai-prices {genai_prices.__version__}"
_RATES = ("input_mtok", "cache_read_mtok", "cache_write_mtok", "output_mtok")


def price_of(endpoint: Endpoint, tokens: Tokens) -> Price | None:
    """The price of one call, or None if the model has no price or the counts are unusable.

    Never pass the summed tokens of several calls: the sum could reach a dearer long-context tier.
    """
    if not tokens.input or tokens.output is None:
        return None
    now = datetime.now(UTC)
    if own := endpoint.prices:
        tariff = {"source": "own prices", "date": now.date().isoformat(), **asdict(own)}
        return Price(own.usd_for(tokens), tariff)
    found = None if endpoint.hosted is False else _listed(endpoint, tokens, now)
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


def why_unpriced(endpoint: Endpoint) -> str | None:
    """If the model has no price, a warning to give before any call."""
    if price_of(endpoint, Tokens(1, output=1)):
        return None
    why = "is not hosted" if endpoint.hosted is False else "is on no price list"
    return (
        f"max_usd cannot hold: {endpoint.model} {why}, so its cost is unknown and only max_calls "
        "caps it. If it is billed, give prices, in dollars per million tokens, as input/output."
    )


def _listed(endpoint: Endpoint, tokens: Tokens, now: datetime) -> PriceCalculation | None:
    """The price on the list of the provider at this address, or else of the model's maker."""
    for url in (endpoint.base_url, None):
        try:
            usage = genai_prices.Usage(
                input_tokens=tokens.input,
                cache_read_tokens=tokens.cached,
                cache_write_tokens=tokens.cache_write,
                output_tokens=tokens.output,
            )
            return genai_prices.calc_price(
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
