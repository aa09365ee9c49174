import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from roommap.errors import CallError
from roommap.llm.batch import Batch
from roommap.llm.caps import Caps
from roommap.llm.client import Client
from roommap.llm.exchange import Prompt
from roommap.llm.journal import Journal
from roommap.llm.retries import Retries
from roommap.llm.usage import OwnPrices

PROMPTS = {str(number): Prompt("stable " * 100, f"packet {number}", {}) for number in range(20)}
# At $5 a million, 200,000 tokens make the worst case of a call just over one dollar.
MAX_TOKENS = 200_000


@pytest.fixture
def run(server, tmp_path):
    def run(max_usd=100, max_calls=100, workers=8, endpoint=None, max_tokens=MAX_TOKENS):
        endpoint, retries = endpoint or server.endpoint("anthropic"), Retries(3, first_wait=0)
        with Client(endpoint, max_tokens=max_tokens, retries=retries) as client:
            batch = Batch(client, Journal(tmp_path / "journal"), Caps(max_usd, max_calls))
            batch.run(PROMPTS, workers, lambda: None)
        return batch

    return run


def test_workers_call_at_the_same_time_once_the_first_call_is_back(server, run):
    server.script, server.otherwise = ["ok"], "held"
    with ThreadPoolExecutor() as background:
        running = background.submit(run, workers=8)
        server.wait_for_requests(1 + 8)
        server.release()
    assert len(running.result().journal.replies) == len(server.requests) == 20


def test_max_calls_counts_calls_in_flight_and_earlier_starts(server, run):
    server.delay = 0.02
    assert "max_calls=5" in run(max_calls=5, workers=16).capped
    assert len(server.requests) == 5
    assert len(run(max_calls=7, workers=16).journal.replies) == len(server.requests) == 7
    assert run().capped is None
    assert len({request.message for request in server.requests}) == len(server.requests) == 20


def test_max_usd_holds_even_if_every_call_costs_its_worst(server, run):
    """A reply without counts has no price, so it stays charged at its worst."""
    server.delay, server.otherwise = 0.02, "no usage"
    batch = run(max_usd=3.5, workers=16)
    assert "max_usd=3.5" in batch.capped
    assert len(server.requests) == 3


def test_calls_that_come_back_cheap_make_room_for_more(run):
    batch = run(max_usd=1.5, workers=16)
    prices = [reply.price.usd for reply in batch.journal.replies.values()]
    assert (batch.capped, len(prices)) == (None, 20)
    assert batch.journal.spent.usd == pytest.approx(sum(prices))


def test_a_cap_below_one_call_buys_nothing_and_says_what_one_can_cost(server, run):
    assert "up to $1.00" in run(max_usd=0.5).capped
    assert server.requests == []


def test_a_model_with_no_price_is_capped_by_calls(server, run):
    batch = run(max_usd=0, max_calls=4, endpoint=server.endpoint(model="a-model-of-our-own"))
    assert [reply.price for reply in batch.journal.replies.values()] == [None] * 4


@pytest.mark.parametrize(("fault", "replies"), [("429", 3), ("529", 3), ("dropped", 1), ("500", 1)])
def test_a_retry_counts_against_the_cap_if_it_may_have_been_billed(server, run, fault, replies):
    server.script = [fault] * 2
    assert len(run(max_calls=3).journal.replies) == replies


@pytest.mark.parametrize("fault", ["401", "quota"])
def test_a_bad_key_or_a_spent_quota_costs_one_request(server, run, fault):
    server.otherwise = fault
    with pytest.raises(CallError):
        run()
    assert len(server.requests) == 1


def test_a_quota_spent_midway_stops_the_rest_and_keeps_what_came(server, run, tmp_path):
    server.script, server.otherwise = ["ok"] * 6, "quota"
    with pytest.raises(CallError, match="PROVIDER_QUOTA"):
        run(workers=4)
    assert len(server.requests) <= 6 + 4
    assert len(Journal(tmp_path / "journal").replies) == 6


def test_failures_in_a_row_stop_the_batch_and_are_tried_again_on_resuming(server, run):
    server.otherwise = "400"
    with pytest.raises(CallError, match="5 calls in a row failed"):
        run(workers=1)
    assert len(server.requests) == 5
    server.otherwise = "ok"
    assert {reply.ending for reply in run().journal.replies.values()} == {"complete"}


def test_calls_that_always_fail_do_not_bar_the_way_to_the_rest(server, run):
    server.script = ["400"] * 5
    with pytest.raises(CallError, match="PROVIDER_FAILING"):
        run(workers=1)
    run(workers=1)
    assert server.requests[5].message == "packet 5"


@pytest.mark.parametrize(("fault", "requests"), [("429", 12), ("429 for an hour", 1)])
def test_a_rate_limit_that_never_lifts_stops_the_batch(server, run, tmp_path, fault, requests):
    server.script, server.otherwise = ["ok"] * 3, fault
    with pytest.raises(CallError, match="PROVIDER_RATE_LIMIT"):
        run(workers=1)
    journal = Journal(tmp_path / "journal")
    assert (len(server.requests), len(journal.replies), journal.spent.calls) == (3 + requests, 3, 3)


@pytest.mark.parametrize("max_tokens", [32_000, 100], ids=["within max_tokens", "beyond it"])
def test_thinking_that_only_the_total_shows_is_priced_and_capped(server, run, max_tokens):
    """At $10 a million, 20,000 tokens of thinking make each call cost just over 20 cents."""
    server.otherwise = "gemini thinking"
    endpoint = replace(server.endpoint(), prices=OwnPrices.parse("1.25/10"))
    batch = run(max_usd=1, endpoint=endpoint, max_tokens=max_tokens)
    reply = batch.journal.replies["0"]
    assert (reply.tokens.output, reply.tokens.reasoning) == (20_050, 20_000)
    assert reply.price.usd == pytest.approx(0.2008, abs=0.0001)
    assert "max_usd" in batch.capped
    assert len(server.requests) == 4


def test_a_filtered_prompt_is_charged_for_no_reply(server, run):
    server.otherwise = "azure filter"
    batch = run(max_usd=1.5)
    assert [reply.ending for reply in batch.journal.replies.values()] == ["refused"] * 20
    assert 0 < batch.journal.spent.usd < 0.05


def test_nothing_is_bought_that_the_disk_has_no_room_for(server, run, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)

    def filling(_):
        return usage._replace(free=10**9 if len(server.requests) < 6 else 10**6)

    monkeypatch.setattr(shutil, "disk_usage", filling)
    with pytest.raises(CallError, match=r"under 10 MB free.*OUTPUT_WRITE"):
        run(workers=4)
    assert 6 <= len(Journal(tmp_path / "journal").replies) == len(server.requests) < 20


def test_a_server_that_is_not_there(server, run):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        server.base_url = f"http://127.0.0.1:{bound.getsockname()[1]}"
        with pytest.raises(CallError, match="PROVIDER_UNREACHABLE"):
            run()


def test_a_second_ctrl_c_during_the_warning_does_not_wait_for_replies(
    server, tmp_path, monkeypatch
):
    def ctrl_c(*_):
        raise KeyboardInterrupt

    def ctrl_c_with_calls_in_flight():
        if len(batch.journal.replies) == 2:
            server.wait_for_requests(2 + 2)
            ctrl_c()

    monkeypatch.setattr("roommap.llm.batch._log.warning", ctrl_c)
    server.script, server.otherwise = ["ok", "ok"], "held"
    with Client(server.endpoint("anthropic")) as client, ThreadPoolExecutor() as background:
        batch = Batch(client, Journal(tmp_path / "journal"), Caps(100, 100))
        running = background.submit(batch.run, PROMPTS, 2, ctrl_c_with_calls_in_flight)
        try:
            assert isinstance(running.exception(timeout=30), KeyboardInterrupt)
        finally:
            server.release()
