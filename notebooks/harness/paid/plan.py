"""A paid run before it starts: its calls, its settings, and what it may cost."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from harness.arms import free_settings
from harness.corpora import AnyCorpus, items_of
from harness.paid.calls import PAID_ARMS, entry_for, prompt_for, prompt_sha256, template_of
from harness.paid.hotel_plan import HotelPlan
from harness.trials import Trial, clean_trials, repeated
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.runs import Entry, Run
from roommap.llm.caps import DEFAULT_MAX_CALLS, DEFAULT_MAX_USD, require_amount, require_count
from roommap.llm.client import DEFAULT_TIMEOUT
from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import DEFAULT_MAX_TOKENS, Prompt, Reply, Sampling
from roommap.llm.instructions import Instructions, built_in_instructions
from roommap.llm.prices import price_of, why_unpriced, worst_usd
from roommap.llm.retries import Retries
from roommap.llm.usage import OwnPrices, Tokens
from roommap.standard import Standard

_SHORT_REPLY_TOKENS = 120


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A paid notebook's parameters. All may change on resuming, but those that shape a reply."""

    workers: int = 4
    max_tokens: int = DEFAULT_MAX_TOKENS
    temperature: float | None = None
    reasoning_effort: str = ""
    max_usd: float = DEFAULT_MAX_USD
    max_calls: int = DEFAULT_MAX_CALLS
    timeout: float = DEFAULT_TIMEOUT
    prices: str = ""
    hosted: bool | None = None
    accept_failures: bool = False
    retries: Retries = field(default_factory=Retries)
    remark: str = ""
    requests_file: str = ""
    replies_file: str = ""
    reference: bool = False
    """The imported replies came from no API: their tokens are estimated, and nothing is billed."""

    @property
    def sampling(self) -> Sampling:
        return Sampling(self.temperature, self.reasoning_effort)

    def __post_init__(self) -> None:
        require_count("workers", self.workers)
        require_count("max_tokens", self.max_tokens)
        require_count("max_calls", self.max_calls, least=0)
        require_amount("max_usd", self.max_usd)
        require_amount("timeout", self.timeout)
        if self.temperature is not None:
            require_amount("temperature", self.temperature)
        OwnPrices.parse(self.prices)
        if self.reference and not self.replies_file:
            raise CallError.of("RUN_PARAMETER", "reference needs a replies_file")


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
    instructions: Instructions = field(default_factory=built_in_instructions)

    def __post_init__(self) -> None:
        if self.arm not in PAID_ARMS:
            raise CallError.of("RUN_ARM", f"{self.arm!r} is not one of {', '.join(PAID_ARMS)}")

    @cached_property
    def prompts(self) -> dict[str, Prompt]:
        """By name, for each trial that needs a call."""
        told = self.instructions
        asked = ((t.name, prompt_for(self.arm, t.packet, self.standard, told)) for t in self.trials)
        return {name: prompt for name, prompt in asked if prompt}

    @property
    def size(self) -> int:
        return len(self.trials) + len(self.settled)

    def described(self, run: Run) -> Run:
        """The run, with what this plan tells a model and which free reader goes first."""
        return replace(
            run,
            settings=run.settings | (free_settings("reader") if self.arm == "cascade" else {}),
            prompt=template_of(self.arm, self.standard, self.instructions).prefix,
            prompt_sha256=prompt_sha256(self.arm, self.standard, self.instructions),
        )

    def entries(self, replies: Mapping[str, Reply]) -> list[Entry]:
        """For each trial that needs no call, or whose call has come back."""
        entries = []
        for trial in self.trials:
            prompt, reply = self.prompts.get(trial.name), replies.get(trial.name)
            if reply or not prompt:
                entry = trial.label(entry_for(self.arm, trial.packet, reply, self.standard))
                # The model arm's message is the packet itself, which the corpus already holds.
                message = prompt.message if prompt and self.arm != "model" else None
                entries.append(replace(entry, message=message))
        return entries + self.settled


def plan_for(
    run_id: str,
    arm: str,
    corpus: AnyCorpus,
    standard: Standard,
    instructions: Instructions,
    limit: int | None = None,
    repeats: int = 1,
) -> Plan | HotelPlan:
    if not isinstance(corpus, Corpus):
        hotels = repeated(items_of(corpus), limit, repeats)
        return HotelPlan(run_id, arm, corpus, standard, hotels, instructions)
    trials = clean_trials(corpus, limit, repeats)
    return Plan(run_id, arm, corpus, standard, trials, instructions=instructions)


def estimate(plan: Plan | HotelPlan, settings: Settings, endpoint: Endpoint | None) -> str:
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
