"""Set the coded notes in packets, and judge a reader by what the parser and checker then find."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import get_args

from harness.generator.hotel import CodeStyle, NoteRow, build_hotel
from harness.generator.plants import ROOM_ATTRIBUTES, alter
from harness.generator.render import render
from harness.training.labelled import Labelled
from harness.training.verdicts import Verdict
from roommap.breaks import find_breaks
from roommap.inputs.packet import parse_packet
from roommap.notes.events import (
    Concern,
    Correction,
    NoteReader,
    Reading,
    Repoint,
    RowName,
    Undecided,
)
from roommap.notes.tracker import read_notes
from roommap.records import MappingSet, State
from roommap.standard import Standard, load_standard


@dataclass(frozen=True)
class NotedPacket:
    """A parsed packet with one note, and what the note's label says should come of it."""

    note: Labelled
    mapping_set: MappingSet
    reading: Reading
    findings: frozenset[tuple[str, State]]
    """Each a row's channel code, and its state."""

    def verdict(self, reader: NoteReader) -> Verdict:
        """These labels know no concerns. One goes to a person, so it counts as undecided."""
        [(_, reading)] = readings = read_notes(self.mapping_set, reader)
        if isinstance(reading, Undecided | Concern):
            return "undecided"
        found = {(each.code, each.state) for each in find_breaks(self.mapping_set, readings)}
        return "right" if reading == self.reading and found == self.findings else "wrong"


def set_in_packets(notes: Iterable[Labelled]) -> list[NotedPacket]:
    standard = load_standard()
    return [_packet(note, standard, Random(f"trial/{note.text}")) for note in notes]


def _packet(note: Labelled, standard: Standard, rng: Random) -> NotedPacket:
    hotel = build_hotel(
        rng,
        channels=rng.randint(4 if "{CH3}" in note.text else 3, 6),
        rooms=4,
        rates=3,
        code_style=rng.choice(get_args(CodeStyle)),
        numeric_channel_codes=rng.random() < 0.3,
    )
    room, bystander, rate = (hotel.claim(kind, rng) for kind in ("room", "room", "rate"))
    shuffled = rng.sample(hotel.rows_to(room), len(hotel.channels))
    rows = {f"CH{number}": row for number, row in enumerate(shuffled, start=1)}
    named = rows["CH1"]
    text = note.text.format(
        **{name: row.channel for name, row in rows.items()},
        ROOM=room.code,
        ROOM2=bystander.code,
        RATE=rate.code,
        ROW=named.code,
        PAST=hotel.extracted - timedelta(days=rng.randrange(5, 60)),
        FUTURE=hotel.extracted + timedelta(days=rng.randrange(14, 90)),
    )
    hotel.product_notes.append(NoteRow(0, text, note.event, note.kind, [], {}))
    stale = [rows[name] for name in note.stale_among(rows)]
    findings: set[tuple[str, State]] = {(row.code, "open") for row in stale}
    if note.setting == "discrepant":
        alter(named, [rng.choice(ROOM_ATTRIBUTES)], rng)
        findings.add((named.code, "withdrawn" if note.event == "correction" else "open"))
    readings: dict[str, Reading] = {
        "repoint": Repoint(room.code, frozenset(row.channel for row in stale)),
        "correction": Correction(RowName(named.channel, named.code, "room", room.code)),
        "none": None,
    }
    packet = render(hotel, 1, "trial", "certified", standard)
    return NotedPacket(
        note, parse_packet(packet.text, "trial"), readings[note.event], frozenset(findings)
    )
