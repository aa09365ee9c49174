"""Read a property's notes, together with the columns that a tracker keeps beside each."""

from roommap.notes.events import (
    Correction,
    NoteReader,
    Reading,
    Remark,
    Repoint,
    RowName,
    Undecided,
    codes_of,
    vetted,
)
from roommap.notes.naming import products_named
from roommap.records import MappingSet, Note


def read_notes(mapping_set: MappingSet, reader: NoteReader | None) -> list[tuple[Note, Reading]]:
    """Read the product notes. Case notes are never shown to a reader, so cannot change a result."""
    notes = [note for note in mapping_set.notes if note.panel == "product"]
    if reader is None or not notes:
        return []
    codes = codes_of(mapping_set)
    readings = reader([_with_subject(note) for note in notes], codes)
    effective = (_remark_if_no_effect(vetted(reading, codes), mapping_set) for reading in readings)
    return [
        (note, _adjusted_for_status(reading, note, mapping_set))
        for note, reading in zip(notes, effective, strict=True)
    ]


def _with_subject(note: Note) -> str:
    """The note's text, after its `about` and `channel` cells.

    The text alone may be just "listed twice", with the room and the channel only in those cells.
    """
    subject = ", ".join(filter(None, (note.about, note.channel)))
    return f"{subject}: {note.text}" if subject else note.text


def _remark_if_no_effect(reading: Reading, mapping_set: MappingSet) -> Reading:
    """Turn a correction or a repoint that affects no row into a remark for a person.

    Otherwise it would appear in no output, though it may be a misread report of a fault.
    """
    match reading:
        case Correction(named) if not any(
            RowName(row.channel, row.code, row.kind, row.target) == named and comparison.differing
            for row, comparison in zip(mapping_set.mappings, mapping_set.comparisons, strict=True)
        ):
            return Remark("it reads as a correction, but that row shows no difference")
        case Repoint(room, stale) if not any(
            row.channel in stale for row in mapping_set.rows_to["room"].get(room, ())
        ):
            return Remark("it reads as a repoint, but those channels do not map that room")
    return reading


def _adjusted_for_status(reading: Reading, note: Note, mapping_set: MappingSet) -> Reading:
    """Adjust a reading to the note's open or closed status, which is newer than its text."""
    match note.progress, reading:
        case "open", None if note.about or products_named(note, mapping_set):
            return Remark("it is about a product, and is marked as open")
        case "closed", Remark():
            return None
        case "closed", Repoint():
            return Undecided("it reads as a repoint, but is marked as closed")
    return reading
