import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD
from loopback import CLEAN_ANSWER, KEY, PROVIDERS

from harness.arms import run_free_arm
from harness.paid.plan import Plan, Settings
from harness.paid.runner import run_paid
from harness.trials import clean_trials
from roommap.errors import CallError
from roommap.evaluation.comparison import compare
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.run_store import load_run
from roommap.evaluation.scoring import score
from roommap.evaluation.statistics import Rate
from roommap.llm.journal import Journal
from roommap.llm.retries import Retries
from roommap.llm.usage import OwnPrices

IN_ANOTHER_PROCESS = """
import sys
from pathlib import Path
from roommap.evaluation.corpus_folder import load_corpus
from harness.paid.launch import launch
from harness.paid.plan import Plan, Settings
from harness.paths import DATA_DIR
from harness.trials import clean_trials
from roommap.standard import load_standard

standard = load_standard()
corpus = load_corpus(DATA_DIR, standard)
plan = Plan("007", "model", corpus, standard, clean_trials(corpus, limit=12))
launch(plan, Settings(workers=3), Path(sys.argv[1]), confirmed=True)
"""


def plan_of(arm="model", corpus=CORE_CORPUS, standard=STANDARD, limit=12, repeats=1):
    return Plan("007", arm, corpus, standard, clean_trials(corpus, limit, repeats))


@pytest.fixture
def buy(server, tmp_path):
    def buy(plan=None, endpoint=None, **settings):
        settings = Settings(retries=Retries(2, first_wait=0), **settings)
        return run_paid(plan or plan_of(), settings, endpoint or server.endpoint(), tmp_path)

    return buy


@pytest.fixture
def stuck_process(server, tmp_path):
    """A real process with five replies on disk and three calls in flight."""
    server.script, server.otherwise = ["ok"] * 5, "held"
    command = [sys.executable, "-c", IN_ANOTHER_PROCESS, tmp_path]
    with subprocess.Popen(command, env=os.environ | server.environment()) as process:
        try:
            server.wait_for_requests(5 + 3)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_whole_run_is_recorded_priced_and_scored(server, buy, tmp_path, provider):
    run = buy(plan_of(limit=None), server.endpoint(provider), remark="a test")
    assert run == load_run(tmp_path, "007", "model")
    assert (run.status, run.remark, run.settings["calls"]) == ("finished", "a test", 62)
    assert {request.prefix for request in server.requests} == {run.prompt}
    assert all(entry.price.usd > 0 and entry.price.tariff for entry in run.entries)
    # The script always answers `none`, so it is right on the 26 clean packets.
    assert score(run, CORE_CORPUS, STANDARD).rate() == Rate(26, 62)
    assert [path.name for path in (tmp_path / "007").iterdir()] == ["model.json"]


@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_kind_of_failure_is_counted_apart_and_stays_in_the_denominator(server, buy, provider):
    server.script = ["429", "ok", "truncated", "refused", "null", "prompt cut", "529", "529"]
    scores = score(buy(endpoint=server.endpoint(provider), workers=1), CORE_CORPUS, STANDARD)
    kinds = ("truncated", "refused", "unparseable", "prompt_cut", "failed")
    assert scores.failures == dict.fromkeys(kinds, 1)
    assert scores.unanswered == Rate(5, 12)


def test_a_run_with_failed_calls_is_partial_and_resuming_retries_only_those(server, buy):
    server.script = ["ok", *["529"] * 8]
    run = buy(workers=1)
    assert (run.status, run.finished) == ("partial", None)
    assert "4 of 12 calls failed" in run.stopped
    before = len(server.requests)
    run = buy()
    assert (run.status, {entry.outcome for entry in run.entries}) == ("finished", {"answered"})
    assert len(server.requests) == before + 4


def test_failed_calls_can_be_accepted_and_the_verdict_then_names_them(server, buy):
    server.script = ["ok", "prompt too long", "prompt too long"]
    buy(workers=1)
    run = buy(accept_failures=True)
    assert (run.status, len(server.requests)) == ("finished", 12)
    null = run_free_arm("null", "free", CORE_CORPUS, STANDARD)
    comparison = compare(*(score(each, CORE_CORPUS, STANDARD) for each in (run, null)))
    assert comparison.verdict.endswith("Calls that failed, and count against 007/model: 2.")


def test_a_run_that_wholly_fails_cannot_be_accepted(server, buy):
    server.otherwise = "400"
    with pytest.raises(CallError, match="every call failed"):
        buy(plan_of(limit=2), accept_failures=True)


def test_a_filtered_packet_is_refused_and_the_run_finishes_with_a_cost(server, buy):
    server.script = ["openrouter moderation", "azure filter"]
    run = buy(workers=1)
    assert (run.status, score(run, CORE_CORPUS, STANDARD).failures) == ("finished", {"refused": 2})
    assert run.usd > 0


def test_prose_that_quotes_json_after_the_answer_does_not_lose_it(server, buy):
    server.answer = lambda _: CLEAN_ANSWER + '\nOtherwise I would say {"break_class": "other"}.'
    assert {entry.outcome for entry in buy().entries} == {"answered"}


@pytest.mark.parametrize("bought", [0, 3])
def test_a_refused_max_tokens_stops_the_run_and_a_lower_one_resumes_it(server, buy, bought):
    server.script = [*["ok"] * bought, "vllm max_tokens"]
    with pytest.raises(CallError, match="PROVIDER_MAX_TOKENS"):
        buy(workers=1)
    assert len(server.requests) == bought + 1
    assert (buy(max_tokens=1000).status, len(server.requests)) == ("finished", 13)


def test_own_prices_cap_an_unlisted_model_and_apply_to_what_it_bought_before(server, buy):
    """Fifty tokens of reply at $20,000 a million are one dollar."""
    unlisted = server.endpoint(model="a-model-of-our-own")
    buy(endpoint=unlisted, max_calls=2, max_tokens=50)
    run = buy(endpoint=replace(unlisted, prices=OwnPrices.parse("0/20000")), max_tokens=50)
    assert (run.status, run.usd, len(server.requests)) == ("partial", 5, 5)


def test_a_write_that_fails_is_a_clear_error_and_the_run_resumes(server, buy, tmp_path):
    """The limit on a file's size stands in for a disk that fills."""
    pytest.importorskip("resource")
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))"
    command = [sys.executable, "-B", "-c", limited + IN_ANOTHER_PROCESS, tmp_path]
    environment = os.environ | server.environment()
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.stderr.endswith("[OUTPUT_WRITE]\n")
    assert list(tmp_path.glob("*/*.tmp")) == []
    kept = len(Journal(tmp_path / "007/model.journal").replies)
    before = len(server.requests)
    assert (buy().status, len(server.requests)) == ("finished", before + 12 - kept)
    assert kept > 0


def test_repeats_are_separate_calls(server, buy):
    run = buy(plan_of(limit=2, repeats=3))
    assert len(server.requests) == 6
    assert [entry.repeat for entry in run.entries] == [0, 0, 1, 1, 2, 2]


def test_an_unknown_price_is_not_zero(server, buy):
    assert buy(endpoint=server.endpoint(model="a-model-of-our-own")).usd is None


def test_a_cap_leaves_a_usable_record_that_resumes(server, buy, tmp_path):
    buy(max_calls=5, workers=8)
    partial = load_run(tmp_path, "007", "model")
    assert (partial.status, score(partial, CORE_CORPUS, STANDARD).rate().n) == ("partial", 5)
    assert "max_calls=5" in partial.stopped
    assert (buy().status, len(server.requests)) == ("finished", 12)


def test_a_finished_run_buys_nothing_and_is_not_rewritten(server, buy, tmp_path):
    first = buy()
    written = (tmp_path / "007/model.json").read_bytes()
    assert buy(workers=2, remark="again") == first
    assert (tmp_path / "007/model.json").read_bytes() == written
    assert len(server.requests) == 12


def test_after_kill_9_only_the_calls_in_flight_are_bought_again(server, buy, stuck_process):
    stuck_process.kill()
    stuck_process.wait()
    server.otherwise = "ok"
    run = buy()
    answered = {request.message for request in server.requests[:5]}
    assert answered.isdisjoint(request.message for request in server.requests[5:])
    assert (run.status, len(run.entries)) == ("finished", 12)
    assert len(server.requests) == run.settings["calls"] == 12 + 3


def test_calls_lost_to_a_kill_still_count_against_the_cap(server, buy, stuck_process):
    stuck_process.kill()
    stuck_process.wait()
    assert len(buy(max_calls=8).entries) == 5
    assert len(server.requests) == 8


def test_two_processes_on_one_id_cannot_both_spend(server, buy, stuck_process):
    with pytest.raises(CallError, match="RUN_BUSY"):
        buy()
    server.release()
    assert stuck_process.wait() == 0
    assert (buy().status, len(server.requests)) == ("finished", 12)


@pytest.mark.parametrize("max_calls", [3, 100], ids=["partial", "finished"])
def test_a_changed_run_under_an_old_id_is_refused(server, buy, max_calls, monkeypatch):
    buy(max_calls=max_calls)
    bought = len(server.requests)
    changes = {
        "model": {"endpoint": server.endpoint(model="gpt-5")},
        "corpus": {"plan": plan_of(corpus=Corpus(CORE_CORPUS.packets[:-1]))},
        "standard": {"plan": plan_of(standard=replace(STANDARD, refusals=[]))},
        "max_tokens": {"max_tokens": 10},
        "set of calls": {"plan": plan_of(repeats=2)},
    }
    for name, change in changes.items():
        with pytest.raises(CallError, match=f"another {name}.*RUN_CHANGED"):
            buy(**change)
    monkeypatch.setattr("harness.paid.prompt._TASK", "Do something else.")
    with pytest.raises(CallError, match=r"another prompt.*RUN_CHANGED"):
        buy()
    assert len(server.requests) == bought


def test_a_partial_run_that_lost_its_journal_is_not_bought_again(buy, tmp_path):
    buy(max_calls=3)
    (tmp_path / "007/model.journal").unlink()
    with pytest.raises(CallError, match="RUN_JOURNAL"):
        buy()


def test_a_bad_key_is_a_recorded_failure_and_does_not_use_up_the_id(server, buy, tmp_path):
    server.script = ["401"]
    with pytest.raises(CallError, match="PROVIDER_KEY"):
        buy()
    assert (load_run(tmp_path, "007", "model").status, len(server.requests)) == ("failed", 1)
    assert buy(endpoint=server.endpoint(model="gpt-5")).status == "finished"


@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_key_and_the_address_are_in_no_file_or_output(server, buy, tmp_path, capfd, provider):
    server.script = ["echo", "500", "500", "html", "401"]
    with pytest.raises(CallError) as raised:
        buy(endpoint=server.endpoint(provider), workers=1)
    files = "".join(path.read_text() for path in (tmp_path / "007").iterdir())
    everything = "".join([files, str(raised.value), *capfd.readouterr()])
    assert "[hidden]" in files
    assert KEY not in everything
    assert "127.0.0.1" not in everything
    assert not any(KEY in json.dumps(request.body) for request in server.requests)


def test_hybrid_calls_only_about_notes_and_code_applies_the_event(server, buy):
    packets = CORE_CORPUS.packets
    noted = next(p for p in packets if p.key.notes and p.key.notes[0].event == "repoint")
    plain = next(p for p in packets if not p.key.notes)
    [note] = noted.key.notes
    event = {"note": 1, "event": "repoint", "code": note.values["ROOM"], "channels": note.stale}
    server.answer = lambda _: json.dumps({"notes": [event]})
    corpus = Corpus([noted, plain])
    run = buy(plan_of("hybrid", corpus))
    assert score(run, corpus, STANDARD).rate() == Rate(2, 2)
    assert [entry.message for entry in run.entries] == [server.requests[0].message, None]


def test_an_unreadable_hybrid_reply_earns_nothing(server, buy):
    server.answer = lambda _: "It looks fine to me."
    corpus = Corpus([next(packet for packet in CORE_CORPUS.packets if packet.key.notes)])
    [entry] = buy(plan_of("hybrid", corpus)).entries
    assert (entry.outcome, entry.answer, entry.reply) == (
        "unparseable",
        None,
        "It looks fine to me.",
    )


@pytest.mark.parametrize(
    "settings",
    [{"workers": 0}, {"max_usd": float("nan")}, {"max_usd": "5"}, {"max_calls": None}],
)
def test_a_cap_that_could_not_hold_is_refused(settings):
    with pytest.raises(CallError, match="RUN_PARAMETER"):
        Settings(**settings)
