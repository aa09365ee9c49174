import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from harness.training.labelled import HELD_OUT_VOICES, NOTES_DIR, read_labelled, training_split

LEARNT, HELD_OUT = training_split()


def near_copies(notes, others):
    """Pairs that share four fifths of their two-word phrases, whatever the case or punctuation."""
    phrases = CountVectorizer(ngram_range=(2, 2), binary=True).fit_transform(
        [note.text for note in (*notes, *others)]
    )
    alike = cosine_similarity(phrases[: len(notes)], phrases[len(notes) :]) >= 0.8
    return [(notes[i].text, others[j].text) for i, j in zip(*alike.nonzero(), strict=True)]


@pytest.mark.parametrize("name", ["development", "sealed"])
def test_no_measured_note_is_in_the_training_set(name):
    measured = read_labelled(NOTES_DIR / f"{name}.jsonl")
    assert near_copies(measured, LEARNT + HELD_OUT) == []
    assert {note.voice for note in measured}.isdisjoint(note.voice for note in LEARNT + HELD_OUT)


def test_a_copy_would_be_noticed():
    assert near_copies(LEARNT[:1], LEARNT)


def test_whole_voices_are_held_out():
    assert {note.voice for note in HELD_OUT} == set(HELD_OUT_VOICES)
    assert {note.voice for note in LEARNT}.isdisjoint(HELD_OUT_VOICES)
    assert len(LEARNT) >= 1500
