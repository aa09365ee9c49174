"""Read a property's notes, together with the columns that a tracker keeps beside each."""

from roommap.notes.events import NoteReader, Reading, Remark, Repoint, Undecided, codes_of, vetted
from roommap.notes.naming import products_named
from roommap.records import MappingSet, Note


def read_notes(mapping_set: MappingSet, reader: NoteReader | None) -> list[tuple[Note, Reading]]:
    """Read the product notes. No reader is shown a case note, so none can move an answer."""
    notes = [note for note in mapping_set.notes if note.panel == "product"]
    if reader is None or not notes:
        return []
    codes = codes_of(mapping_set)
    readings = reader([_with_subject(note) for note in notes], codes)
    return [
        (note, _given_progress(vetted(reading, codes), note, mapping_set))
        for note, reading in zip(notes, readings, strict=True)
    ]


def _with_subject(note: Note) -> str:
    """A row's text may be only "listed twice", since its cells say which room and channel."""
    subject = ", ".join(filter(None, (note.about, note.channel)))
    return f"{subject}: {note.text}" if subject else note.text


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
