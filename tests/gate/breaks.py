"""The seven tests, one function each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .notes import Note
from .packet import ATTRIBUTES, MappingRow, MasterRow, Packet


@dataclass(frozen=True)
class Finding:
    code: str
    line: int
    evidence: list[int]  # the lines that show the break, best first; none once it is withdrawn


def product_mismatch(packet: Packet, notes: list[Note]) -> Iterator[Finding]:
    for row in _rows(packet, "room"):
        crs = packet.crs.get(row.product)
        unsellable = [row.line] if crs and not crs.sellable else []
        repoints = _note_lines(notes, "repoint", row)
        yield from _weigh(row, _differ(row, crs, ATTRIBUTES["room"]), repoints + unsellable, notes)


def code_collision(packet: Packet, notes: list[Note]) -> Iterator[Finding]:
    for row in _rows(packet, "room"):
        if evidence := _pms_difference(packet, row, ATTRIBUTES["room"]):
            yield Finding(row.code, row.line, evidence)


def tax_treatment_drift(packet: Packet, notes: list[Note]) -> Iterator[Finding]:
    return _drift(packet, notes, ("tax",))


def inclusion_drift(packet: Packet, notes: list[Note]) -> Iterator[Finding]:
    return _drift(packet, notes, ("inclusions", "cancellation"))


def orphan_mapping(packet: Packet, notes: list[Note]) -> Iterator[Finding]:
    for row in packet.live_rows:
        crs = packet.crs.get(row.product)
        if not crs or row.product not in packet.pms or (row.kind == "rate" and not crs.sellable):
            yield Finding(row.code, row.line, [row.line])


def duplicate_mapping(packet: Packet, notes: list[Note]) -> Iterator[Finding]:
    codes = Counter((row.channel, row.product) for row in packet.live_rows)
    for row in packet.live_rows:
        if codes[row.channel, row.product] > 1:
            yield Finding(row.code, row.line, [row.line])


def unmapped_product(packet: Packet, notes: list[Note]) -> Iterator[Finding]:
    mapped = {(row.channel, row.product) for row in packet.live_rows}
    for product, crs in packet.crs.items():
        if crs.sellable and any((ch, product) not in mapped for ch in packet.live_channels):
            yield Finding(product[1], crs.line, [crs.line])


MOST_SEVERE_FIRST = (
    product_mismatch,
    code_collision,
    tax_treatment_drift,
    inclusion_drift,
    orphan_mapping,
    duplicate_mapping,
    unmapped_product,
)


def find(packet: Packet, notes: list[Note]) -> list[tuple[str, Finding]]:
    """Every finding with its class, by severity and then by line."""
    return [(test.__name__, found) for test in MOST_SEVERE_FIRST for found in test(packet, notes)]


def _drift(packet: Packet, notes: list[Note], names: tuple[str, ...]) -> Iterator[Finding]:
    for row in _rows(packet, "rate"):
        differs = _differ(row, packet.crs.get(row.product), names)
        yield from _weigh(row, differs, _pms_difference(packet, row, names), notes)


def _weigh(
    row: MappingRow, differs: bool, other_evidence: list[int], notes: list[Note]
) -> Iterator[Finding]:
    """A correction withdraws the row's printed difference, and no other ground for counting it."""
    printed = [row.line] if differs and not _note_lines(notes, "correction", row) else []
    if differs or other_evidence:
        yield Finding(row.code, row.line, printed + other_evidence)


def _rows(packet: Packet, kind: str) -> list[MappingRow]:
    return [row for row in packet.live_rows if row.kind == kind]


def _differ(
    row: MappingRow | MasterRow | None, crs: MasterRow | None, names: tuple[str, ...]
) -> bool:
    return bool(row and crs and any(row.attributes[n] != crs.attributes[n] for n in names))


def _pms_difference(packet: Packet, row: MappingRow, names: tuple[str, ...]) -> list[int]:
    pms = packet.pms.get(row.product)
    return [pms.line] if pms and _differ(pms, packet.crs.get(row.product), names) else []


def _note_lines(notes: list[Note], event: str, row: MappingRow) -> list[int]:
    return [note.line for note in notes if note.label.event == event and row in note.rows]
