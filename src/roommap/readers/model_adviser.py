"""A language model as the second reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from roommap.llm.exchange import Ask
from roommap.llm.instructions import Instructions, built_in_instructions
from roommap.names import Doubt
from roommap.notes.events import codes_of
from roommap.notes.model import Label, labels_in, notes_prompt
from roommap.readers.advice import Judgement, Proposal
from roommap.readers.model_names import judgements_in, names_prompt
from roommap.readers.model_questions import proposals_in, questions_prompt
from roommap.records import MappingSet, ReviewItem

ITEMS_A_CALL = 25
"""Few enough that a reply, with its explanations, fits the default cap on tokens."""

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class ModelAdviser:
    ask: Ask
    told: Instructions = field(default_factory=built_in_instructions)

    def on_notes(self, notes: Sequence[str], mapping_set: MappingSet) -> list[Label]:
        codes, labels = codes_of(mapping_set), []
        for some in _calls(notes):
            reply = self.ask(notes_prompt(some, codes, self.told.notes))
            labels += labels_in(reply, len(some), codes)
        return labels

    def on_names(self, doubts: Sequence[Doubt], mapping_set: MappingSet) -> list[Judgement]:
        judgements = []
        for some in _calls(doubts):
            reply = self.ask(names_prompt(some, mapping_set, self.told.names))
            judgements += judgements_in(reply, some, mapping_set)
        return judgements

    def on_questions(self, questions: Sequence[ReviewItem]) -> list[Proposal]:
        proposals = []
        for some in _calls(questions):
            proposals += proposals_in(self.ask(questions_prompt(some, self.told.questions)), some)
        return proposals


def _calls(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (items[start : start + ITEMS_A_CALL] for start in range(0, len(items), ITEMS_A_CALL))
