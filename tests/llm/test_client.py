import socket
import ssl
import sys
import traceback
from dataclasses import replace

import pytest
import trustme
from loopback import CLEAN_ANSWER, KEY, ModelServer

from roommap.errors import CallError
from roommap.llm.client import Client
from roommap.llm.exchange import Prompt, Reply, strict_object
from roommap.llm.retries import AttemptError, Retries
from roommap.llm.usage import Tokens

PROMPT = Prompt("stable " * 300, "varied " * 900, strict_object(answer={"type": "string"}))
AT_ONCE = Retries(attempts=3, rate_limited_attempts=3, first_wait=0)


def complete(client):
    try:
        return client.retries.run(lambda: client.attempt(PROMPT))
    except AttemptError as error:
        return Reply("failed", error=str(error))


def ask(endpoint, **options):
    with Client(endpoint, retries=AT_ONCE, **options) as client:
        return complete(client)


def test_a_reply_is_the_same_under_both_protocols(server, provider):
    reply = ask(server.endpoint(provider))
    assert (reply.ending, reply.text) == ("complete", CLEAN_ANSWER)
    written = 20 if provider == "anthropic" else None
    assert reply.tokens == Tokens(2800, cached=100, cache_write=written, output=50, reasoning=30)


def test_the_openai_request(server):
    ask(server.endpoint("openai-compatible", "some-open-model"))
    [request] = server.requests
    assert request.path == "/v1/chat/completions"
    assert request.headers["authorization"] == f"Bearer {KEY}"
    assert (request.body["max_tokens"], request.body["temperature"]) == (32_000, 0)
    assert request.body["response_format"]["json_schema"]["strict"] is True
    assert [message["role"] for message in request.body["messages"]] == ["system", "user"]


@pytest.mark.parametrize("model", ["o3-mini", "gpt-5-mini", "openai/gpt-5.1"])
def test_openai_reasoning_models_get_the_new_cap_and_no_temperature(server, model):
    ask(server.endpoint("openai-compatible", model), max_tokens=99)
    body = server.requests[0].body
    assert body["max_completion_tokens"] == 99
    assert not {"max_tokens", "temperature"} & set(body)


def test_the_anthropic_request(server):
    ask(server.endpoint("anthropic"))
    [request] = server.requests
    assert request.path == "/v1/messages"
    assert (request.headers["x-api-key"], request.headers["anthropic-version"]) == (
        KEY,
        "2023-06-01",
    )
    assert request.body["max_tokens"] == 32_000
    assert request.body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert request.body["output_config"]["format"]["schema"] == PROMPT.schema


@pytest.mark.parametrize(
    ("model", "sent"),
    [
        ("claude-3-5-haiku-latest", True),
        ("claude-sonnet-4-20250514", True),
        ("claude-sonnet-4-5-20250929", True),
        ("claude-opus-4-7", False),
        ("claude-opus-4-10", False),
        ("claude-sonnet-5", False),
    ],
)
def test_only_claude_before_4_7_gets_a_temperature(server, model, sent):
    ask(server.endpoint("anthropic", model))
    assert ("temperature" in server.requests[0].body) is sent


def test_no_request_offers_a_tool(server, provider):
    ask(server.endpoint(provider))
    assert not {"tools", "tool_choice", "functions", "mcp_servers"} & set(server.requests[0].body)


def test_without_a_key_no_credential_is_sent(server, provider):
    assert ask(replace(server.endpoint(provider), api_key="")).ending == "complete"
    assert not {"authorization", "x-api-key"} & set(server.requests[0].headers)


@pytest.mark.parametrize(
    ("fault", "ending"),
    [
        ("truncated", "truncated"),
        ("refused", "refused"),
        ("prompt cut", "prompt_cut"),
        ("cut at 2048", "prompt_cut"),
        ("azure filter", "refused"),
        ("openai filter", "refused"),
        ("anthropic filter", "refused"),
        ("openrouter moderation", "refused"),
        ("prompt too long", "failed"),
        ("html", "failed"),
        ("400", "failed"),
        ("500, final", "failed"),
        ("429 for an hour", "failed"),
    ],
)
def test_what_is_not_tried_again(server, provider, fault, ending):
    server.script = [fault]
    assert ask(server.endpoint(provider)).ending == ending
    assert len(server.requests) == 1


@pytest.mark.parametrize(("characters_a_token", "ending"), [(4, "complete"), (3, "prompt_cut")])
def test_a_round_count_is_a_cut_only_if_the_server_usually_counts_more(
    server, characters_a_token, ending
):
    """At four characters a token, this prompt does come to about 2,048."""
    server.characters_a_token, server.script = characters_a_token, ["ok", "cut at 2048"]
    with Client(server.endpoint()) as client:
        assert [complete(client).ending for _ in range(2)] == ["complete", ending]


def test_a_null_reply_is_empty_text(server, provider):
    server.script = ["null"]
    reply = ask(server.endpoint(provider))
    assert (reply.ending, reply.text) == ("complete", "")


def test_counts_that_are_not_reported_are_not_zero(server, provider):
    server.script = ["no usage"]
    reply = ask(server.endpoint(provider))
    assert (reply.ending, reply.tokens) == ("complete", Tokens())


@pytest.mark.parametrize("fault", ["429", "529", "500", "dropped"])
def test_a_passing_fault_is_tried_again_but_not_for_ever(server, provider, fault):
    server.script = [fault] * 5
    assert ask(server.endpoint(provider)).ending == "failed"
    assert len(server.requests) == 3
    assert ask(server.endpoint(provider)).ending == "complete"


@pytest.mark.parametrize(
    "fault",
    [
        "openrouter 502 in a 200",
        "openrouter 429 in a 200",
        "openrouter error in a choice",
        "anthropic overload in a 200",
        "deepseek out of resources",
        "429 with no advice",
    ],
)
def test_a_passing_fault_is_tried_again_whatever_its_status(server, fault):
    server.script = [fault]
    assert ask(server.endpoint()).text == CLEAN_ANSWER
    assert len(server.requests) == 2


@pytest.mark.parametrize("fault", ["held", "dripping body", "dripping headers"])
def test_the_timeout_bounds_the_whole_call(server, fault):
    """None of these replies ever ends."""
    server.otherwise = fault
    reply = ask(server.endpoint(), timeout=0.2)
    assert (reply.ending, reply.error) == (
        "failed",
        "no whole reply came within timeout=0.2 seconds",
    )


def test_a_silent_connection_is_kept_alive(server, monkeypatch):
    options = {}
    set_option = socket.socket.setsockopt

    def record(connection, level, option, value):
        options[level, option] = value
        set_option(connection, level, option, value)

    monkeypatch.setattr(socket.socket, "setsockopt", record)
    ask(server.endpoint())
    assert options[socket.SOL_SOCKET, socket.SO_KEEPALIVE]
    assert options[socket.IPPROTO_TCP, socket.TCP_KEEPINTVL] == 60


@pytest.mark.parametrize("fault", ["429 for 7 s", "openrouter in-flight budget", "gemini 429"])
def test_the_server_sets_the_wait_in_a_header_or_in_the_body(server, provider, fault):
    server.script = [fault]
    waits = []
    with Client(server.endpoint(provider)) as client:
        reply = client.retries.run(lambda: client.attempt(PROMPT), waits.append)
    assert (reply.ending, waits) == ("complete", [7])


def test_a_rate_limit_that_lasts_a_minute_is_outlasted(server):
    server.otherwise, waits = "429 with no advice", []

    def sleep(seconds):
        waits.append(seconds)
        if sum(waits) >= 60:
            server.otherwise = "ok"

    with Client(server.endpoint()) as client:
        assert client.retries.run(lambda: client.attempt(PROMPT), sleep).ending == "complete"


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ("401", "PROVIDER_KEY"),
        ("400 for the key", "PROVIDER_KEY"),
        ("quota", "PROVIDER_QUOTA"),
        ("no credit", "PROVIDER_QUOTA"),
        ("openrouter no credits", "PROVIDER_QUOTA"),
        ("openrouter budget", "PROVIDER_QUOTA"),
        ("vllm max_tokens", "max_tokens=32000.*PROVIDER_MAX_TOKENS"),
        ("groq max_tokens", "max_tokens=32000.*PROVIDER_MAX_TOKENS"),
        ("openai max_tokens", "max_tokens=32000.*PROVIDER_MAX_TOKENS"),
        ("404", "PROVIDER_NOT_FOUND"),
        ("redirect", "PROVIDER_NOT_FOUND"),
    ],
)
def test_a_lasting_fault_is_raised_at_once_without_secrets(server, provider, fault, code):
    server.otherwise = fault
    with pytest.raises(CallError, match=code) as raised:
        ask(server.endpoint(provider))
    shown = "".join(traceback.format_exception(raised.value))
    assert len(server.requests) == 1
    assert KEY not in shown
    assert "127.0.0.1" not in shown


@pytest.mark.parametrize("fault", ["500", "echo", "html"])
def test_an_echoed_secret_is_hidden(server, provider, fault):
    server.otherwise = fault
    shown = repr(ask(server.endpoint(provider)))
    assert "[hidden]" in shown
    assert KEY not in shown
    assert "127.0.0.1" not in shown


@pytest.fixture
def company_server(tmp_path, monkeypatch):
    """Its certificate comes from a private issuer, whose own is in `issuer.pem`."""
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    issuer, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    issuer.issue_cert("127.0.0.1").configure_cert(context)
    issuer.cert_pem.write_to_path(tmp_path / "issuer.pem")
    server = ModelServer()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.base_url = server.base_url.replace("http:", "https:")
    with server:
        yield server


def test_an_untrusted_certificate_stops_the_run_until_it_is_named(
    company_server, tmp_path, monkeypatch
):
    with pytest.raises(CallError, match=r"SSL_CERT_FILE.*PROVIDER_CERTIFICATE"):
        ask(company_server.endpoint())
    assert company_server.requests == []
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "issuer.pem"))
    assert ask(company_server.endpoint()).ending == "complete"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the store is not a file")
def test_an_issuer_in_the_system_s_store_is_trusted(company_server, tmp_path, monkeypatch):
    store = ssl.get_default_verify_paths()._replace(openssl_cafile=str(tmp_path / "issuer.pem"))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: store)
    assert ask(company_server.endpoint()).ending == "complete"


@pytest.mark.parametrize("fault", ["no schema", "no temperature"])
def test_an_optional_field_that_is_turned_down_is_not_sent_again(server, provider, fault):
    server.script = [fault]
    with Client(server.endpoint(provider, "claude-3-or-any-other")) as client:
        endings = [complete(client).ending for _ in range(2)]
    first, *later = (set(request.body) for request in server.requests)
    assert endings == ["complete", "complete"]
    assert len(client.rejected_fields) == 1
    assert later == [first - client.rejected_fields] * 2


def test_a_server_that_wants_the_cap_s_new_name_still_gets_a_cap(server):
    server.script = ["old cap"]
    assert ask(server.endpoint(model="our-deployment"), max_tokens=99).ending == "complete"
    assert server.requests[1].body["max_completion_tokens"] == 99
    assert "max_tokens" not in server.requests[1].body


def test_a_local_model_is_never_reached_through_a_proxy(server, monkeypatch):
    with type(server)() as proxy:
        monkeypatch.setenv("http_proxy", proxy.base_url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        assert ask(server.endpoint()).ending == "complete"
    assert (len(server.requests), proxy.requests) == (1, [])
