import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from tests.support import model_servers as servers
from tieout.errors import ConfigError
from tieout.inference import hosts
from tieout.inference.models import HostStatus, Prompt, TooLongError

GEMMA = "google/gemma-4-e4b"
INTRO = "l4_company_intro_content"
JSON_PROMPT = Prompt("Summarise.", "Sales rose.", {"type": "object", "properties": {}})


def probe(address, model=GEMMA, api_key=None):
    with closing(hosts.connect(address, api_key)) as host:
        return host.probe(model)


def loads(server):
    return [body["context_length"] for path, body in server.requests if path.endswith("/load")]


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

    assert loads(server) == [8_192, 32_768]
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


@pytest.mark.parametrize(
    ("kind", "asked", "serving", "named"),
    [
        (servers.lm_studio, GEMMA, None, GEMMA),
        (servers.lm_studio, "no-such-model", "qwen/qwen3-8b", "qwen/qwen3-8b"),
        (servers.llama_cpp, GEMMA, "/home/me/Llama-3.2-3B.Q4.gguf", "Llama-3.2-3B.Q4"),
    ],
)
def test_a_reply_names_the_model_that_answered(inference_on, kind, asked, serving, named):
    with kind() as server:
        server.serving = serving
        inference = inference_on(server, model=asked)
        first, cached = (inference.complete(INTRO, prompt_of(100)) for _ in range(2))

    assert (first.model, cached.model, cached.is_cached) == (named, named, True)


def test_json_that_is_filed_as_reasoning_is_the_answer(inference_on):
    with servers.lm_studio() as server:
        server.script(servers.Said("", thinking='{"claims": []}'))

        assert inference_on(server).complete(INTRO, JSON_PROMPT).text == '{"claims": []}'


def test_a_refused_window_is_asked_for_once_and_the_working_one_is_put_back(inference_on):
    with servers.lm_studio() as server:
        server.memory = 20_000
        inference = inference_on(server)
        inference.complete(INTRO, prompt_of(30_000))
        for characters in (90_000, 100_000):
            with pytest.raises(TooLongError) as raised:
                inference.complete(INTRO, prompt_of(characters))
        inference.complete(INTRO, prompt_of(raised.value.room - len("Summarise.")))

    assert loads(server) == [16_384, 65_536, 16_384]
    assert list(server.instances.values()) == [16_384]


def test_with_nothing_loaded_a_refused_window_is_halved_until_one_fits(inference_on):
    with servers.lm_studio() as server:
        server.memory = 5_000
        inference_on(server).complete("l1_document_summary", prompt_of(100))

    assert loads(server) == [16_384, 8_192, 4_096]


def test_a_model_that_fits_in_no_window_is_explained(inference_on):
    with servers.lm_studio() as server:
        server.memory = 0
        with pytest.raises(ConfigError, match="Free some memory"):
            inference_on(server).complete(INTRO, prompt_of(100))


def test_lm_studio_is_not_unloaded_under_a_running_call(inference_on):
    started, may_end = threading.Event(), threading.Event()

    def answer(_):
        started.set()
        may_end.wait(60)
        return "An answer."

    with servers.lm_studio() as server, ThreadPoolExecutor() as pool:
        server.answer = answer
        inference = inference_on(server)
        pool.submit(inference.complete, INTRO, prompt_of(100))
        started.wait(60)
        longer = pool.submit(inference.complete, INTRO, prompt_of(60_000))
        wait([longer], timeout=0.5)
        held = list(server.instances.values())
        may_end.set()
        longer.result()

    assert (held, list(server.instances.values())) == ([8_192], [32_768])


def test_ollama_is_asked_for_the_default_model_by_its_own_name(inference_on):
    with servers.ollama(models=["gemma4:e4b"]) as server:
        assert inference_on(server).complete(INTRO, prompt_of(100)).model == "gemma4:e4b"


@pytest.mark.parametrize(("version", "thinks"), [("0.24.0", True), ("0.31.2", False)])
def test_a_thinking_model_thinks_only_where_ollama_needs_that_for_json(
    inference_on, version, thinks
):
    with servers.ollama() as server:
        server.version, server.capabilities = version, ["completion", "thinking"]
        server.script("{}")

        assert inference_on(server).complete(INTRO, JSON_PROMPT).text == "{}"
    assert server.chats[0]["think"] is thinks


def test_a_host_with_no_port_is_found_on_any_usual_one():
    with servers.ollama() as server:
        stopped = int(servers.address_of_a_stopped_server().rpartition(":")[2])
        with closing(hosts.connect("127.0.0.1", ports=[stopped, server.port])) as host:
            status = host.probe(GEMMA)

    assert (status.url, status.server) == (server.url, "ollama")


def test_a_host_that_was_unwell_when_first_asked_is_known_once_it_is_well():
    with servers.ollama() as server, closing(hosts.connect(server.url)) as host:
        server.other = lambda *_: servers.Refusal(200, "<html>Upgrading</html>")
        assert host.probe(GEMMA).server == "openai"
        del server.other
        assert host.probe(GEMMA).server == "ollama"
