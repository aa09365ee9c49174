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
    """Read the product notes. No reader is shown a case note, so none can move an answer."""
    notes = [note for note in mapping_set.notes if note.panel == "product"]
    if reader is None or not notes:
        return []
    codes = codes_of(mapping_set)
    readings = reader([_with_subject(note) for note in notes], codes)
    effective = (_unless_idle(vetted(reading, codes), mapping_set) for reading in readings)
    return [
        (note, _given_progress(reading, note, mapping_set))
        for note, reading in zip(notes, effective, strict=True)
    ]


def _with_subject(note: Note) -> str:
    """A row's text may be only "listed twice", since its cells say which room and channel."""
    subject = ", ".join(filter(None, (note.about, note.channel)))
    return f"{subject}: {note.text}" if subject else note.text


def _unless_idle(reading: Reading, mapping_set: MappingSet) -> Reading:
    """An event that touches no row would show nowhere, and may be a misread report of a fault."""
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


def _given_progress(reading: Reading, note: Note, mapping_set: MappingSet) -> Reading:
    """People keep the status up to date, and leave the text as it was first written."""
    match note.progress, reading:
        case "open", None if note.about or products_named(note, mapping_set):
            return Remark("it is about a product, and is marked as open")
        case "closed", Remark():
            return None
        case "closed", Repoint():
            return Undecided("it reads as a repoint, but is marked as closed")
    return reading
