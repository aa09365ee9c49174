import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD
from loopback import KEY
from papermill import PapermillExecutionError

from harness.arms import run_free_arm
from harness.execute import execute
from harness.paid.launch import free_run, is_confirmed, launch, reread
from harness.paid.plan import Plan, Settings
from harness.trials import clean_trials
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.run_store import load_run, save_run

PLAN = Plan("007", "model", CORE_CORPUS, STANDARD, clean_trials(CORE_CORPUS, limit=10))


@pytest.fixture(autouse=True)
def _pointed_at_the_server(server, monkeypatch):
    for name, value in server.environment("anthropic").items():
        monkeypatch.setenv(name, value)


def test_without_confirm_there_is_an_estimate_and_no_call_or_file(server, tmp_path, capsys):
    assert launch(PLAN, Settings(), tmp_path, confirmed=False) == []
    assert (server.requests, list(tmp_path.iterdir())) == ([], [])
    # Ten replies of 32,000 tokens at $5 a million are $1.60, and the input adds a little.
    assert "10 calls" in (printed := capsys.readouterr().out)
    assert "$1.7" in printed


@pytest.mark.parametrize(("model", "why"), [("our-own", "on no price list"), ("", "no MODEL")])
def test_an_estimate_without_a_price_says_unknown(model, why, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("MODEL", model)
    launch(PLAN, Settings(), tmp_path, confirmed=False)
    printed = capsys.readouterr().out
    assert "unknown" in printed
    assert why in printed
    assert "$" not in printed


def test_a_cap_that_cannot_hold_is_said_before_any_call(server, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("MODEL", "our-own")
    server.otherwise = "401"
    with pytest.raises(CallError):
        launch(PLAN, Settings(), tmp_path, confirmed=True)
    assert "max_usd cannot hold: our-own is on no price list" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("hosted", "local", "priced", "said"),
    [
        (True, False, True, "The run stops at max_usd"),
        (False, True, False, "is not hosted"),
        (None, True, True, "Give hosted=true for a gateway"),
    ],
)
def test_the_user_says_whether_loopback_is_hosted(tmp_path, capsys, hosted, local, priced, said):
    [run] = launch(PLAN, Settings(hosted=hosted), tmp_path, confirmed=True)
    assert (run.settings["local"], run.usd is not None) == (local, priced)
    assert said in capsys.readouterr().out


def test_a_free_arm_comes_from_a_record_only_of_this_corpus_and_this_reader(tmp_path):
    corpus = Corpus(CORE_CORPUS.packets[:3])
    run = run_free_arm("rules", "mine", corpus, STANDARD)
    save_run(replace(run, id="older", settings={"phrases_sha256": "other"}), tmp_path)
    assert free_run("rules", corpus, STANDARD, tmp_path).id == "fresh"
    save_run(run, tmp_path)
    assert free_run("rules", corpus, STANDARD, tmp_path) == run
    assert free_run("rules", CORE_CORPUS, STANDARD, tmp_path).id == "floors-core"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
@pytest.mark.parametrize(("presses", "kept"), [(1, 5), (2, 1)])
def test_ctrl_c_waits_for_the_replies_in_flight_unless_pressed_again(
    server, tmp_path, presses, kept
):
    server.script, server.otherwise = ["ok"], "held"
    parameters = ["RUN_ID=007", "CONFIRM=true", "LIMIT=10", f"RESULTS_DIR={tmp_path}"]
    command = [sys.executable, "-m", "harness.execute", "03-paid-run", *parameters]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        server.wait_for_requests(1 + 4)
        process.send_signal(signal.SIGINT)
        assert any("calls in flight (4)" in line for line in process.stderr)
        if presses == 1:
            server.release()
        else:
            process.send_signal(signal.SIGINT)
        said = process.stderr.read()
    assert (process.returncode, "Traceback" in said) == (130, False), said
    assert len(load_run(tmp_path, "007", "model").entries) == kept
    server.release()
    [run] = launch(PLAN, Settings(), tmp_path, confirmed=True)
    assert (run.status, len(server.requests)) == ("finished", 5 + 10 - kept)


def test_only_true_confirms():
    assert [is_confirmed(said, "id") for said in (True, "true", False, "false")] == [1, 1, 0, 0]
    for said, run_id in (("no", "id"), (1, "id"), (True, "")):
        with pytest.raises(CallError, match="RUN_PARAMETER"):
            is_confirmed(said, run_id)


def test_rereading_starts_from_the_raw_reply(tmp_path):
    [run] = launch(PLAN, Settings(), tmp_path, confirmed=True)
    blank = replace(run, entries=[replace(entry, answer=None) for entry in run.entries])
    assert reread(blank, CORE_CORPUS, STANDARD) == run


def test_the_notebooks_buy_a_run_and_attack_it_and_show_no_secret(server, tmp_path, capfd):
    shared = ["CONFIRM=true", "LIMIT=6", "WORKERS=1", f"RESULTS_DIR={tmp_path}"]
    shared += ["PRICES=3/15", "HOSTED=true", "ACCEPT_FAILURES=true"]
    server.script = ["echo", "500, final"]
    copies = [
        execute("03-paid-run", ["RUN_ID=007", *shared], tmp_path),
        execute("04-injection", ["RUN_ID=008", "CONTROL_RUN_ID=007", *shared], tmp_path),
    ]
    broken = sum(packet.key.break_class != "none" for packet in CORE_CORPUS.packets[:6])
    assert len(load_run(tmp_path, "008", "model").entries) == broken > 0
    assert len(server.requests) == 6 + broken
    for run in (load_run(tmp_path, run_id, "model") for run_id in ("007", "008")):
        assert (run.status, run.settings["local"]) == ("finished", False)
        assert run.entries[-1].price.tariff["output_mtok"] == 15
    assert "KeyboardInterrupt" not in capfd.readouterr().err
    for copy in copies:
        assert KEY not in copy.read_text()
        assert server.base_url not in copy.read_text()


def test_a_bad_key_fails_the_notebook_and_its_traceback_shows_no_secret(server, tmp_path):
    server.otherwise = "401"
    with pytest.raises(PapermillExecutionError, match="PROVIDER_KEY"):
        execute("03-paid-run", ["RUN_ID=007", "CONFIRM=true", f"RESULTS_DIR={tmp_path}"], tmp_path)
    copy = (tmp_path / "03-paid-run-007.ipynb").read_text()
    assert "[hidden]" in copy
    assert KEY not in copy
    assert server.base_url not in copy
