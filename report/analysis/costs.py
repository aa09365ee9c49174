"""Token profiles times published prices. This is arithmetic: no listed model was called."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from genai_prices import Usage, calc_price
from genai_prices.types import PriceCalculation

from report.analysis import telemetry
from report.content import stated
from report.labels import label_of
from report.study import Study
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores


@dataclass(frozen=True)
class Profile:
    """The tokens of an average call. Input includes cached, and output includes reasoning."""

    input: int
    cached: int
    output: int
    reasoning: int
    calls_a_packet: float = 1.0
    run: Run | None = None
    """None for the outside reference."""

    @property
    def name(self) -> str:
        return label_of(self.run) if self.run else "outside reference (not measured here)"


@dataclass(frozen=True)
class PriceList:
    provider: str
    model: str
    on: date

    def usd(self, **tokens: int) -> float:
        return float(self._calculate(Usage(**tokens)).total_price)

    def per_packet(self, profile: Profile) -> float:
        return profile.calls_a_packet * self.usd(
            input_tokens=profile.input,
            cache_read_tokens=profile.cached,
            output_tokens=profile.output,
        )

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
        """Fresh input, cached input and output, below any long-context tier."""
        fresh, cached, _, output = self.drivers(Profile(2000, 1000, 1000, 0)).values()
        return [1000 * usd for usd in (fresh, cached, output)]

    @property
    def context_window(self) -> int | None:
        return self._calculate(Usage(input_tokens=1)).model.context_window

    def _calculate(self, usage: Usage) -> PriceCalculation:
        # Some lists are cheaper at night, so the hour is fixed.
        at = datetime.combine(self.on, time(12), UTC)
        return calc_price(usage, self.model, provider_id=self.provider, genai_request_timestamp=at)


@dataclass(frozen=True)
class Workload:
    name: str
    properties: int
    checks_a_year: int

    @property
    def packets(self) -> int:
        return self.properties * self.checks_a_year


def price_lists(on: date) -> list[PriceList]:
    """Cheapest first."""
    lists = [PriceList(provider, model, on) for provider, model in stated("prices")["lists"]]
    reference = reference_profile()
    return sorted(lists, key=lambda prices: prices.per_packet(reference))


def workloads() -> list[Workload]:
    return [Workload(**workload) for workload in stated("prices")["workloads"]]


def profiles(study: Study) -> list[Profile]:
    """The outside reference, then each model run whose server counted its tokens."""
    measured = (measured_profile(scores) for scores in study.core.paid)
    return [reference_profile(), *filter(None, measured)]


def reference_profile() -> Profile:
    reference = stated("reference")
    sent, written = reference["input_tokens"], reference["output_tokens"]
    cached, reasoning = sent * reference["cached_share"], written * reference["reasoning_share"]
    return Profile(sent, round(cached), written, round(reasoning))


def measured_profile(scores: Scores) -> Profile | None:
    """A count that the server did not report is priced as if there were no such tokens."""
    tokens = telemetry.tokens(scores)
    if tokens["input"] is None or tokens["output"] is None:
        return None
    calls = tokens["input"].n
    mean = {kind: round(s.mean * s.n / calls) if s else 0 for kind, s in tokens.items()}
    calls_a_packet = calls / len(scores.rows)
    return Profile(
        mean["input"], mean["cached"], mean["output"], mean["reasoning"], calls_a_packet, scores.run
    )
