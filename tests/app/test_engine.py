"""What the page asks of Python, without a browser."""

import json
import shutil
from datetime import date

import pytest

import roommap
from report.app.engine import project
from report.app.engine.checking import LIST, check
from report.app.engine.desk import Changes, Desk, Edit, Pin
from report.app.engine.preview import preview
from roommap.notes.phrases import read_phrases
from tests.app.analyst import AMBIGUOUS, FEBRUARY, JANUARY, ROOMS

DAY = date(2027, 1, 15)


class Work:
    """Moves the files between the desk's folders, as the page does."""

    def __init__(self, root, mappings):
        self.desk = Desk(root)
        self.desk.exports.mkdir()
        (self.desk.exports / "rooms.csv").write_text(ROOMS)
        (self.desk.exports / "mappings.csv").write_text(mappings)
        self.check()

    def check(self, **changes):
        self.report = check(self.desk, Changes(DAY, **changes), read_phrases)
        shutil.rmtree(self.desk.outputs, ignore_errors=True)
        (self.desk.root / "made").rename(self.desk.outputs)
        (self.desk.outputs / LIST).unlink()

    def next_month(self, mappings):
        self.desk.outputs.rename(self.desk.root / "previous")
        (self.desk.exports / "mappings.csv").write_text(mappings)
        self.check()

    def problem(self, words):
        return next((each for each in self.report.problems if words in each.summary), None)

    def edit(self, words, decision, comment=""):
        return Edit(self.problem(words).id, self.problem(words).summary, decision, "", comment)

    def decide(self, *typed):
        self.check(edits=[self.edit(*typed)])

    def column(self, label):
        [mappings, _] = preview(self.desk, Changes(DAY))
        return next(each for each in mappings.tables[0].columns if each.label == label)

    def label(self, label, field):
        self.check(pins=[Pin(self.column(label).keys[field], label)])


def test_a_first_month_has_no_history_however_often_it_is_checked(tmp_path):
    work = Work(tmp_path, JANUARY)
    work.decide("room 11", "accepted", "first")
    work.decide("room 12", "confirmed")
    work.decide("room 11", "")
    result = json.loads((work.desk.outputs / "result.json").read_text())
    assert {(each["state"], each["history"]) for each in result["problems"]} == {("open", None)}
    assert (result["drift"], result["closed_problems"], result["review"]) == ([], [], [])
    assert (work.problem("room 12").decision, work.problem("room 11").comment) == ("confirmed", "")


def test_last_months_decision_can_be_undone_and_the_fixed_stay_listed(tmp_path):
    work = Work(tmp_path, JANUARY)
    work.decide("room 12", "accepted")
    work.next_month(FEBRUARY)
    work.decide("room 12", "")
    work.decide("room 13", "confirmed")
    assert (work.problem("room 12").history, work.problem("room 23").history) == ("reopened", "new")
    assert [each.history for each in work.report.closed_problems] == ["fixed"]


def test_a_problem_can_be_decided_in_the_month_that_its_channel_is_respelt(tmp_path):
    work = Work(tmp_path, JANUARY)
    work.decide("room 12", "accepted")
    work.next_month(JANUARY.replace("Agoda", "AGODA"))
    work.decide("room 13", "not a problem")
    work.check()
    assert [work.problem(f"room {id_}").state for id_ in (11, 12, 13)] == ["open", *["decided"] * 2]


def test_an_answer_stays_in_sight_and_can_be_changed_or_undone(tmp_path):
    work = Work(tmp_path, AMBIGUOUS)
    work.decide("Which column", "Max Occ")
    work.decide("room 13", "confirmed")
    assert work.problem("Which column").state == "decided"
    work.decide("Which column", "Sleeps")
    assert (work.problem("room 13"), work.report.closed) == (None, [])
    work.decide("Which column", "")
    assert [each.state for each in work.report.problems] == ["open"]


@pytest.mark.parametrize("answer", ["", "Sleeps", "Max Occ", "none of them"])
def test_a_label_outweighs_an_earlier_answer_and_reaches_the_command_line(tmp_path, answer):
    work = Work(tmp_path, AMBIGUOUS)
    work.decide("Which column", answer)
    work.label("Max Occ", "ignore")
    assert work.column("Max Occ").field == "ignore"
    work.label("Max Occ", "occupancy")
    assert [work.column(each).field for each in ("Sleeps", "Max Occ")] == ["ignore", "occupancy"]
    later = roommap.check(work.desk.exports, previous=work.desk.outputs).to_dict()
    assert [f["code"] for f in later["properties"][0]["findings"]] == ["13"]


def test_the_project_carries_a_decision_that_no_check_has_taken_in(tmp_path):
    work = Work(tmp_path, JANUARY)
    edits = [work.edit("room 11", "confirmed"), work.edit("room 11", "accepted", "-1 is fine")]
    project.record(edits, work.desk)
    (zipped := tmp_path / "project.zip").write_bytes(project.zipped(work.desk))
    last = roommap.check(work.desk.exports, previous=zipped).to_dict()["problems"][-1]
    assert (last["decision"], last["comment"]) == ("accepted", "-1 is fine")
