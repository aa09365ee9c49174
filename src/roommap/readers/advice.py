"""What a second reader may say, once code has vetted it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from roommap.names import Doubt, Verdict
from roommap.notes.model import Label
from roommap.records import MappingSet, ReviewItem


class Judgement(NamedTuple):
    """Of one name. With no verdict there was no sound answer, and `why` says what was wrong."""

    verdict: Verdict | None
    why: str = ""
    words: str = ""
    """Those of the name that make the difference."""
    fits: str | None = None


class Proposal(NamedTuple):
    """For one question. With no answer it is left to a person."""

    answer: str | None
    why: str = ""


class Adviser(Protocol):
    """A language model or, when the evaluation draws a ceiling, the key."""

    def on_notes(self, notes: Sequence[str], mapping_set: MappingSet) -> list[Label]: ...

    def on_names(self, doubts: Sequence[Doubt], mapping_set: MappingSet) -> list[Judgement]: ...

    def on_questions(self, questions: Sequence[ReviewItem]) -> list[Proposal]: ...
