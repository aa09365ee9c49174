"""From the words typed in the Decision and Until cells to decisions and answers."""

from collections.abc import Mapping
from dataclasses import dataclass

from roommap.checking.decisions import VERDICTS, Decision, values_of
from roommap.checking.mistakes import Item
from roommap.checking.previous.edits import Edits, Stray
from roommap.checking.problems import Problem
from roommap.checking.result import DECISION, UNTIL
from roommap.checking.wording import listed
from roommap.inputs.dates import is_open_ended, readings_of


class _UnusableError(ValueError):
    """Its text says why, to the person who typed it."""


@dataclass
class Rulings:
    """The stored decisions and answers, which `take` brings up to date."""

    decisions: dict[str, Decision]
    answers: dict[str, str]
    items: Mapping[str, Item]
    edits: Edits

    def take(self, problem: Problem) -> None:
        """Apply what was typed against a problem, or report why that cannot be done."""
        found = self.edits.found
        words = found.get((problem.id, DECISION), [])
        dates = found.get((problem.id, UNTIL), [])
        if not (words or dates):
            return
        try:
            if any(len({_plain(edit.text) for edit in each}) > 1 for each in (words, dates)):
                raise _UnusableError("Two lists decide this problem differently.")
            word = words[0].text if words else problem.decision or ""
            self._rule(problem, word, dates[0].text if dates else problem.until)
        except _UnusableError as why:
            self.edits.strays += (Stray(e.place, e.text, str(why)) for e in (*words, *dates))

    def _rule(self, problem: Problem, word: str, until: str) -> None:
        verdict = next((each for each in VERDICTS if each == _plain(word)), None)
        answer = next((each for each in problem.choices if _plain(each) == _plain(word)), None)
        if word and not verdict and problem.question and not problem.choices:
            answer = word
        if word and not (verdict or answer):
            choices = listed(f'"{each}"' for each in problem.choices or VERDICTS)
            raise _UnusableError(f"The choices there are {choices}.")
        if problem.waiver and verdict in (None, "accepted"):
            raise _UnusableError("This problem is accepted in the waivers file. Change it there.")
        if until and not word and not problem.decision:
            raise _UnusableError("An end date needs a decision beside it.")
        last_day = _day_of(until) if verdict and not problem.waiver else ""

        self.answers.pop(problem.question, None)
        if answer:
            self.answers[problem.question] = answer
        for item in (self.items[id_] for id_ in problem.items):
            self.decisions.pop(item.id, None)
            if verdict and not answer:
                self.decisions[item.id] = decision = Decision(verdict, values_of(item), last_day)
                if decision.closes and item.state == "open":
                    item.state = "waived"  # so that it reads as reopened if the decision lapses


def _plain(word: str) -> str:
    return " ".join(word.casefold().replace("_", " ").split()).rstrip(".")


def _day_of(text: str) -> str:
    if not text or is_open_ended(text):
        return ""
    try:
        [day] = readings_of(text)
    except ValueError as error:
        raise _UnusableError("Write the end date as YYYY-MM-DD.") from error
    return day.isoformat()
