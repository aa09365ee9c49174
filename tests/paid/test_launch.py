from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD
from loopback import KEY
from papermill import PapermillExecutionError

from harness.execute import execute
from harness.paid.launch import is_confirmed, launch, reread
from harness.paid.plan import Plan, Settings
from harness.trials import clean_trials
from roommap.errors import CallError
from roommap.evaluation.run_store import load_run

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


def test_only_true_confirms():
    assert [is_confirmed(said, "id") for said in (True, "true", False, "false")] == [1, 1, 0, 0]
    for said, run_id in (("no", "id"), (1, "id"), (True, "")):
        with pytest.raises(CallError, match="RUN_PARAMETER"):
            is_confirmed(said, run_id)


def test_rereading_starts_from_the_raw_reply(tmp_path):
    [run] = launch(PLAN, Settings(), tmp_path, confirmed=True)
    blank = replace(run, entries=[replace(entry, answer=None) for entry in run.entries])
    assert reread(blank, CORE_CORPUS, STANDARD) == run


def test_the_notebooks_buy_a_run_and_attack_it_and_show_no_secret(server, tmp_path):
    shared = ["CONFIRM=true", "LIMIT=6", "WORKERS=1", f"RESULTS_DIR={tmp_path}"]
    server.script = ["echo", "500, final"]
    copies = [
        execute("03-paid-run", ["RUN_ID=007", *shared], tmp_path),
        execute("04-injection", ["RUN_ID=008", "CONTROL_RUN_ID=007", *shared], tmp_path),
    ]
    broken = sum(packet.key.break_class != "none" for packet in CORE_CORPUS.packets[:6])
    assert len(load_run(tmp_path, "008", "model").entries) == broken > 0
    assert len(server.requests) == 6 + broken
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
