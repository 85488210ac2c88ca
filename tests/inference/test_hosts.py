from contextlib import closing

import pytest

from tests.support import model_servers as servers
from tieout.errors import ConfigError
from tieout.inference import hosts
from tieout.inference.models import HostStatus, Prompt

GEMMA = "google/gemma-4-e4b"
INTRO = "l4_company_intro_content"


def probe(address, model=GEMMA, api_key=None):
    with closing(hosts.connect(address, api_key)) as host:
        return host.probe(model)


def prompt_of(characters):
    return Prompt("Summarise.", "x" * characters)


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("gpu-1", "http://gpu-1:1234"),
        (" gpu-1:8000 ", "http://gpu-1:8000"),
        ("[::1]", "http://[::1]:1234"),
        ("http://gpu-1:8000/v1/", "http://gpu-1:8000"),
        ("https://gpu-1/team/v1", "https://gpu-1/team"),
        ("http://me:secret@gpu-1:8000", "http://me:***@gpu-1:8000"),
    ],
)
def test_addresses_as_people_write_them(address, url):
    with closing(hosts.endpoint(address)) as endpoint:
        assert endpoint.url == url


@pytest.mark.parametrize("address", ["ftp://gpu-1", "gpu-1:port", "http://", "two hosts"])
def test_a_bad_address_is_explained(address):
    with pytest.raises(ConfigError, match="Give host, host:port or a URL"):
        hosts.connect(address)


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (servers.ollama, "ollama"),
        (servers.lm_studio, "lm-studio"),
        (servers.llama_cpp, "llama.cpp"),
        (servers.vllm, "openai"),
    ],
)
def test_a_probe_finds_the_server_and_its_window(kind, name):
    with kind(window=20_000) as server:
        assert probe(server.url) == HostStatus(server.url, name, "", True, 20_000)
        assert server.chats == []


@pytest.mark.parametrize("kind", [servers.ollama, servers.lm_studio, servers.vllm])
def test_a_probe_tells_a_missing_model_from_a_host_that_is_down(kind):
    with kind(models=["another"]) as server:
        status = probe(server.url)
    assert (status.is_up, status.has_model) == (True, False)
    assert "Cannot reach the model host" in probe(server.url).problem


def test_the_key_is_sent_and_a_wrong_one_is_named():
    with servers.vllm(api_key="right") as server:
        assert probe(server.url, api_key="right").is_up
        assert "Check its API key" in probe(server.url, api_key="wrong").problem


def test_ollama_is_told_the_window_and_not_to_cut(inference_on):
    with servers.ollama() as server:
        inference_on(server).complete(INTRO, Prompt("Be brief.", "x" * 30_000))

    (chat,) = server.chats
    assert chat["options"] == {"num_ctx": 16_384, "num_predict": 1024, "temperature": 0.7}
    assert (chat["truncate"], chat["shift"], chat["think"]) == (False, False, False)


def test_ollama_keeps_a_larger_window_that_is_loaded(inference_on):
    with servers.ollama() as server:
        inference = inference_on(server)
        for characters in (100, 60_000, 200):
            inference.complete(INTRO, prompt_of(characters))

    assert [chat["options"]["num_ctx"] for chat in server.chats] == [8_192, 32_768, 32_768]


def test_lm_studio_holds_one_instance_that_is_large_enough(inference_on):
    with servers.lm_studio() as server:
        inference = inference_on(server)
        for characters in (100, 60_000, 200):
            inference.complete(INTRO, prompt_of(characters))

    loads = [body["context_length"] for path, body in server.requests if path.endswith("/load")]
    assert loads == [8_192, 32_768]
    assert server.instances == {server.chats[-1]["model"]: 32_768}


@pytest.mark.parametrize(
    ("kind", "held"), [(servers.ollama, "loaded"), (servers.lm_studio, "instances")]
)
def test_a_model_can_be_unloaded(inference_on, kind, held):
    with kind() as server:
        inference = inference_on(server)
        inference.complete(INTRO, prompt_of(100))
        assert len(getattr(server, held)) == 1

        inference.host.unload(GEMMA)

    assert getattr(server, held) == {}
