"""One answer against one packet's key."""

from dataclasses import dataclass

from roommap.evaluation.citation import DEFAULT_THRESHOLDS, Thresholds, fold, overlaps
from roommap.evaluation.key import Packet
from roommap.records import Answer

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
