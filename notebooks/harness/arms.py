"""The arms that cost nothing, and the checking that they share with the hybrid arm."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Literal, NamedTuple, get_args

from harness.corpora import AnyCorpus, items_of, unit_of
from harness.hotels import check_hotel
from harness.sets import check_set
from roommap.answers import answer_for
from roommap.breaks import find_breaks
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.exports.corpus import Hotel
from roommap.evaluation.exports.sets import ExportSet
from roommap.evaluation.hashing import sha256_of
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Entry, Run, now
from roommap.inputs.packet import parse_packet
from roommap.notes.builtin import read_builtin
from roommap.notes.events import NoteReader, Reading, is_abstention
from roommap.notes.phrases import REPOINT_PHRASES, read_phrases
from roommap.notes.settings import WEIGHTS_DIR
from roommap.notes.tracker import read_notes
from roommap.readers.team import Team
from roommap.records import Answer, Finding, Note
from roommap.standard import Standard

FreeArm = Literal["null", "rules", "reader"]
FREE_ARMS: tuple[FreeArm, ...] = get_args(FreeArm)


class Checked(NamedTuple):
    entry: Entry
    findings: list[Finding]
    readings: list[tuple[Note, Reading]]


def check_packet(packet: Packet, standard: Standard, reader: NoteReader | None) -> Checked:
    """Do what `roommap check` does, never looking at the key. Raises DataError on bad text."""
    seconds: dict[str, float] = {}
    with _timed("parse", seconds):
        mapping_set = parse_packet(packet.text, packet.file)
    with _timed("notes", seconds):
        readings = read_notes(mapping_set, reader)
    with _timed("tests", seconds):
        findings = find_breaks(mapping_set, readings)
        answer = answer_for(mapping_set, findings, packet.register_state, standard)
    entry = Entry(
        packet.id,
        answer,
        undecided=sum(is_abstention(reading) for _, reading in readings),
        withdrawn=sum(finding.state == "withdrawn" for finding in findings),
        seconds=seconds,
    )
    return Checked(entry, findings, readings)


def free_entry(
    arm: FreeArm, packet: Packet, standard: Standard, builtin: NoteReader = read_builtin
) -> Entry:
    match arm:
        case "null":
            rule = standard.decide(packet.register_state, "none", 0)
            return Entry(packet.id, Answer(0, "none", rule.position, rule.action, citation=None))
        case "rules":
            return check_packet(packet, standard, read_phrases).entry
        case "reader":
            return check_packet(packet, standard, builtin).entry


def free_hotel_entry(arm: FreeArm, item: Hotel | ExportSet) -> Entry:
    match arm:
        case "null":
            return Entry(item.id, listed=[])
        case "rules":
            return check_exports(item, Team("builtin", "off", read_phrases))
        case "reader":
            return check_exports(item, Team("builtin", "builtin", read_builtin))


def check_exports(item: Hotel | ExportSet, team: Team) -> Entry:
    return check_hotel(item, team) if isinstance(item, Hotel) else check_set(item, team)


def run_free_arm(arm: str, run_id: str, corpus: AnyCorpus, standard: Standard) -> Run:
    """A packet that cannot be parsed stops the run: it is a broken floor, not a wrong answer."""
    if arm not in FREE_ARMS:
        raise CallError.of("RUN_ARM", f"{arm!r} is not one of {', '.join(FREE_ARMS)}")
    started = now()
    if isinstance(corpus, Corpus):
        entries = [free_entry(arm, packet, standard) for packet in corpus.packets]
    else:
        entries = [free_hotel_entry(arm, item) for item in items_of(corpus)]
    return Run(
        id=run_id,
        arm=arm,
        corpus_sha256=corpus.sha256,
        standard_sha256=standard.sha256,
        rules_sha256=standard.rules_sha256,
        started=started,
        entries=entries,
        recipe=corpus.recipe,
        finished=now(),
        settings=free_settings(arm),
        unit=unit_of(corpus),
    )


def free_settings(arm: FreeArm) -> dict[str, str]:
    """What the arm reads with, so that a later change to it shows in the run history."""
    match arm:
        case "null":
            return {}
        case "rules":
            return {"phrases_sha256": sha256_of(REPOINT_PHRASES)}
        case "reader":
            return {"weights_sha256": _weights_sha256()}


def _weights_sha256() -> str:
    digest = hashlib.sha256()
    for path in sorted(WEIGHTS_DIR.iterdir()):
        if path.suffix in (".onnx", ".json"):
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


@contextmanager
def _timed(stage: str, seconds: dict[str, float]) -> Iterator[None]:
    start = perf_counter()
    yield
    seconds[stage] = round(perf_counter() - start, 5)
