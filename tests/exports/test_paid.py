"""The paid arms on exports, against a scripted server."""

import re
import shlex
import shutil
from dataclasses import replace

import pytest
from evaluation.given import STANDARD
from written import HOTELS, copies, perfect_model, poor_model

from harness import comparing
from harness.arms import run_free_arm
from harness.execute import execute
from harness.field import write_field_corpus
from harness.paid.plan import Settings, plan_for
from harness.paid.prompt_file import instructions_from
from harness.paid.runner import run_paid
from harness.paths import ROOT
from roommap.errors import CallError
from roommap.evaluation.exports.corpus import load_exports
from roommap.evaluation.exports.scoring import score_hotels
from roommap.evaluation.run_store import load_run
from roommap.llm.instructions import built_in_instructions
from roommap.llm.usage import OwnPrices


@pytest.fixture
def buy(server, folder, tmp_path):
    server.answer = perfect_model(HOTELS)
    corpus = load_exports(folder)

    def run(arm, told=None, provider="openai-compatible", **settings):
        endpoint = replace(server.endpoint(provider), prices=OwnPrices.parse("0/1000"))
        plan = plan_for("paid", arm, corpus, STANDARD, told or built_in_instructions())
        bought = run_paid(plan, Settings(workers=1, max_tokens=100, **settings), endpoint, tmp_path)
        return score_hotels(bought, corpus)

    return run


def test_hybrid_asks_about_notes_and_names_and_adds_up_their_cost(buy, server, tmp_path):
    scores = buy("hybrid")
    assert scores.rate().k == 2
    assert [call.about for call in scores.run.entries[0].calls] == ["notes", "names"]
    assert scores.run.usd == pytest.approx(4 * 50 * 0.001)
    assert "Room KGV | PMS code K1G | King Garden | KNG GDN" in server.requests[0].message
    assert load_run(tmp_path, "paid", "hybrid") == scores.run


def test_a_cascade_asks_only_about_what_is_in_doubt(buy, server):
    scores = buy("cascade")
    asked = "\n".join(request.message for request in server.requests)
    assert "The Lighthouse Keeper's" in asked
    assert "King Room with Garden View" not in asked
    assert "The lift" not in asked
    assert "weights_sha256" in scores.run.settings


def test_a_cap_stops_a_run_between_a_hotels_calls_and_it_resumes(buy, server):
    assert [entry.packet_id for entry in buy("hybrid", max_calls=3).run.entries] == ["D1"]
    assert (buy("hybrid").run.status, len(server.requests)) == ("finished", 4)


def test_a_reply_cut_short_is_counted_and_leaves_its_note_for_review(buy, server):
    server.script = ["truncated"]
    scores = buy("hybrid")
    assert scores.run.entries[0].outcome == "truncated"
    assert scores.breaks("sent_to_review", "note").k == 1


def test_the_model_arm_reads_only_packets(buy):
    with pytest.raises(CallError, match="RUN_ARM"):
        buy("model")


@pytest.mark.parametrize("provider", ["openai-compatible", "anthropic"])
def test_the_sampling_is_sent_and_recorded_and_cannot_change_midway(buy, server, provider):
    run = buy("hybrid", None, provider, temperature=0.7, reasoning_effort="low", max_calls=1).run
    body = server.requests[0].body
    assert body["temperature"] == run.settings["temperature"] == 0.7
    assert (body.get("reasoning_effort") or body["output_config"]["effort"]) == "low"
    with pytest.raises(CallError, match="another reasoning_effort"):
        buy("hybrid", None, provider, temperature=0.7)


def test_a_temperature_that_was_asked_for_is_never_dropped(buy, server):
    server.script = ["no temperature"]
    with pytest.raises(CallError, match="PROVIDER_SAMPLING"):
        buy("hybrid", temperature=0.0)


def test_a_run_is_explained_with_the_prompt_that_it_was_made_with(buy, server, tmp_path):
    (path := tmp_path / "mine.toml").write_text('names = "Judge the names."')
    told = instructions_from(str(path), "hybrid")
    assert told == replace(built_in_instructions(), names="Judge the names.")
    server.answer = poor_model
    scores = buy("hybrid", told)
    path.unlink()
    explained = comparing.one_miss([scores], "D1")
    assert "Told:\nJudge the names." in explained
    assert 'false alarm: 2203 "The Lighthouse Keeper\'s" on Expedia for FAM' in explained


@pytest.mark.parametrize("text", ["", "notes = ", "notes = 3", 'nots = "x"', 'packet = "x"'])
def test_a_prompt_file_that_would_change_nothing_is_refused(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(CallError, match="RUN_PROMPT"):
        instructions_from(str(path), "cascade")


def test_the_docs_lead_from_own_exports_to_a_paired_verdict(server, tmp_path, monkeypatch, capsys):
    """Two models and two prompts. Only the second model is any good, and only with its prompt."""
    write_field_corpus(copies(8), 1, tmp_path / "made")
    unstamped = shutil.ignore_patterns("corpus.json")
    shutil.copytree(tmp_path / "made", tmp_path / "data/my-exports", ignore=unstamped)
    (tmp_path / "terse.txt").write_text("Label the notes.")
    perfect = perfect_model(HOTELS)
    server.answer = lambda request: (
        perfect if request.body["model"] == "large" and len(request.prefix) > 99 else poor_model
    )(request)
    monkeypatch.chdir(tmp_path)
    for name, value in server.environment().items():
        monkeypatch.setenv(name, value)
    manual = (ROOT / "docs/own-corpus.md").read_text("utf-8")
    steps = re.search(r"## Comparing models and prompts.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    for line in steps.replace("\\\n", "").splitlines():
        given = dict(word.split("=", 1) for word in shlex.split(line)[2:])
        monkeypatch.setenv("MODEL", given.pop("MODEL", ""))
        notebook = given.pop("NOTEBOOK")
        execute(notebook, [*map("=".join, given.items()), "RESULTS_DIR=results"], tmp_path)
    said = capsys.readouterr().out
    assert "On these 8 hotels large/hybrid is better than small/hybrid: +100.0 points" in said
    assert "On these 8 hotels terse/hybrid is worse than large/hybrid" in said
    assert re.search(r"small/hybrid against \S+/reader: do not pay.* for \$0\.\d+", said)


def test_a_floor_is_added_beside_a_paid_run(buy, folder, tmp_path):
    corpus, paid = load_exports(folder), buy("cascade").run
    rules = run_free_arm("rules", "free", corpus, STANDARD)
    arms = [run.arm for run in comparing.with_floor([rules, paid], corpus, STANDARD, tmp_path)]
    assert arms == ["reader", "rules", "cascade"]
