"""A packet with its answer key. Line numbers count from 1."""

from dataclasses import dataclass, field

from roommap.records import BreakClass


@dataclass(frozen=True)
class KeyedFinding:
    """One counted row in one class: a mapping row, or the CRS row of an unmapped product."""

    break_class: BreakClass
    state: str
    code: str
    line: int


@dataclass(frozen=True)
class KeyedNote:
    """A labelled note in a packet: which one, what it means, and what filled its placeholders."""

    id: int
    line: int
    event: str
    kind: str
    stale: list[str]
    values: dict[str, str]


@dataclass(frozen=True)
class Key:
    family: str
    break_class: BreakClass
    break_count: int
    position: str
    action: str
    rule: str
    citation: str | None
    """The text of the primary line."""
    primary_line: int | None
    acceptable_lines: list[int]
    findings: list[KeyedFinding] = field(default_factory=list)
    notes: list[KeyedNote] = field(default_factory=list)


@dataclass(frozen=True)
class Packet:
    id: str
    property_code: str
    register_state: str
    text: str
    key: Key

    @property
    def file(self) -> str:
        return f"{self.id}.txt"
