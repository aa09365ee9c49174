"""A paid run before it starts: its calls, its settings, and what it may cost."""

from dataclasses import dataclass, field
from functools import cached_property
from math import isfinite

from harness.paid.calls import PAID_ARMS, prompt_for
from harness.trials import Trial, require_count
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.runs import Entry, Run
from roommap.llm.client import DEFAULT_TIMEOUT
from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import DEFAULT_MAX_TOKENS, Prompt
from roommap.llm.prices import price_of, worst_usd
from roommap.llm.retries import Retries
from roommap.llm.usage import Tokens
from roommap.standard import Standard

_SHORT_REPLY_TOKENS = 120


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Of these, only `max_tokens` must stay the same when a run is resumed."""

    workers: int = 4
    max_tokens: int = DEFAULT_MAX_TOKENS
    max_usd: float = 5.0
    max_calls: int = 1000
    timeout: float = DEFAULT_TIMEOUT
    retries: Retries = field(default_factory=Retries)
    remark: str = ""

    def __post_init__(self) -> None:
        require_count("workers", self.workers)
        require_count("max_tokens", self.max_tokens)
        require_count("max_calls", self.max_calls, least=0)
        for name, value in (("max_usd", self.max_usd), ("timeout", self.timeout)):
            if type(value) not in (int, float) or not isfinite(value) or value < 0:
                message = f"{name} must be a number, 0 or more, and not {value!r}"
                raise CallError.of("RUN_PARAMETER", message)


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


@dataclass(frozen=True)
class Estimate:
    model: str | None
    calls: int
    input_tokens: int
    short_usd: float | None
    """If every reply is short and nothing is cached."""
    worst_usd: float | None
    settings: Settings

    def __str__(self) -> str:
        settings = self.settings
        size = f"{self.calls} calls, about {self.input_tokens:,} input tokens in all."
        if self.short_usd is None or self.worst_usd is None:
            why = f"{self.model} is on no price list" if self.model else "no MODEL is set"
            return f"{size}\nCost: unknown, as {why}. Only max_calls={settings.max_calls} caps it."
        return (
            f"{size}\nCost with {self.model}: about ${self.short_usd:.2f} if replies are short, "
            f"and ${self.worst_usd:.2f} at most if each takes {settings.max_tokens:,} tokens.\n"
            f"The run stops at max_usd={settings.max_usd} or max_calls={settings.max_calls}."
        )


def estimate(plan: Plan, settings: Settings, endpoint: Endpoint | None) -> Estimate:
    """For the whole run, from the length of its prompts. No request is made."""
    prompts = list(plan.prompts.values())
    short = worst = None
    if endpoint and prompts and worst_usd(endpoint, prompts[0], settings.max_tokens) is not None:
        reply = min(_SHORT_REPLY_TOKENS, settings.max_tokens)
        prices = (price_of(endpoint, Tokens(p.likely_tokens, output=reply)) for p in prompts)
        short = sum(price.usd for price in prices if price)
        worst = sum(worst_usd(endpoint, prompt, settings.max_tokens) or 0 for prompt in prompts)
    tokens = sum(prompt.likely_tokens for prompt in prompts)
    model = endpoint.model if endpoint else None
    return Estimate(model, len(prompts), tokens, short, worst, settings)
