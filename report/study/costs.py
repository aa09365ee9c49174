"""Token profiles times published prices. This is arithmetic: no listed model was called."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cache

from genai_prices import Usage, calc_price
from genai_prices.types import PriceCalculation

from report.content import stated
from report.study import AnyLineup, AnyScores, Study
from report.study.arms import is_hosted
from report.study.telemetry import hotels_in
from roommap.evaluation.frame import TOKEN_COLUMNS


@dataclass(frozen=True)
class Profile:
    """The tokens of an average call. Input includes cached, and output includes reasoning."""

    name: str
    input: int
    cached: int
    output: int
    reasoning: int
    calls: int = 1
    items: int = 1
    """The packets or hotels that those calls served. One may need none, or several."""
    handicaps: tuple[str, ...] = ()
    """Why a hosted model would probably write more than this run did."""

    @property
    def basis(self) -> str:
        """The name to give beside a price that rests on these tokens."""
        return f"{self.name} ({', '.join(self.handicaps)})" if self.handicaps else self.name


@dataclass(frozen=True)
class PriceList:
    provider: str
    model: str
    on: date

    def usd(self, **tokens: int) -> float:
        return float(self._calculate(Usage(**tokens)).total_price)

    def per_call(self, profile: Profile) -> float:
        return self.usd(
            input_tokens=profile.input,
            cache_read_tokens=profile.cached,
            output_tokens=profile.output,
        )

    def per_item(self, profile: Profile) -> float:
        return self.per_call(profile) * profile.calls / profile.items

    def drivers(self, profile: Profile) -> dict[str, float]:
        """The price of one call, by what it pays for."""
        cached = profile.cached
        return {
            "fresh input": self.usd(input_tokens=profile.input - cached),
            "cached input": self.usd(input_tokens=cached, cache_read_tokens=cached),
            "reasoning": self.usd(output_tokens=profile.reasoning),
            "the answer": self.usd(output_tokens=profile.output - profile.reasoning),
        }

    @property
    def per_million(self) -> list[float]:
        """Dollars a million tokens of fresh input, cached input and output.

        A thousand of each are priced, since a million would fall into a list's long-context tier.
        """
        fresh, cached, _, output = self.drivers(Profile("", 2000, 1000, 1000, 0)).values()
        return [1000 * usd for usd in (fresh, cached, output)]

    @property
    def context_window(self) -> int | None:
        return self._calculate(Usage(input_tokens=1)).model.context_window

    def _calculate(self, usage: Usage) -> PriceCalculation:
        # Some lists are cheaper at night, so the hour is fixed.
        at = datetime.combine(self.on, time(12), UTC)
        return calc_price(usage, self.model, provider_id=self.provider, genai_request_timestamp=at)


@cache
def price_lists(on: date) -> list[PriceList]:
    """Cheapest first."""
    lists = [PriceList(provider, model, on) for provider, model in stated("prices")["lists"]]
    return sorted(lists, key=lambda prices: prices.per_call(REFERENCE))


def price_range(profile: Profile, on: date) -> tuple[float, float]:
    """The price of one hotel or packet, on the cheapest list and on the dearest."""
    prices = [one.per_item(profile) for one in price_lists(on)]
    return min(prices), max(prices)


def measured_profile(scores: AnyScores) -> Profile | None:
    """None unless the server counted input and output. Uncounted cached or reasoning tokens are
    taken as zero."""
    called = scores.frame.dropna(subset=["input_tokens", "output_tokens"])
    if called.empty:
        return None
    calls = int(called["calls"].clip(lower=1).sum()) if "calls" in called else len(called)
    kinds = ("input", "cached", "output", "reasoning")
    means = {kind: round(called[TOKEN_COLUMNS[kind]].sum() / calls) for kind in kinds}
    run, cap = scores.run, scores.run.settings.get("max_tokens")
    handicaps: tuple[str, ...] = () if is_hosted(run) else ("a local model",)
    if isinstance(cap, int) and cap < REFERENCE.output:
        handicaps += (f"capped at {cap:,} output tokens",)
    return Profile(run.name, **means, calls=calls, items=hotels_in(scores), handicaps=handicaps)


def profiles(study: Study) -> list[Profile]:
    """Each model run whose server counted its tokens, and then the outside reference."""
    return [*filter(None, (measured_profile(scores) for _, scores in study.paid)), REFERENCE]


def profile_for(lineup: AnyLineup) -> Profile:
    """What to project a hosted bill from: the best model run here, or the outside reference."""
    held = [*(one.paid for one in lineup.contests), *lineup.paid]
    return next(filter(None, map(measured_profile, held)), REFERENCE)


def _reference() -> Profile:
    reference = stated("reference")
    sent, written = reference["input_tokens"], reference["output_tokens"]
    cached, reasoning = sent * reference["cached_share"], written * reference["reasoning_share"]
    name = "an outside run (not measured here)"
    return Profile(name, sent, round(cached), written, round(reasoning))


REFERENCE = _reference()
