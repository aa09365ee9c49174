"""A model's opinions in words: what it said, why, and what the free check had said."""

from roommap.names import Doubt, Verdict
from roommap.notes.events import Concern, Correction, Reading, Repoint, Undecided
from roommap.notes.model import Label
from roommap.readers.advice import Judgement, Proposal
from roommap.readers.judged_names import in_words
from roommap.records import Note, ReviewItem, source_of

OPINION = "The model's opinion:"
_OF_A_NAME = {"agreed": "fits", "differed": "does not fit", "too_little": "may or may not fit"}


def of_note(note: Note, label: Label, free: Reading) -> str:
    return (
        f"{OPINION} the note at {source_of(note)} {_reading(label.reading)}{_reason(label.why)}. "
        f'For the free check it {_reading(free)}. The note: "{note.text}"'
    )


def of_name(doubt: Doubt, judgement: Judgement, free: Verdict) -> str:
    return (
        f"{OPINION} {in_words(doubt)} ({source_of(doubt.row)}), which "
        f"{_OF_A_NAME[judgement.verdict or 'too_little']} {doubt.product.code}"
        f"{_reason(judgement.why)}. For the free check it {_OF_A_NAME[free]}."
    )


def of_question(question: ReviewItem, proposal: Proposal, *, is_used: bool) -> str:
    fate = "This check uses it" if is_used else "The files cannot be checked with its answers"
    return (
        f'{OPINION} the answer is "{proposal.answer}"{_reason(proposal.why)}. {fate}. '
        f"The free check asked, at {question.source}: {question.message}"
    )


def _reason(why: str) -> str:
    return f' ("{why}")' if why else " (it gave no reason)"


def _reading(reading: Reading) -> str:
    match reading:
        case Repoint(room, stale):
            return f"repoints {room}, which is stale on {', '.join(sorted(stale))}"
        case Correction(row):
            return f"corrects {row.channel} {row.code}"
        case Concern(_, code, channels):
            return f"raises a concern about {code} on {', '.join(sorted(channels))}"
        case Undecided():
            return "needs reading by a person"
    return "says nothing about a mapping"
