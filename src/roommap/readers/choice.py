"""The readers that `--reader` and `--names` stand for. The evaluation's arms use the same ones."""

from collections.abc import Sequence
from functools import partial

from roommap.llm.exchange import Ask
from roommap.names import read_names
from roommap.notes.events import Codes, NoteReader, Reading, is_abstention
from roommap.notes.model import model_reader
from roommap.readers import CALLING_A_MODEL, ReaderName
from roommap.readers.model_names import NameReader, NamesRead, names_by_cascade, names_by_model


def note_reader(
    name: ReaderName, builtin: NoteReader, ask: Ask | None, instructions: str | None = None
) -> NoteReader | None:
    """`ask` is needed only by a reader that calls a model."""
    if name not in CALLING_A_MODEL:
        return builtin if name == "builtin" else None
    assert ask
    model = model_reader(ask, instructions)
    return cascade(builtin, model) if name == "cascade" else model


def name_reader(
    name: ReaderName, ask: Ask | None, instructions: str | None = None
) -> NameReader | None:
    if name == "off":
        return None
    if name == "builtin":
        return lambda mapping_set, findings: NamesRead(read_names(mapping_set, findings), [])
    assert ask
    return partial(names_by_cascade if name == "cascade" else names_by_model, ask, instructions)


def cascade(first: NoteReader, second: NoteReader) -> NoteReader:
    """The second reader is shown only the notes that the first leaves undecided."""

    def read(notes: Sequence[str], codes: Codes) -> list[Reading]:
        readings = list(first(notes, codes))
        if left := [i for i, reading in enumerate(readings) if is_abstention(reading)]:
            for index, reading in zip(left, second([notes[i] for i in left], codes), strict=True):
                readings[index] = reading
        return readings

    return read
