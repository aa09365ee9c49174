"""What a second reader may say, once code has vetted it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from roommap.names import Doubt, Verdict
from roommap.notes.model import Label
from roommap.records import MappingSet, ReviewItem


class Judgement(NamedTuple):
    """An adviser's verdict on one name. With no verdict, `why` says what was wrong."""

    verdict: Verdict | None
    why: str = ""
    words: str = ""
    """The words of the name that show the difference."""
    fits: str | None = None


class Proposal(NamedTuple):
    """An adviser's answer to one question. If it is None, the question is left to a person."""

    answer: str | None
    why: str = ""


class Adviser(Protocol):
    """A second reader: a language model or, to measure the best possible score, the answer key."""

    def on_notes(self, notes: Sequence[str], mapping_set: MappingSet) -> list[Label]: ...

    def on_names(self, doubts: Sequence[Doubt], mapping_set: MappingSet) -> list[Judgement]: ...

    def on_questions(self, questions: Sequence[ReviewItem]) -> list[Proposal]: ...
