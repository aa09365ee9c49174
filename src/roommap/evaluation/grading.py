"""One answer against one packet's key."""

from dataclasses import dataclass
from typing import Literal

from roommap.evaluation.citation import DEFAULT_THRESHOLDS, Thresholds, fold, overlaps, quoted_lines
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Entry
from roommap.records import Answer

AnswerStage = Literal["answered", "rechecked"]

FIELDS = ("break_count", "break_class", "position", "action", "citation")


@dataclass(frozen=True)
class Grade:
    """Which fields are right. Where there is no answer, none is."""

    break_count: bool = False
    break_class: bool = False
    position: bool = False
    action: bool = False
    citation: bool = False
    """It quotes any acceptable line."""
    strict_citation: bool = False
    """It quotes the primary line."""

    @property
    def right(self) -> bool:
        return not self.wrong_fields

    @property
    def strictly_right(self) -> bool:
        return self.right and self.strict_citation

    @property
    def wrong_fields(self) -> list[str]:
        return [name for name in FIELDS if not getattr(self, name)]


@dataclass(frozen=True)
class Scored:
    """One entry with its packet, graded before the recheck and after it."""

    entry: Entry
    packet: Packet
    cluster: str
    answered: Grade
    rechecked: Grade

    @property
    def has_break(self) -> bool:
        return self.packet.key.break_class != "none"

    @property
    def says_break(self) -> bool | None:
        """None where the arm gave no answer."""
        return self.entry.answer.break_class != "none" if self.entry.answer else None

    @property
    def cause(self) -> str | None:
        """The first thing that is wrong after the recheck, or None if nothing is."""
        answer = self.entry.answer
        if self.rechecked.right:
            return None
        if answer is None:
            return f"no answer: {self.entry.outcome.replace('_', ' ')}"
        if self.says_break != self.has_break:
            return "break missed" if self.has_break else "break invented"
        if not self.rechecked.break_class:
            return "wrong class"
        if not self.rechecked.break_count:
            return "wrong count"
        if not self.has_break:
            return "quoted a clean packet"
        if not quoted_lines(answer.citation or "", self.packet.text):
            return "no quote from the packet"
        return "quote earns no credit"


def grade(
    answer: Answer | None, packet: Packet, thresholds: Thresholds = DEFAULT_THRESHOLDS
) -> Grade:
    if answer is None:
        return Grade()
    key, quote = packet.key, answer.citation or ""

    def quotes(lines: list[int]) -> bool:
        if not lines:
            return not fold(quote)
        return any(map(thresholds.met_by, overlaps(quote, packet.text, lines)))

    return Grade(
        break_count=answer.break_count == key.break_count,
        break_class=answer.break_class == key.break_class,
        position=answer.position == key.position,
        action=answer.action == key.action,
        citation=quotes(key.acceptable_lines),
        strict_citation=quotes([key.primary_line] if key.primary_line else []),
    )
