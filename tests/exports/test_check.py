"""`roommap check` with a model behind the built-in readers, or in their place."""

import json

import pytest
from written import HOTELS, perfect_model

import roommap
from harness.paid.calls import cascade
from roommap.notes.events import Codes, Repoint, Undecided

DOUBTFUL = "The Lighthouse Keeper's"


@pytest.fixture
def check(server, folder, tmp_path, monkeypatch):
    for name, value in server.environment().items():
        monkeypatch.setenv(name, value)
    files = {role: sorted(folder.glob(f"{role}*")) for role in ("crs", "pms", "mappings", "notes")}
    return lambda **flags: roommap.check(**files, journal=tmp_path / "journal", **flags)


def about_the_doubtful_name(**said):
    def answer(request):
        names = [line for line in request.message.split("\n") if line.startswith("Name ")]
        items = (said if DOUBTFUL in line else {"verdict": "same"} for line in names)
        return json.dumps({"names": [{"name": n} | item for n, item in enumerate(items, 1)]})

    return answer


def test_the_second_reader_sees_only_undecided_notes():
    repoint, shown = Repoint("K", frozenset("A")), []

    def second(notes, _):
        shown.extend(notes)
        return [repoint]

    read = cascade(second, lambda notes, _: [Undecided("?") if n == "b" else None for n in notes])
    assert read("abc", Codes((), (), (), ())) == [None, repoint, None]
    assert read("ac", Codes((), (), (), ())) == [None, None]
    assert shown == ["b"]


@pytest.mark.parametrize(("fits", "resembles"), [("TSV", "TSV"), ("FLEX", "")])
def test_a_models_word_makes_a_suspect_and_no_break(check, server, fits, resembles):
    server.answer = about_the_doubtful_name(verdict="different", words="lighthouse", fits=fits)
    free, paid = check(), check(names="cascade")
    assert paid.findings.equals(free.findings)
    assert paid.properties.equals(free.properties)
    added = paid.suspects[~paid.suspects["id"].isin(free.suspects["id"])]
    assert len(paid.suspects) == len(free.suspects) + 1
    assert added[["code", "resembles"]].to_numpy().tolist() == [["2203", resembles]]
    assert "A language model" in added["message"].item()


@pytest.mark.parametrize(
    "said",
    [
        {"verdict": "different", "words": "twin beds"},
        {"verdict": "different", "words": "lighthouse", "fits": "FAM"},  # It is mapped to FAM.
        {"verdict": "same", "fits": "TSV"},
        {"verdict": "different"},
        {},
    ],
)
def test_an_unsound_answer_goes_to_a_person(check, server, said):
    server.answer = about_the_doubtful_name(**said)
    result = check(names="cascade")
    assert "2203" not in result.suspects["code"].to_list()
    assert result.review.query("code == 'NAMES_UNREAD'")["source"].to_list() == ["mappings.csv:7"]


def test_names_past_the_cap_go_to_a_person_and_the_journal_resumes(check, server):
    server.answer = perfect_model(HOTELS)
    flags = {"reader": "model", "names": "model"}
    assert "max_calls=3" in check(**flags, max_calls=3).review["message"].str.cat()
    result = check(**flags)
    assert len(server.requests) == 4
    assert result.suspects["code"].to_list() == ["2201"]
    assert "NAMES_UNREAD" not in result.review["code"].to_list()
