"""A corpus of sets, with scripted models: one that knows the truth, and one that dismisses all."""

import json
import re
import zipfile
from dataclasses import replace

import pytest
from evaluation.given import STANDARD, scripted_run

import roommap
from harness.arms import run_free_arm
from harness.ceilings import ceilings_of
from harness.paid.imported import export_requests, import_replies
from harness.paid.plan import Settings, plan_for
from harness.paid.runner import run_paid
from roommap.errors import DataError
from roommap.evaluation.exports.harm import HarmPrices
from roommap.evaluation.exports.scoring import score_hotels
from roommap.evaluation.exports.set_grading import grade_set
from roommap.evaluation.exports.sets import load_sets
from roommap.evaluation.runs import Entry, Listed
from roommap.evaluation.worth import worth_of
from roommap.llm.instructions import built_in_instructions
from roommap.notes import builtin
from roommap.notes.events import Undecided

NOTE = "TWN is the attic now, Expedia is behind. Guest ana@example.com, +44 20 7946 0958."
FILES = {
    "crs.csv": """Room code,Room name,Beds,Max occupancy
KNG,King Garden,1 king,2
TWN,Twin Garden,2 single,2
FAM,Family Room,2 queen,4
""",
    "mappings.csv": """Channel,Type,Channel code,Name,Maps to,Beds
Expedia,room,2201,King Garden,KNG,kaksi vuodetta
Expedia,room,2202,Twin Garden,TWN,2 single
Expedia,room,2203,The Lighthouse Keeper's,FAM,
""",
    "notes.csv": f'Date,Note\n2026-12-01,"{NOTE}"\n',
}
KEY = """property,channel,channel_code,master_code,evidence,what
,Expedia,2201,KNG,column,two beds on the channel
,expedia.com,2202,TWN,note,stale
,Expedia,2203,FAM,name,another room
"""
SETS = 6


def scripted(note, name, answer):
    def reply(request):
        about = re.search(r"(\w+) to \w+: 1$", request.message)[1].lower()
        said = {"notes": note, "names": name, "questions": {"answer": answer}}[about]
        return json.dumps({about: [{about[:-1]: 1, "explanation": "as scripted"} | said]})

    return reply


KNOWING = scripted(
    {"event": "repoint", "code": "TWN", "channels": ["Expedia"]},
    {"verdict": "different", "words": "Lighthouse"},
    "2 single",
)
DISMISSING = scripted({"event": "none"}, {"verdict": "same"}, "1 king")


@pytest.fixture(autouse=True)
def undecided(monkeypatch):
    """So that these tests turn on the model, and not on what the built-in reader makes of NOTE."""

    def unsure(notes, _):
        return [Undecided("scripted")] * len(notes)

    for place in ("harness.arms", "harness.ceilings", "harness.paid.hotel_plan"):
        name = "read_builtin" if place == "harness.arms" else "remembered_builtin"
        monkeypatch.setattr(f"{place}.{name}", unsure)
    monkeypatch.setattr(builtin, "read_builtin", unsure)


@pytest.fixture
def corpus(tmp_path):
    for number in range(SETS):
        (files := tmp_path / f"sets/s{number}/files").mkdir(parents=True)
        (files.parent / "known.csv").write_text(KEY)
        for name, text in FILES.items():
            (files / name).write_text(text)
    return load_sets(tmp_path / "sets")


@pytest.fixture
def check(corpus, server, tmp_path, monkeypatch):
    for name, value in server.environment().items():
        monkeypatch.setenv(name, value)
    return lambda **flags: roommap.check(corpus.sets["s0"].folder, journal=tmp_path / "j", **flags)


CASCADE = {"reader": "cascade", "names": "cascade", "questions": "model"}


def plan_of(corpus, told=None, limit=None):
    return plan_for("paid", "cascade", corpus, STANDARD, told or built_in_instructions(), limit)


def counts(scores):
    names = ["found", "sent_to_review", "silently_missed", "false_alarms", "review_items"]
    return [total / len(scores.rows) for total in scores.frame[names].sum()]


@pytest.mark.parametrize(
    ("model", "each_set", "advice", "by_topic"),
    [
        (KNOWING, [3, 0, 0, 0, 0], "pay", [0, -2, -100, -2]),
        (DISMISSING, [0, 0, 3, 0, 0], "do not pay", [0, 98, 0, 98]),
    ],
)
def test_harm_tells_a_good_model_from_one_that_dismisses_all(
    corpus, server, tmp_path, model, each_set, advice, by_topic
):
    server.answer = model
    free = score_hotels(run_free_arm("reader", "free", corpus, STANDARD), corpus)
    run = run_paid(plan_of(corpus), Settings(max_tokens=100), server.endpoint(), tmp_path)
    paid = score_hotels(run, corpus)
    assert (counts(free), counts(paid)) == ([0, 2, 1, 0, 2], each_set)
    worth = worth_of(paid, free)
    assert worth.advice == advice
    assert [gap.mean for gap in worth.by_topic.values()] == by_topic
    assert worth.harm.mean == pytest.approx(sum(by_topic) + run.usd / SETS)
    only_time_counts = HarmPrices(silent_miss=0)
    assert worth_of(paid, free, only_time_counts).advice == "pay"


def test_a_ceiling_is_what_the_key_would_get_and_has_a_size(corpus):
    for ceiling in ceilings_of("sets", replace(corpus, sets={"s0": corpus.sets["s0"]}), STANDARD):
        assert counts(score_hotels(ceiling, corpus)) == [3, 0, 0, 0, 0]
        assert ceiling.settings["calls"] == 3
        assert ceiling.entries[0].tokens.input > 1000


@pytest.mark.parametrize(
    ("model", "opinions"),
    [
        (DISMISSING, ["says nothing about a mapping", "which fits FAM", 'answer is "1 king"']),
        (KNOWING, ["repoints TWN", "which does not fit FAM", 'answer is "2 single"']),
    ],
)
def test_every_output_shows_what_the_model_decided(check, server, tmp_path, model, opinions):
    server.answer = model
    result = check(**CASCADE, out=tmp_path / "out")
    with zipfile.ZipFile(tmp_path / "out/breaks.xlsx") as book:
        cells = b"".join(map(book.read, book.namelist())).decode(errors="replace")
    texts = [
        (tmp_path / "out" / name).read_text("utf-8") for name in ("result.json", "report.html")
    ]
    for text in (cells, *(each.replace('\\"', '"') for each in texts)):
        wanted = [*opinions, "as scripted", "For the free check it needs reading by a person"]
        assert [each for each in wanted if each not in text] == []
    assert "with all that it dismissed: 2" in str(result)
    assert result.to_dict()["answers"] == {}  # Only a person's are carried to the next check.


@pytest.mark.parametrize("answer", ["unsure", "a fine bed", "", 7])
def test_an_answer_that_cannot_be_used_leaves_the_question_to_a_person(check, server, answer):
    server.answer = scripted({}, {}, answer)
    assert "VALUE_UNRECOGNISED" in check(questions="model").review["code"].to_list()
    assert len(server.requests) == 1


def as_results(requests, model, provider):
    """What a provider's batch would send back, in its own format."""
    lines = []
    for line in map(json.loads, requests.read_text("utf-8").splitlines()):
        asked = line.get("body") or line["params"]
        text = model(type("Request", (), {"message": asked["messages"][-1]["content"]}))
        if provider == "anthropic":
            usage = {"input_tokens": 1000, "output_tokens": 100}
            message = {"content": [{"type": "text", "text": text}], "usage": usage}
            result = {"result": {"type": "succeeded", "message": message}}
        else:
            usage = {"prompt_tokens": 1000, "completion_tokens": 100}
            body = {"choices": [{"message": {"content": text}}], "usage": usage}
            result = {"response": {"status_code": 200, "body": body}}
        lines.append(json.dumps({"custom_id": line["custom_id"], **result}))
    (path := requests.with_name("replies.jsonl")).write_text("\n".join(lines[::-1]))
    return path


def test_a_check_shows_its_masked_requests_and_takes_their_replies(check, server, tmp_path):
    check(**CASCADE, requests=(requests := tmp_path / "requests.jsonl"))
    written = requests.read_text("utf-8")
    assert "Guest [e-mail], [12 digits]." in written
    result = check(**CASCADE, replies=as_results(requests, KNOWING, "openai-compatible"))
    assert sorted([*result.findings["code"], *result.suspects["code"]]) == ["2201", "2202", "2203"]
    assert server.requests == []
    server.answer = KNOWING
    check(**CASCADE)
    assert [each.body for each in server.requests] == [
        json.loads(line)["body"] for line in written.splitlines()
    ]


def test_a_batch_is_recorded_as_imported_at_half_the_price(corpus, server, tmp_path):
    plan, endpoint = plan_of(corpus, limit=2), server.endpoint("anthropic")
    export_requests(plan, Settings(), endpoint, requests := tmp_path / "requests.jsonl")
    replies = as_results(requests, KNOWING, "anthropic")
    whole = replies.read_text()
    replies.write_text(whole.partition("\n")[2])
    assert import_replies(plan, Settings(), endpoint, replies, tmp_path).status == "partial"
    replies.write_text(whole)
    run = import_replies(plan, Settings(), endpoint, replies, tmp_path)
    assert (run.status, run.settings["imported_from"]["file"]) == ("finished", "replies.jsonl")
    assert counts(score_hotels(run, corpus)) == [3, 0, 0, 0, 0]
    # claude-haiku-4-5 lists at $1 and $5 a million, so each of the six calls at $0.0015.
    assert run.usd == pytest.approx(6 * 0.0015 / 2)
    replies.write_text("not a result")
    with pytest.raises(DataError, match="RUN_REPLIES"):
        import_replies(plan, Settings(), endpoint, replies, tmp_path)


def test_a_check_sends_what_the_run_that_it_copies_did(corpus, check, server, tmp_path):
    server.answer = KNOWING
    told = replace(built_in_instructions(), notes="Label them.", questions="Answer them.")
    settings = Settings(workers=1, max_tokens=77, temperature=0.5, reasoning_effort="low")
    run_paid(plan_of(corpus, told, limit=1), settings, server.endpoint(), tmp_path)
    check(from_run=tmp_path / "paid/cascade.json")
    bodies = [each.body for each in server.requests]
    assert len(bodies) == 6
    assert bodies[:3] == bodies[3:]


def test_a_refused_set_is_all_missed(corpus):
    (corpus.sets["s0"].folder / "mappings.csv").unlink()
    one = replace(corpus, sets={"s0": corpus.sets["s0"]})
    scores = score_hotels(run_free_arm("reader", "free", one, STANDARD), one)
    assert (counts(scores), scores.rows[0].cause) == ([0, 0, 3, 0, 0], "refused")


@pytest.mark.parametrize(
    ("listed", "found", "alarms"),
    [
        (Listed("name", "EXPEDIA", "2201", "other"), 1, 0),
        (Listed("no_mapping", "Agoda, Expedia", "", "KNG"), 1, 0),
        (Listed("name", "Agoda", "2201", "KNG"), 0, 1),
        (Listed("attribute", "Expedia", "2201", "KNG", "withdrawn"), 0, 0),
    ],
)
def test_a_row_is_found_on_its_channel_by_either_code(corpus, listed, found, alarms):
    run = scripted_run([Entry("s0", listed=[listed])], corpus, unit="set")
    [graded] = score_hotels(run, corpus).rows
    assert (graded.count("found"), graded.alarms()) == (found, alarms)


def test_the_seal_follows_the_answers_and_nothing_else(corpus):
    listed = [Listed("name", "Expedia", "2201", "KNG"), Listed("name", "Expedia", "2203", "FAM")]
    run = scripted_run([Entry("s0", listed=listed)], corpus, unit="set")
    again = replace(
        run, settings={"weights_sha256": "new"}, entries=[Entry("s0", listed=listed[::-1])]
    )
    other = replace(run, entries=[Entry("s0", listed=listed[:1])])
    assert run.answers_sha256 == again.answers_sha256 != other.answers_sha256


def test_an_arm_may_list_a_hotel_by_name_where_the_key_has_its_code(corpus):
    key = tuple(replace(row, property_code="QH") for row in corpus.sets["s0"].breaks)
    listed = [Listed("attribute", "Expedia", "2201", "KNG", property_code="Quay House")]

    def graded(spellings):
        entry = Entry("s0", listed=listed, hotel_spellings=spellings)
        result = grade_set(entry, replace(corpus.sets["s0"], breaks=key))
        return result.count("found"), result.alarms()

    assert graded({"qh": "Quay House"}) == (1, 0)
    assert graded({"qh": "Mill Lodge"}) == graded({}) == (0, 1)
