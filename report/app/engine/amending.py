"""Check the same files again after a decision, and still compare them with last month.

Taking the latest check as the previous one would turn every new problem into an old one, and
drop the fixed. So only what people typed is taken from it, and laid over last month's project.
"""

from dataclasses import replace

from report.app.engine.desk import Desk, Pin
from roommap.checking.mistakes import Item
from roommap.checking.previous.stored import Previous, read_previous
from roommap.checking.problems import Problem
from roommap.checking.result import Report

_NO_CHECK = Previous(
    breaks={},
    review={},
    problems=[],
    gone={},
    annotations={},
    added_columns={},
    decisions={},
    answers={},
    not_carried=[],
    links={},
    live_channels={},
    inputs=[],
    values_seen={},
)


def previous_for(desk: Desk, pins: list[Pin]) -> Previous | None:
    """None for a first check of which nothing has been decided or corrected."""
    previous = read_previous(desk.previous) if desk.previous else None
    if (desk.outputs / "result.json").exists():
        previous = _with_typed(previous or _NO_CHECK, read_previous(desk.outputs))
    for pin in pins:
        previous = previous or _NO_CHECK
        previous = replace(previous, answers=_pinned(previous.answers, pin))
    return previous


def without_history(report: Report) -> Report:
    """A first month has nothing new and nothing still open, however often it is checked."""
    listed: list[Item | Problem] = [*report.items.values(), *report.problems]
    for each in listed:
        each.history = None
    return replace(report, drift=[])


def _with_typed(earlier: Previous, latest: Previous) -> Previous:
    # A check looks a decision up by last month's id, which differs if a channel was respelt.
    former = {each.id: each.former_id for each in latest.breaks.values() if each.former_id}
    answered = {id_: each for id_, each in latest.review.items() if each.question in latest.answers}
    strays = [each for each in latest.not_carried if each not in earlier.not_carried]
    return replace(
        earlier,
        review=answered | earlier.review,  # they stay in sight, to be undone
        annotations=latest.annotations,
        added_columns=latest.added_columns,
        decisions={former.get(id_, id_): each for id_, each in latest.decisions.items()},
        answers=latest.answers,
        not_carried=earlier.not_carried + strays,
    )


def _pinned(answers: dict[str, str], pin: Pin) -> dict[str, str]:
    kept = {key: choice for key, choice in answers.items() if not _overrules(pin, key, choice)}
    return kept | {pin.key: pin.choice} if pin.choice else kept


def _overrules(pin: Pin, key: str, choice: str) -> bool:
    """A label ends each answer that chose that column, or weighed it for the same field."""
    if not (pin.key.startswith("columns.") and key.startswith("columns.")):
        return key == pin.key
    _, role, field, column = pin.key.split(".", 3)
    _, its_role, its_field, rivals = key.split(".", 3)
    was_weighed = its_field == field and column in rivals.split("/")
    return its_role == role and (choice == pin.choice or was_weighed)
