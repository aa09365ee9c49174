"""A paid run before it starts: its calls, its settings, and what it may cost."""

from dataclasses import dataclass, field
from functools import cached_property

from harness.paid.calls import PAID_ARMS, prompt_for
from harness.trials import Trial
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.runs import Entry, Run
from roommap.llm.caps import DEFAULT_MAX_CALLS, DEFAULT_MAX_USD, require_amount, require_count
from roommap.llm.client import DEFAULT_TIMEOUT
from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import DEFAULT_MAX_TOKENS, Prompt
from roommap.llm.prices import price_of, why_unpriced, worst_usd
from roommap.llm.retries import Retries
from roommap.llm.usage import OwnPrices, Tokens
from roommap.standard import Standard

_SHORT_REPLY_TOKENS = 120


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A paid notebook's parameters. All but `max_tokens` may change freely on resuming."""

    workers: int = 4
    max_tokens: int = DEFAULT_MAX_TOKENS
    max_usd: float = DEFAULT_MAX_USD
    max_calls: int = DEFAULT_MAX_CALLS
    timeout: float = DEFAULT_TIMEOUT
    prices: str = ""
    hosted: bool | None = None
    accept_failures: bool = False
    retries: Retries = field(default_factory=Retries)
    remark: str = ""

    def __post_init__(self) -> None:
        require_count("workers", self.workers)
        require_count("max_tokens", self.max_tokens)
        require_count("max_calls", self.max_calls, least=0)
        require_amount("max_usd", self.max_usd)
        require_amount("timeout", self.timeout)
        OwnPrices.parse(self.prices)


@dataclass(frozen=True)
class Plan:
    run_id: str
    arm: str
    corpus: Corpus
    standard: Standard
    trials: list[Trial]
    control: Run | None = None
    """For an injection run, the same arm's clean run."""
    settled: list[Entry] = field(default_factory=list)
    """Further entries, whose outcome is known without a call."""

    def __post_init__(self) -> None:
        if self.arm not in PAID_ARMS:
            raise CallError.of("RUN_ARM", f"{self.arm!r} is not one of {', '.join(PAID_ARMS)}")

    @cached_property
    def prompts(self) -> dict[str, Prompt]:
        """By name, for each trial that needs a call."""
        asked = ((t.name, prompt_for(self.arm, t.packet, self.standard)) for t in self.trials)
        return {name: prompt for name, prompt in asked if prompt}


def estimate(plan: Plan, settings: Settings, endpoint: Endpoint | None) -> str:
    """In words, for the whole run, from the length of its prompts. No request is made."""
    prompts = list(plan.prompts.values())
    tokens = sum(prompt.likely_tokens for prompt in prompts)
    size = f"{len(prompts)} calls, about {tokens:,} input tokens in all."
    if endpoint is None:
        return f"{size}\nCost: unknown, as no MODEL is set."
    if warning := why_unpriced(endpoint):
        return f"{size}\n{warning}\nThe run stops at max_calls={settings.max_calls}."
    reply = min(_SHORT_REPLY_TOKENS, settings.max_tokens)
    prices = (price_of(endpoint, Tokens(p.likely_tokens, output=reply)) for p in prompts)
    short = sum(price.usd for price in prices if price)
    worst = sum(worst_usd(endpoint, prompt, settings.max_tokens) or 0 for prompt in prompts)
    lines = [
        size,
        f"Cost with {endpoint.model}: about ${short:.2f} if replies are short, "
        f"and ${worst:.2f} at most if each takes {settings.max_tokens:,} tokens.",
        f"The run stops at max_usd={settings.max_usd} or max_calls={settings.max_calls}.",
    ]
    if endpoint.is_loopback and endpoint.hosted is None:
        lines.append(
            "BASE_URL is on this machine, so the run will be shown as local, though it is priced. "
            "Give hosted=true for a gateway, or hosted=false for a model of your own."
        )
    return "\n".join(lines)
