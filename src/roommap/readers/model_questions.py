"""A language model's answers to the questions about tables and values, vetted by code."""

from collections.abc import Sequence
from typing import Any

from roommap.attributes import ATTRIBUTES, Glossary
from roommap.llm.exchange import UNREADABLE, Prompt, Reply, explained_list, one_line
from roommap.llm.json_reply import closed_word, explanation_in, items_under, numbered
from roommap.llm.privacy import masked
from roommap.readers.advice import Proposal
from roommap.records import ReviewItem

_SCHEMA = explained_list("question", answer={"type": "string"})
_UNSURE = "unsure"
_LONGEST_ANSWER = 60


def questions_prompt(questions: Sequence[ReviewItem], instructions: str) -> Prompt:
    lines = []
    for number, item in enumerate(questions, 1):
        lines += [f"Question {number}: {item.message}"]
        lines += [f"Choices: {' | '.join(item.choices)}"] if item.choices else []
    lines += [f"Questions to answer: {len(questions)}"]
    return Prompt(instructions, "\n".join(map(masked, lines)), _SCHEMA)


def proposals_in(reply: Reply, questions: Sequence[ReviewItem]) -> list[Proposal]:
    if reply.fault or (items := items_under("questions", reply.text)) is None:
        return [Proposal(None, reply.fault or UNREADABLE)] * len(questions)
    proposals = []
    for number, question in enumerate(questions, 1):
        own = [_vetted(item, question) for item in numbered(items, "question", number)]
        is_one = len({each.answer for each in own}) == 1
        proposals.append(own[0] if is_one else Proposal(None, "it gave no answer, or several"))
    return proposals


def _vetted(item: dict[str, Any], question: ReviewItem) -> Proposal:
    """An answer is one of the choices or, where there are none, words that the check can use."""
    said, why = item.get("answer"), explanation_in(item)
    if not isinstance(said, str) or not said.strip() or closed_word(said, [_UNSURE]):
        return Proposal(None, why or "it could not tell")
    answer: str | None = one_line(said)
    if question.choices:
        answer = closed_word(said, question.choices)
    elif len(said) > _LONGEST_ANSWER or not _is_usable(question.question, one_line(said)):
        answer = None
    return Proposal(answer, why if answer else "its answer is not one that the check can use")


def _is_usable(key: str, answer: str) -> bool:
    topic, _, rest = key.partition(".")
    subject, _, spelling = rest.partition(".")
    try:
        if topic == "synonyms" and subject in ATTRIBUTES:
            Glossary().define(subject, {spelling: answer})
    except ValueError:
        return False
    return True
