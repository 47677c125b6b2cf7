import os

import pytest

from answer_check_core import InputError
from answer_check_judge import Settings, build_client, build_default_client

URL = "http://127.0.0.1:8000"  # Never called: building a client sends nothing.


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("ANSWER_CHECK_", "MCP_VERIFY_", "ANTHROPIC_")):
            monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"url": URL, "model": "a", "preset": "gemma4-e4b"}, "not both"),
        ({"model": "a"}, "needs --judge-url"),
        ({"preset": "gemma4-e4b"}, "needs --judge-url"),
        ({"url": URL, "preset": "gemma"}, "one of qwen27-ar4"),
        ({"provider": "anthropic", "preset": "gemma4-e4b"}, "for the openai provider"),
        ({"provider": "anthropic"}, "ANTHROPIC_API_KEY is not set"),
        ({"provider": "sampling", "url": URL}, "takes no --judge-url"),
        ({"url": "localhost:8000"}, "http"),
        ({"url": "http://me:secret@localhost"}, "password"),
        ({"url": URL, "api_key_env": "sk-secret"}, "is not set"),
        ({"url": URL, "timeout": float("nan")}, "--judge-timeout"),
        ({"url": URL, "max_calls": 0}, "--judge-max-calls .* equal to 1"),
        ({"url": URL, "scope": "some"}, "'all' or 'unchecked'"),
        ({"url": URL, "model": " "}, "--judge-model"),
        ({"url": URL, "max_tokens": "secret"}, "--judge-max-tokens"),
        ({"url": URL, "measurement": "missing.json"}, "Cannot read"),
        ({"url": URL, "measurement": __file__}, "not JSON"),
    ],
)
def test_bad_settings_are_named_and_secrets_are_not(given, message):
    with pytest.raises(InputError, match=message) as error:
        build_client(Settings(**given))
    assert "secret" not in str(error.value)


def test_arguments_win_over_variables(monkeypatch):
    for name, value in {"URL": URL, "PRESET": "gemma4-e4b", "TIMEOUT": " 5 ", "SCOPE": ""}.items():
        monkeypatch.setenv(f"ANSWER_CHECK_JUDGE_{name}", value)
    assert Settings.from_environment(model="a") == Settings(url=URL, model="a", timeout=5)
    assert build_default_client().preset == "gemma4-e4b"


@pytest.mark.parametrize("variable", ["ANSWER_CHECK_JUDGE_MAX_CALLS", "MCP_VERIFY_MODE"])
def test_a_bad_variable_is_named(monkeypatch, variable):
    monkeypatch.setenv(variable, "lots")
    with pytest.raises(InputError, match=variable):
        build_default_client()


def test_a_key_alone_makes_no_client_and_no_repr_shows_it(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-secret\n")
    assert build_default_client() is None
    client = build_client(Settings(provider="anthropic", url=f"{URL}?token=secret"))
    assert "secret" not in repr(client) + repr(client.settings)


def test_settings_made_in_code_take_nothing_from_the_environment(monkeypatch):
    monkeypatch.setenv("ANSWER_CHECK_JUDGE_API_KEY_ENV", "OTHER_SERVERS_KEY")
    assert Settings(url=URL).api_key_env is None


def test_api_mode_takes_its_model_from_the_variable(monkeypatch):
    monkeypatch.setenv("MCP_VERIFY_MODE", "api")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-secret")
    monkeypatch.setenv("ANSWER_CHECK_JUDGE_MODEL", "claude-haiku-5-5")
    assert repr(build_default_client()) == "<anthropic client for 'claude-haiku-5-5'>"
