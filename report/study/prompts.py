"""The length of the `model` arm's prompt, and how much of a hotel a context could hold."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from statistics import fmean

from harness.paid.prompt import packet_prompt, stable_parts
from report.study import Study, telemetry
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.runs import Run
from roommap.inputs.packet import parse_packet
from roommap.standard import Standard


@dataclass(frozen=True)
class Size:
    """The `model` arm's prompt for an average packet."""

    stable: dict[str, int]
    """Characters, by part."""
    packet: int
    rows: float
    tokens: float
    counted_by: Run | None
    """The run whose server counted the tokens. Without one they are estimated from length."""

    @property
    def characters(self) -> int:
        return sum(self.stable.values()) + self.packet

    @property
    def stable_share(self) -> float:
        return 1 - self.packet / self.characters

    @property
    def tokens_a_row(self) -> float:
        """The masters and notes are taken to grow in step with the mapping rows."""
        return self.tokens * (1 - self.stable_share) / self.rows

    @property
    def basis(self) -> str:
        return (
            f"as counted in {self.counted_by.name}" if self.counted_by else "estimated from length"
        )

    def rows_within(self, context: int, reply: int) -> int:
        return max(0, int((context - reply - self.tokens * self.stable_share) / self.tokens_a_row))


@lru_cache(maxsize=1)
def size_of(study: Study) -> Size:
    packets = study.core.corpus.packets
    prompts = [packet_prompt(study.standard, one.register_state, one.text) for one in packets]
    tokens, counted_by = fmean(prompt.likely_tokens for prompt in prompts), None
    for scores in study.core.paid:
        counted = telemetry.tokens(scores)["input"]
        if counted and is_asked_as_today(scores.run, study.standard):
            tokens, counted_by = counted.mean, scores.run
    return Size(
        stable={name: len(text) for name, text in stable_parts(study.standard).items()},
        packet=round(fmean(len(prompt.message) for prompt in prompts)),
        rows=fmean(parse_packet(packet.text, packet.file).supplied_rows for packet in packets),
        tokens=tokens,
        counted_by=counted_by,
    )


def is_asked_as_today(run: Run, standard: Standard, prefix: str | None = None) -> bool:
    """Whether it is a run of the `model` arm with today's prompt, under that prefix if given."""
    return run.prompt_sha256 == sha256_of(asdict(packet_prompt(standard, "", "", prefix)))
