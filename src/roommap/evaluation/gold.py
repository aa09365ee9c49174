"""Writes and reads a line of gold.jsonl. A line typed by hand may omit what can be derived."""

import json
from dataclasses import asdict
from typing import Any

from roommap.evaluation.citation import fold
from roommap.evaluation.key import Key, KeyedFinding, KeyedNote, Packet
from roommap.records import BY_SEVERITY
from roommap.standard import Standard


def gold_line(packet: Packet) -> str:
    names = {
        "packet_id": packet.id,
        "property_code": packet.property_code,
        "register_state": packet.register_state,
    }
    return json.dumps(names | asdict(packet.key), ensure_ascii=False) + "\n"


def key_from(row: dict[str, Any], text: str, register_state: str, standard: Standard) -> Key:
    """The answer key in one row of gold.jsonl.

    Raises ValueError if the row contradicts itself, the packet, the register or the rules.
    """
    break_class, count = row.get("break_class"), row.get("break_count")
    if break_class not in BY_SEVERITY:
        raise ValueError(f"break_class must be one of {', '.join(BY_SEVERITY)}")
    if type(count) is not int or count < 0 or (count == 0) != (break_class == "none"):
        raise ValueError("break_count must be 0 for class none, and otherwise 1 or more")
    rule = standard.decide(register_state, break_class, count)
    derived = {
        "register_state": register_state,
        "position": rule.position,
        "action": rule.action,
        "rule": rule.id,
    }
    for name, value in derived.items():
        if row.get(name, value) != value:
            raise ValueError(f"{name} is {row[name]}, but the register and standard give {value}")
    lines = text.split("\n")
    keyed = _keyed_lines(row, lines)
    if bool(keyed) == (break_class == "none"):
        raise ValueError("a break needs a citation or a primary_line, and class none takes neither")
    return Key(
        family=str(row.get("family", break_class)),
        break_class=break_class,
        break_count=count,
        position=rule.position,
        action=rule.action,
        rule=rule.id,
        citation=lines[keyed[0] - 1].strip() if keyed else None,
        primary_line=keyed[0] if keyed else None,
        acceptable_lines=sorted(set(keyed)),
        findings=[KeyedFinding(**finding) for finding in row.get("findings", [])],
        notes=[KeyedNote(**note) for note in row.get("notes", [])],
    )


def _keyed_lines(row: dict[str, Any], lines: list[str]) -> list[int]:
    """The acceptable lines, with the primary one first."""
    primary, citation = row.get("primary_line"), row.get("citation")
    if citation is not None:
        wanted = fold(str(citation))
        matching = [number for number, line in enumerate(lines, 1) if fold(line) == wanted]
        if not matching:
            raise ValueError("the citation is not a whole line of the packet")
        if primary is None:
            primary = matching[0]
        elif primary not in matching:
            raise ValueError(f"the citation is not the text of line {primary}")
    others = row.get("acceptable_lines", [])
    if not isinstance(others, list) or (others and primary is None):
        raise ValueError("acceptable_lines must be a list, beside a citation or a primary_line")
    keyed = [] if primary is None else [primary, *others]
    for number in keyed:
        if type(number) is not int or not 1 <= number <= len(lines) or not fold(lines[number - 1]):
            raise ValueError(f"{number!r} is not the number of a line of text in the packet")
    return keyed
