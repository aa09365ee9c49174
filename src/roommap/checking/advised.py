"""A check with a model beside it. Whatever the model decided stays listed, as its opinion."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from roommap.checking.request import Request
from roommap.checking.result import Report
from roommap.checking.wording import question_in
from roommap.errors import DataError
from roommap.readers import opinions
from roommap.readers.team import Team
from roommap.records import ReviewItem


def advised(request: Request, team: Team, check: Callable[[Request], Report]) -> Report:
    """If the model answers any question, the files are checked again with its answers.

    They hold for this check alone. Only a person's answers are carried to the next one.
    """
    assert team.adviser
    report = first = check(request)
    questions = open_questions(first) if request.questions == "model" else []
    proposals = zip(questions, team.adviser.on_questions(questions), strict=True)
    answered = [(question, proposal) for question, proposal in proposals if proposal.answer]
    if answered:
        team.may_ask = False
        answers = {question.question: proposal.answer or "" for question, proposal in answered}
        with suppress(DataError):
            second = check(replace(request, proposed=answers))
            report = second if len(second.errors) <= len(first.errors) else first
    said = (opinions.of_question(*each, is_used=report is not first) for each in answered)
    report.remarks.extend(said)
    notices = (text for each in report.properties for text in each.information)
    if count := sum(text.startswith(opinions.OPINION) for text in notices):
        report.remarks.append(
            f"The model's opinions on notes and names, with all that it dismissed: {count:,}. "
            "The Needs review sheet lists each, beside what the free check said."
        )
    return report


def open_questions(report: Report) -> list[ReviewItem]:
    return [
        ReviewItem(each.code, each.source, question_in(each), "", each.question, each.choices)
        for each in report.review
        if each.question
    ]
