import pytest

from roommap.notes.decide import Guess
from roommap.notes.events import Repoint, Undecided
from roommap.notes.passages import Passage, guess_by_passages

FILLER = "The lift was serviced today. " * 40
MOVED = Repoint("KING", frozenset({"WEB"}))
READINGS = {
    "KING moved.": MOVED,
    "TWIN moved.": Repoint("TWIN", frozenset({"WEB"})),
    "Lofts moved.": Undecided("no known room"),
}


def read(text):
    """A reader that knows three sentences."""
    reading = next((each for said, each in READINGS.items() if said in text), None)
    return Passage(Guess(reading, 0.9 if "Hmm" in text else 0.99), text)


@pytest.mark.parametrize(
    ("note", "guess"),
    [
        (FILLER * 2, (None, 0.99)),
        (f"{FILLER}Hmm. {FILLER}", (None, 0.9)),
        (f"{FILLER}KING moved. {FILLER}", (MOVED, 0.99)),
        (f"Hmm. {FILLER}KING moved.", (MOVED, 0.9)),
        (f"From: Revenue KING moved. > {FILLER}", (MOVED, 0.99)),
    ],
    ids=range(5),
)
def test_a_long_note_is_as_sure_as_its_least_sure_part(note, guess):
    assert guess_by_passages(note.strip(), read) == guess


@pytest.mark.parametrize(
    "note",
    [
        f"{FILLER}Lofts moved. {FILLER}",
        f"KING moved. {FILLER}TWIN moved.",
        f"KING moved. {FILLER}KING stays after all.",
        f"All done. > {FILLER}KING moved.",
        f"Erledigt. Von: Empfang {FILLER}KING moved.",
    ],
    ids=["unplaced", "two events", "named again", "quoted", "forwarded"],
)
def test_an_event_that_another_part_could_overrule_is_undecided(note):
    assert isinstance(guess_by_passages(note.strip(), read).reading, Undecided)


@pytest.mark.parametrize("note", ["x" * 2000, "x " * 1000 + "x", "x. " * 700 + "x"], ids=range(3))
def test_every_character_is_read_and_no_passage_is_long(note):
    seen = []
    guess_by_passages(note, lambda text: seen.append(text) or read(text))
    assert max(map(len, seen)) < 700
    assert sum(text.count("x") for text in seen) >= 1.5 * note.count("x")
