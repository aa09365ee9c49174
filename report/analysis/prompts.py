"""The prompt that each paid arm sends, and how its length divides."""

from dataclasses import dataclass
from statistics import fmean

from harness.paid.calls import prompt_for, prompt_sha256
from harness.paid.prompt import packet_prompt, stable_parts
from report.analysis import telemetry
from report.study import Study
from roommap.evaluation.grading import Scored
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Run
from roommap.inputs.packet import parse_packet
from roommap.llm.exchange import DEFAULT_MAX_TOKENS, Prompt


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

    def rows_within(self, context: int, reply: int = DEFAULT_MAX_TOKENS) -> int:
        return max(0, int((context - reply - self.tokens * self.stable_share) / self.tokens_a_row))


@dataclass(frozen=True)
class Exchange:
    """One recorded call. The message is None if today's code would not send the same one."""

    run: Run
    row: Scored
    message: str | None


def size_of(study: Study) -> Size:
    packets = study.core.corpus.packets
    prompts = [example_prompt(study, packet) for packet in packets]
    tokens, counted_by = fmean(prompt.likely_tokens for prompt in prompts), None
    for scores in (scores for scores in study.core.paid if scores.run.arm == "model"):
        if _is_current(scores.run, study) and (counted := telemetry.tokens(scores)["input"]):
            tokens, counted_by = counted.mean, scores.run
    return Size(
        stable={name: len(text) for name, text in stable_parts(study.standard).items()},
        packet=round(fmean(len(prompt.message) for prompt in prompts)),
        rows=fmean(parse_packet(packet.text, packet.file).supplied_rows for packet in packets),
        tokens=tokens,
        counted_by=counted_by,
    )


def example_prompt(study: Study, packet: Packet) -> Prompt:
    return packet_prompt(study.standard, packet.register_state, packet.text)


def first_exchanges(study: Study) -> list[Exchange]:
    """Each model run's first reply, so that none is picked for its looks."""
    exchanges = []
    for scores in study.core.paid:
        if row := next((row for row in scores.rows if row.entry.reply is not None), None):
            message = row.entry.message
            if message is None and _is_current(scores.run, study):
                rebuilt = prompt_for(scores.run.arm, row.packet, study.standard)
                message = rebuilt.message if rebuilt else None
            exchanges.append(Exchange(scores.run, row, message))
    return exchanges


def _is_current(run: Run, study: Study) -> bool:
    return run.prompt_sha256 == prompt_sha256(run.arm, study.standard)
