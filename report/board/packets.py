"""A packet's card: its key, each run's answer with the reason for a miss, and its text."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

import htpy as h
from htpy import Node

from report.board.card import Card, Line, Miss, Said
from report.parts.formats import counted, words
from report.parts.runs import token_cap
from report.parts.text import fold, link, remark, verbatim
from report.study import PacketLineup
from roommap.evaluation.citation import quoted_lines
from roommap.evaluation.grading import Scored
from roommap.evaluation.key import Key, Packet
from roommap.evaluation.runs import Run
from roommap.records import Answer
from roommap.standard import Standard

_NOTE_DOES = {
    "repoint": "says that a room code now means another room, which no column shows",
    "correction": "says that a row is only misprinted, which withdraws its difference",
}


def packet_cards(lineup: PacketLineup, standard: Standard, every: bool) -> list[Card]:
    tries = defaultdict(list)
    for scores in lineup.in_order:
        for row in scores.rows:
            tries[row.packet.id].append((scores.run, row))
    return [
        Card(
            corpus=lineup.name,
            id=packet.id,
            families=[words(packet.key.family)],
            break_class=packet.key.break_class,
            key=_key(packet),
            said=[_said(run, row, standard) for run, row in tries[packet.id]],
            lines=[*_lines(packet, tries[packet.id])],
            words=packet.text.partition("PRODUCT NOTES")[2].replace("CASE NOTES", ""),
            editor=_editor(packet, standard),
        )
        for packet in lineup.corpus.packets
        if every or any(not row.rechecked.right for _, row in tries[packet.id])
    ]


def _editor(packet: Packet, standard: Standard) -> Node:
    """The button brings in app/board/editor.ts, which fills this element."""
    given = {"packet": asdict(packet), "states": list(standard.register_states)}
    return h.div(".editor", {f"data-{name}": json.dumps(each) for name, each in given.items()})[
        h.button(".edit", type="button")["Edit this packet, or ask your own model"]
    ]


def _key(packet: Packet) -> Node:
    key = packet.key
    rule = link("terms.html#the-rules", f"rule {key.rule}")
    return [
        _fields(key),
        remark(f"The register says {words(packet.register_state)}, so ", rule, " decides."),
        [
            remark(f"The note on line {note.line} {_NOTE_DOES[note.event]}.")
            for note in key.notes
            if note.event in _NOTE_DOES
        ],
    ]


def _fields(answer: Answer | Key, wrong: list[str] | None = None) -> Node:
    shown = {
        "break_class": answer.break_class,
        "break_count": counted(answer.break_count, "row"),
        "position": answer.position,
        "action": answer.action,
    }
    return h.p(".fields")[
        [
            h.span(class_={"wrong": name in (wrong or ())}, title=words(name))[value]
            for name, value in shown.items()
        ]
    ]


def _said(run: Run, row: Scored, standard: Standard) -> Said:
    cause, entry, wrong = row.cause, row.entry, row.rechecked.wrong_fields
    answer: list[Node] = [cause and h.p(".why")[_why(run, row)]]
    if given := entry.answer:
        rechecked = standard.recheck(given, row.packet.register_state)
        answer += [_fields(rechecked, wrong), given.why and h.p(".typed")[given.why]]
        if given.citation and "citation" in wrong:
            answer += [remark("Quoted, without credit: ", h.q(".typed")[given.citation])]
        if (given.position, given.action) != (rechecked.position, rechecked.action):
            before = f"{given.position or 'no position'}, {given.action or 'no action'}"
            answer += [remark("Before the recheck it said ", h.span(".typed")[before], ".")]
    if entry.error:
        answer += [h.p(".remark.typed")[entry.error]]
    if entry.undecided:
        answer += [remark(f"{counted(entry.undecided, 'note')} left for a person to read.")]
    if entry.withdrawn:
        answer += [remark(f"{counted(entry.withdrawn, 'finding')} withdrawn, and still listed.")]
    if entry.reply is not None:
        answer += [fold("Raw reply", verbatim(entry.reply))]
    return Said(run, cause, [Miss(cause or "", words(name)) for name in wrong], answer)


def _why(run: Run, row: Scored) -> str:
    key, answer = row.packet.key, row.entry.answer
    if answer is None:
        return {
            "truncated": f"Its reply was cut off by {token_cap(run)}.",
            "unparseable": "Its reply holds no answer in the form that was asked for.",
            "refused": "The model declined to answer.",
            "prompt_cut": "The server dropped part of the prompt.",
        }.get(row.entry.outcome, "No reply came.")
    keyed, said = words(key.break_class), words(answer.break_class)
    shown = f"line {key.primary_line} shows {keyed}"
    return {
        "break missed": f"It called the packet clean, but {shown}.",
        "break invented": f"It reported {said}, but the packet is clean.",
        "wrong class": f"It reported {said}, but the worst break is another: {shown}.",
        "wrong count": f"It counted {counted(answer.break_count, 'row')}, not {key.break_count}.",
        "quoted a clean packet": "It rightly found no break, but then cited a line.",
        "no quote from the packet": f"It quoted nothing that the packet holds, where {shown}.",
    }.get(row.cause or "", f"Its quote does not cover a keyed line, where {shown}.")


def _lines(packet: Packet, tries: list[tuple[Run, Scored]]) -> Iterator[Line]:
    key, texts = packet.key, packet.text.rstrip("\n").split("\n")
    cited: dict[int, dict[str, Run]] = defaultdict(dict)
    for run, row in tries:
        if row.entry.answer and row.entry.answer.citation:
            for number in quoted_lines(row.entry.answer.citation, packet.text):
                cited[number][run.name] = run
    marks = {finding.line: "context" for finding in key.findings}
    marks |= dict.fromkeys(key.acceptable_lines, "keyed")
    marks |= {note.line: "deciding" for note in key.notes if note.event in _NOTE_DOES}
    # A master's row is context if a marked line gives its code.
    codes = {word.strip(".,:;") for number in marks for word in texts[number - 1].split()}
    in_a_master = False
    for number, text in enumerate(texts, start=1):
        if text[:1].strip() and number not in cited:
            in_a_master = "MASTER" in text
            yield Line(None, text)
        else:
            is_named = in_a_master and not codes.isdisjoint(text.split()[:1])
            mark = marks.get(number, "context" if is_named else "")
            yield Line(number, text, mark, [*cited.get(number, {}).values()])
