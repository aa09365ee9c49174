"""The board's packet, decided again by the real parser and rules."""

import msgspec

from roommap.answers import answer_for
from roommap.breaks import find_breaks
from roommap.evaluation.gold import key_from
from roommap.evaluation.key import Packet
from roommap.inputs.packet import parse_packet
from roommap.notes.events import NoteReader, is_abstention
from roommap.notes.tracker import read_notes
from roommap.records import Answer
from roommap.standard import load_standard


class Edited(msgspec.Struct, rename="camel"):
    original: Packet
    text: str
    register_state: str

    @property
    def is_changed(self) -> bool:
        was = self.original.text, self.original.register_state
        return (self.text, self.register_state) != was


class Decided(msgspec.Struct, rename="camel"):
    answer: Answer
    rule: str
    lines: list[int]
    """Those that show the answer's class."""
    notes_left: int
    """For a person to read."""


def decide(packet: Edited, reader: NoteReader) -> Decided:
    standard = load_standard()
    mapping_set = parse_packet(packet.text, packet.original.file)
    readings = read_notes(mapping_set, reader)
    findings = find_breaks(mapping_set, readings)
    answer = answer_for(mapping_set, findings, packet.register_state, standard)
    counted = (f for f in findings if f.state == "open" and f.break_class == answer.break_class)
    return Decided(
        answer=answer,
        rule=standard.decide(packet.register_state, answer.break_class, answer.break_count).id,
        lines=sorted({row.line for each in counted for row in (each.evidence, *each.rows)}),
        notes_left=sum(is_abstention(reading) for _, reading in readings),
    )


def keyed(packet: Edited, reader: NoteReader) -> Packet:
    """An edit makes the stored key untrue, so the rules' own answer takes its place."""
    if not packet.is_changed:
        return packet.original
    decided = decide(packet, reader)
    stated = {
        "break_class": decided.answer.break_class,
        "break_count": decided.answer.break_count,
        "primary_line": next(iter(decided.lines), None),
        "acceptable_lines": decided.lines,
    }
    key = key_from(stated, packet.text, packet.register_state, load_standard())
    original = packet.original
    return Packet(original.id, original.property_code, packet.register_state, packet.text, key)
