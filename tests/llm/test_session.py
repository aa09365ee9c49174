"""`roommap check --reader model`, whose calls go through a session."""

import json
import signal
import subprocess
import sys

import pytest
from evaluation.given import CORE_CORPUS

import roommap
from roommap.cli import main
from roommap.llm import session

NOTED = [packet for packet in CORE_CORPUS.packets if packet.key.notes][:32]
NO_EVENT = {"notes": [{"note": 1, "event": "none", "code": "", "channels": []}]}


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "user_state_path", lambda *_, **__: tmp_path / "state")
    return tmp_path / "state"


@pytest.fixture
def packets(server, state, tmp_path, monkeypatch):
    server.answer = lambda _: json.dumps(NO_EVENT)
    for name, value in server.environment().items():
        monkeypatch.setenv(name, value)
    (folder := tmp_path / "packets").mkdir()
    for packet in NOTED:
        (folder / packet.file).write_text(packet.text, "utf-8")
    return folder


def undecided(out):
    properties = json.loads((out / "result.json").read_text("utf-8"))["properties"]
    review = [item for each in properties for item in each["review"]]
    return [item["message"] for item in review if item["code"] == "NOTE_UNDECIDED"]


def test_a_402_on_call_30_loses_none_of_the_29_replies(server, packets, state):
    server.script = [*["ok"] * 29, "openrouter no credits"]
    with pytest.raises(roommap.CallError, match="PROVIDER_QUOTA"):
        roommap.check(packets, reader="model")
    summary = str(roommap.check(packets, reader="model"))
    assert len(server.requests) == 32 + 1
    assert "Calls to gpt-5-mini: 32, at $0.0" in summary
    assert "earlier start's journal: 29." in summary
    assert list(state.iterdir()) == []


def test_a_finished_check_lends_its_replies_only_through_a_named_journal(server, packets, tmp_path):
    for journal, bought in ((None, 32), (None, 64), (tmp_path / "j", 96), (tmp_path / "j", 96)):
        roommap.check(packets, reader="model", journal=journal)
        assert len(server.requests) == bought


def test_constant_429s_stop_the_check(server, packets):
    server.otherwise = "429"
    with pytest.raises(roommap.CallError, match="PROVIDER_RATE_LIMIT"):
        roommap.check(packets, reader="model")
    assert len(server.requests) == 12


# Fifty tokens of reply at $20,000 a million are one dollar.
@pytest.mark.parametrize("cap", ["--max-calls=5", "--prices=0/20000"])
def test_at_a_cap_the_unread_notes_go_to_a_person_and_a_higher_one_resumes(
    server, packets, tmp_path, cap
):
    command = ["check", str(packets), "--reader=model", "--max-tokens=50"]
    assert main([*command, cap, f"--out={tmp_path / 'capped'}"]) == 0
    assert len(server.requests) == 5
    assert ["not asked" in message for message in undecided(tmp_path / "capped")] == [True] * 27
    assert main([*command, "--max-usd=50", f"--out={tmp_path / 'whole'}"]) == 0
    assert (len(server.requests), undecided(tmp_path / "whole")) == (32, [])


def test_a_failed_call_is_all_that_the_next_start_buys(server, packets, tmp_path):
    server.script = ["ok", "400"]
    roommap.check(packets, reader="model", out=tmp_path / "first")
    roommap.check(packets, reader="model")
    assert (len(undecided(tmp_path / "first")), len(server.requests)) == (1, 33)


def test_a_cap_that_cannot_hold_is_said_before_any_call(server, packets, monkeypatch, caplog):
    monkeypatch.setenv("MODEL", "our-own")
    roommap.check(packets, reader="model", max_calls=0)
    assert "max_usd cannot hold" in caplog.text
    assert server.requests == []


@pytest.mark.parametrize("flag", ["--max-usd=nan", "--max-calls=-1", "--prices=3", "--journal=."])
def test_a_bad_setting_is_a_bad_call(server, packets, tmp_path, flag):
    assert main(["check", str(packets), "--reader=model", flag, f"--out={tmp_path / 'out'}"]) == 3
    assert server.requests == []


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_keeps_the_reply_in_flight(server, packets, tmp_path):
    server.script = ["ok", "held"]
    flags = ["--reader=model", f"--journal={tmp_path / 'j'}", f"--out={tmp_path / 'out'}"]
    command = [sys.executable, "-m", "roommap", "check", packets, *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        server.wait_for_requests(2)
        process.send_signal(signal.SIGINT)
        assert "calls in flight (1)" in process.stderr.readline()
        server.release()
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    roommap.check(packets, reader="model", journal=tmp_path / "j")
    assert len(server.requests) == 32


def test_five_refusals_in_a_row_stop_the_check(server, packets):
    server.otherwise = "refused"
    with pytest.raises(roommap.CallError, match="PROVIDER_REFUSING"):
        roommap.check(packets, reader="model")
    assert len(server.requests) == 5
