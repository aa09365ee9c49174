import pytest

from roommap.errors import CallError
from roommap.llm import openai
from roommap.llm.endpoint import SETTINGS, Endpoint, endpoint_from_environment
from roommap.llm.exchange import Prompt, Sampling

KEY = "sk-abcdef0123456789"
DOTENV = f"PROVIDER=Anthropic\nBASE_URL=https://llm.example/v1/\nMODEL=stored\nAPI_KEY={KEY}\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_environment_wins_over_a_dotenv_in_a_folder_above(folder, monkeypatch):
    (folder / ".env").write_text("\ufeff" + DOTENV, "utf-8")
    (folder / "notebooks").mkdir()
    monkeypatch.chdir(folder / "notebooks")
    monkeypatch.setenv("MODEL", "set")
    assert endpoint_from_environment() == Endpoint(
        "anthropic", "set", "https://llm.example/v1", KEY
    )


def test_a_stored_key_is_not_sent_to_another_address(folder, monkeypatch):
    (folder / ".env").write_text(DOTENV, "utf-8")
    monkeypatch.setenv("BASE_URL", "https://other.example/v1")
    assert endpoint_from_environment().api_key == ""


def test_every_missing_setting_is_named(folder):
    with pytest.raises(CallError, match=r"PROVIDER, BASE_URL, MODEL .*PROVIDER_UNSET"):
        endpoint_from_environment()


@pytest.mark.parametrize(
    ("provider", "url", "key"),
    [
        (KEY, "https://llm.example/v1", ""),
        ("anthropic", KEY, ""),
        ("anthropic", f"https://me:{KEY}@llm.example/v1", ""),
        ("anthropic", f"https://llm.example/v1?key={KEY}", ""),
        ("anthropic", "https://llm.example/v1", f"{KEY}\nx"),
        ("anthropic", "https://llm.example/v1", f"{KEY}\u201d"),
    ],
)
def test_a_bad_setting_is_named_but_not_repeated(provider, url, key):
    with pytest.raises(CallError, match="PROVIDER_SETTING") as raised:
        Endpoint(provider, "model", url, key)
    assert KEY not in str(raised.value)


def test_secrets_are_hidden_in_the_repr_and_in_any_echo():
    endpoint = Endpoint("anthropic", "model", "https://llm.example:8443/v1", KEY)
    assert repr(endpoint) == "Endpoint(provider='anthropic', model='model')"
    echo = f"{KEY} sk-abc*********6789 https://llm.example:8443/v1 llm.example:8443 llm.example"
    assert endpoint.scrub(echo).split() == ["[hidden]"] * 5


def test_a_placeholder_key_does_not_garble_replies():
    endpoint = Endpoint("openai-compatible", "model", "http://localhost:8000/v1", "none")
    assert endpoint.scrub('{"break_class": "none"}') == '{"break_class": "none"}'


def test_openai_itself_gets_the_new_cap_and_one_cache_key_for_a_prefix():
    """Only the body is built: nothing is sent."""
    endpoint = Endpoint("openai-compatible", "gpt-4.1", "https://api.openai.com/v1")
    first, second = (
        openai.request_body(endpoint, Prompt("same", text, {}), 9, Sampling(), set())
        for text in "ab"
    )
    assert first["max_completion_tokens"] == 9
    assert first["prompt_cache_key"] == second["prompt_cache_key"]
