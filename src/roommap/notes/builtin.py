"""The built-in notes reader: offline, on a CPU, and willing to say that it cannot tell."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from roommap.notes.decide import Belief, Guess, best_guess
from roommap.notes.events import Codes, Reading, Undecided
from roommap.notes.mentions import Masked, Masker

WEIGHTS_DIR = Path(__file__).parents[1] / "resources" / "reader"
SETTINGS_FILE = "settings.json"
SURE = 0.99
"""An early stage that is this confident has the last word."""
THREADS = 4
"""Notes read at once. One is too short to keep several cores busy, so each gets a single core."""
MAX_READ_CHARACTERS = 700
"""Longer notes are unlike any that the model was measured on, and are left to a person."""
# Two spaces after a full stop are a typist's habit, and no column.
_COLUMN_GAP = re.compile(r"(?<=[^\s.!?:;,])(?:\t| {2})[ \t]*(?=\S)")
_GAPS_OF_A_TABLE_ROW = 3
_LOADING = Lock()


@dataclass(frozen=True)
class Reader:
    """A NoteReader around a model. Each note is read by itself."""

    beliefs: Callable[[Masked], Iterator[Belief]]
    """One after each stage of the model, so that an easy note need not pay for them all."""
    ordinary_words: frozenset[str]
    threshold: float

    def __call__(self, notes: Sequence[str], codes: Codes) -> list[Reading]:
        return [guess.decided_at(self.threshold) for guess in self.guesses(notes, codes)]

    def guesses(self, notes: Sequence[str], codes: Codes) -> list[Guess]:
        masker = Masker(codes, self.ordinary_words)
        if len(notes) == 1:
            return [self._guess(notes[0], masker, codes)]
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(lambda note: self._guess(note, masker, codes), notes))

    def _guess(self, note: str, masker: Masker, codes: Codes) -> Guess:
        masked = masker.mask(" ".join(note.split()))
        if len(masked.text) > MAX_READ_CHARACTERS:
            too_long = Undecided("it names a code, and is too long to be read reliably")
            return Guess(too_long if masked.places or masked.doubtful else None, 1.0)
        for belief in self.beliefs(masked):
            guess = best_guess(belief, masked, codes)
            if guess.confidence >= SURE and not isinstance(guess.reading, Undecided):
                break
        if guess.reading and len(_COLUMN_GAP.findall(note)) >= _GAPS_OF_A_TABLE_ROW:
            return Guess(Undecided("it is laid out as a table row, and not as prose"), 1.0)
        return guess


@cache
def load_reader(folder: Path = WEIGHTS_DIR) -> Reader:
    # Imported here so that a check with no note to read never loads the runtime.
    from roommap.notes.encoder import Encoder

    settings = json.loads((folder / SETTINGS_FILE).read_text("utf-8"))
    return Reader(
        Encoder(folder).beliefs, frozenset(settings["ordinary_words"]), settings["threshold"]
    )


def read_builtin(notes: Sequence[str], codes: Codes) -> list[Reading]:
    if not notes:
        return []
    with _LOADING:  # or threads that start together would each load the weights
        reader = load_reader()
    return reader(notes, codes)
