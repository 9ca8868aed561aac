"""Against llama-cpp-python's own OpenAI-compatible server, on loopback."""

import socket
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from django.core.exceptions import ImproperlyConfigured

from mhmonitor.environment import private_address
from ml.errors import ModelUnavailableError
from ml.runtime.language_model import LanguageModelChoice, Message, Prompt, PromptTooLongError
from ml.runtime.local_model import gguf_file
from ml.runtime.served_model import ServedModel
from ml.summarise.grounded import summarise
from tests.ml.summarise.posts import analysed

QUESTION = Prompt([Message("user", "What is the capital of France?")], 20)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def served(models):
    port, file = free_port(), gguf_file(models.language_model_choice.name)
    options = f"--host 127.0.0.1 --port {port} --api_key sesame --interrupt_requests false"
    server = subprocess.Popen(
        [sys.executable, "-m", "llama_cpp.server", "--model", file, *options.split()],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        while True:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            assert server.poll() is None
            time.sleep(0.1)
        yield LanguageModelChoice(
            "smol", 2048, server=f"http://127.0.0.1:{port}/v1", server_key="sesame"
        )
    finally:
        server.terminate()
        server.wait()


def test_the_server_answers_and_no_proxy_is_used(served, monkeypatch):
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    whole, cut = ServedModel(served).replies([QUESTION, replace(QUESTION, max_tokens=2)])
    assert "Paris" in whole.text
    assert (whole.complete, cut.complete) == (True, False)


def test_a_summary_is_written_through_it(served, models):
    posts = analysed(models, "I can't sleep at all, I lie awake every night until dawn.")
    summary = summarise(posts, [], replace(models, language_model_choice=served))
    assert all(draft["answer"] for draft in summary.drafts.values())
    assert any(summary.sections.values())


@pytest.mark.parametrize(
    ("change", "message"),
    [({"server_key": "wrong"}, "answered 401"), ({"server": "unused"}, "could not be reached")],
)
def test_a_failure_is_explained_without_the_prompt(served, change, message):
    if "server" in change:
        change = {"server": f"http://127.0.0.1:{free_port()}/v1"}
    with pytest.raises(ModelUnavailableError, match=message) as failure:
        ServedModel(replace(served, **change)).reply(QUESTION)
    assert "France" not in str(failure.value)


def test_a_long_prompt_is_refused_before_it_is_sent(served):
    with pytest.raises(PromptTooLongError):
        ServedModel(served).reply(Prompt([Message("user", "word " * 2030)], 40))


@pytest.mark.parametrize("address", ["http://gpu.clinic.example/v1", "gpu:8080", "https:///v1"])
def test_posts_are_never_sent_over_a_network_in_clear(monkeypatch, address):
    monkeypatch.setenv("SERVER", address)
    with pytest.raises(ImproperlyConfigured, match="https://host"):
        private_address("SERVER")
