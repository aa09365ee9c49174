"""The built-in notes reader: offline, on a CPU, and willing to say that it cannot tell."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from roommap.notes.belief import Belief
from roommap.notes.decide import Guess, best_guess
from roommap.notes.events import Codes, Established, Reading, Remark, Undecided
from roommap.notes.faults import ENOUGH, evidence_of_fault
from roommap.notes.language import FOREIGN, is_foreign
from roommap.notes.masking import Masked, Masker, tidied
from roommap.notes.mentions import mentions_in
from roommap.notes.naming import Directory
from roommap.notes.passages import LONGEST_READ_WHOLE, Passage, guess_by_passages
from roommap.notes.settings import WEIGHTS_DIR, load_settings

SURE = 0.95
"""If a stage of the model is this confident of an event, the later stages are not run."""
# Two spaces after punctuation are a typist's habit, and not a gap between columns.
_COLUMN_GAP = re.compile(r"(?<=[^\s.!?:;,])(?:\t| {2})[ \t]*(?=\S)")
_GAPS_OF_A_TABLE_ROW = 3


@dataclass(frozen=True)
class Reader:
    """A NoteReader around a model. Each note is read by itself."""

    beliefs: Callable[[Masked], Iterator[Belief]]
    """Yields a belief after each stage of the model, so that an easy note can stop early."""
    ordinary_words: frozenset[str]
    threshold: float

    def __call__(self, notes: Sequence[str], codes: Codes) -> list[Reading]:
        return [guess.decided_at(self.threshold) for guess in self.guesses(notes, codes)]

    def guesses(self, notes: Sequence[str], codes: Codes) -> list[Guess]:
        masker, directory = Masker(codes, self.ordinary_words), Directory(codes)

        def read(text: str) -> Passage:
            return self._passage(masker.mask(text), directory)

        def guess(note: str) -> Guess:
            text = tidied(note)
            is_short = len(text) <= LONGEST_READ_WHOLE
            found = read(text).guess if is_short else guess_by_passages(text, read)
            if isinstance(found.reading, Established) and _has_a_table_row(note):
                return Guess(Undecided("it is laid out as a table row, and not as prose"), 1.0)
            return found

        return [guess(note) for note in notes]

    def _passage(self, masked: Masked, directory: Directory) -> Passage:
        if is_foreign(masked):
            return Passage(Guess(FOREIGN, 1.0), ())
        beliefs = []
        for belief in self.beliefs(masked):
            beliefs.append(belief)
            mentions = mentions_in(masked, belief, directory)
            guess = best_guess(belief, mentions, directory.codes, masked.rows)
            if guess.confidence >= SURE and isinstance(guess.reading, Established):
                break
        if guess.reading is None and evidence_of_fault(masked, beliefs, mentions) >= ENOUGH:
            guess = Guess(Remark("it may report a fault with a room or a rate"), guess.confidence)
        named = {name.code for each in mentions if each.role != "channel" for name in each.names}
        return Passage(guess, named)


@cache
def load_reader(folder: Path = WEIGHTS_DIR) -> Reader:
    # Imported here so that a check with no note to read never loads the runtime.
    from roommap.notes.encoder import Encoder

    settings = load_settings(folder)
    return Reader(Encoder(folder).beliefs, settings.ordinary_words, settings.threshold)


def read_builtin(notes: Sequence[str], codes: Codes) -> list[Reading]:
    if not notes:
        return []
    try:
        reader = load_reader()
    except ImportError as error:  # pip leaves out a library that has no wheel for the platform
        why = f"the notes reader needs {error.name}, which is not installed or does not load"
        return [Undecided(why)] * len(notes)
    return reader(notes, codes)


def _has_a_table_row(note: str) -> bool:
    return any(len(_COLUMN_GAP.findall(line)) >= _GAPS_OF_A_TABLE_ROW for line in note.splitlines())
