"""The sheet that people work from: one line a mistake, with a cell to decide it in."""

from collections.abc import Iterator
from itertools import groupby

from roommap.checking.decisions import VERDICTS
from roommap.checking.problems import Problem
from roommap.checking.result import COMMENT, DECISION, ID, SENTENCE, UNTIL, Report
from roommap.checking.wording import hotel_name
from roommap.outputs import legend
from roommap.outputs.sheet import DropDown, Sheet, SheetColumn, Tint, added_columns, field, sheet_of
from roommap.outputs.summary import headline_of, tags_of

_DECIDING = "\n".join(f"{verdict}: {meaning}." for verdict, meaning in legend.VERDICTS.items())
_ANSWERING = 'Give the answer, or "not a problem" to leave things as they are.'
_ENDING = "Optional: the last day on which the decision holds, as YYYY-MM-DD."


def problem_sheet(report: Report) -> Sheet:
    def harm(problem: Problem) -> str:
        return "\n".join((legend.HARMS[problem.harm][0], *tags_of(report, problem)))

    def sentence(problem: Problem) -> str:
        if not (problem.lapse or problem.notes or problem.waiver or report.annotations):
            return problem.summary
        return "\n".join((problem.summary, *_remarks(report, problem)))

    problems = report.problems
    columns = [
        SheetColumn("Hotel", 12, "where", legend.hotels_of),
        SheetColumn("Harm", 16, "where", harm),
        SheetColumn(SENTENCE, 66, "sentence", sentence),
        SheetColumn("Look in", 16, "where", lambda problem: "; ".join(problem.look_in)),
        SheetColumn("State", 10, "where", legend.state_of),
        SheetColumn(DECISION, 14, "typed", lambda problem: problem.decision or ""),
        field(UNTIL, 11, "typed", "until"),
        field(COMMENT, 24, "typed", "comment"),
        field(ID, 16, "detail", "id"),
        *added_columns(report, "Problems", problems),
    ]
    at = [column.title for column in columns].index
    harms = range(at("Harm"), at("Harm") + 1)
    states = range(at("State"), at("State") + 1)
    return sheet_of("Problems", columns, problems)._replace(
        title=_title(report),
        drop_downs=list(_drop_downs(problems, at(DECISION), at(UNTIL))),
        tints=[
            Tint(range(len(columns)), "decided", "faint", judged_by=at("State")),
            *(Tint(harms, legend.HARMS[name][0], "bad") for name in ("access", "wrong_room")),
            Tint(harms, legend.HARMS["wrong_terms"][0], "warning"),
            *(Tint(states, state, "warning") for state in ("new", "reopened", "changed")),
        ],
    )


def choices_for(problem: Problem) -> tuple[str, ...]:
    """The choices in a problem's Decision cell. Empty for a question that takes any words."""
    if not problem.question:
        return VERDICTS
    return (*problem.choices, "not a problem") if problem.choices else ()


def _remarks(report: Report, problem: Problem) -> Iterator[str]:
    if problem.lapse:
        yield problem.lapse
    if problem.waiver:
        yield f"Waiver: {problem.waiver}"
    yield from (f"Note: {note}" for note in problem.notes)
    comments = dict.fromkeys(report.items[id_].comment for id_ in problem.items)
    yield from (f"Comment on its rows: {comment}" for comment in comments if comment)


def _title(report: Report) -> str:
    [first, *others] = report.properties
    hotel = "" if others else f" at {hotel_name(first.property_code)}"
    return f"Mapping check{hotel}, {report.checked_on}. {headline_of(report)}"


def _drop_downs(problems: list[Problem], decision: int, until: int) -> Iterator[DropDown]:
    start = 0
    for choices, alike in groupby(problems, choices_for):
        rows = range(start, start := start + len(list(alike)))
        yield DropDown(decision, rows, choices, _DECIDING if choices == VERDICTS else _ANSWERING)
    if problems:
        yield DropDown(until, range(len(problems)), (), _ENDING)
