import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from harness.training.examples import unmarked
from harness.training.field import read_field_notes
from harness.training.labelled import example_of, read_labelled
from harness.training.sets import HELD_OUT_VOICES, NOTES_DIR, training_notes
from harness.training.silence import fault_notes

NOTES = training_notes()
WRITTEN = [unmarked(note)[0] for notes in NOTES for note in notes]


def near_copies(texts):
    """Pairs that share four fifths of their two-word phrases, whatever the case or punctuation."""
    phrases = CountVectorizer(ngram_range=(2, 2), binary=True).fit_transform([*texts, *WRITTEN])
    alike = cosine_similarity(phrases[: len(texts)], phrases[len(texts) :]) >= 0.8
    return [(texts[i], WRITTEN[j]) for i, j in zip(*alike.nonzero(), strict=True)]


@pytest.mark.parametrize("name", ["development", "sealed"])
def test_no_measured_note_is_in_the_training_set(name):
    coded = map(example_of, read_labelled(NOTES_DIR / f"{name}.jsonl"))
    field = read_field_notes(NOTES_DIR / f"field-{name}") + fault_notes(name)
    assert near_copies([*(unmarked(note)[0] for note in coded), *(n.text for n in field)]) == []


def test_a_copy_would_be_noticed():
    assert near_copies(WRITTEN[:1])


def test_whole_voices_are_held_out_in_every_language():
    assert {note.voice for note in NOTES.held_out} == set(HELD_OUT_VOICES)
    assert {note.language for note in NOTES.held_out} == {"en", "de", "fr", "es", "it"}
    assert {note.voice for note in NOTES.marked + NOTES.coded}.isdisjoint(HELD_OUT_VOICES)
