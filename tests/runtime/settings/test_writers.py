from functools import partial

import pytest

from tests.support import model_servers as servers
from tieout.errors import BusyError, ConfigError
from tieout.research.writers.model import ModelWriter
from tieout.research.writers.quoting.writer import QuotingWriter
from tieout.runtime.settings.general import Settings
from tieout.runtime.settings.writers import writers

ALL_MOCK = """model_configs:
  l1_document_summary: {model: mock}
  l2_topic_diff_summary: {model: mock}
  l3_company_main_content: {model: mock}
  l4_company_intro_content: {model: mock}"""


@pytest.fixture
def opened(db, tmp_path, monkeypatch):
    def open_with(stages=None, **variables):
        if stages:
            variables["TIEOUT_MODEL_CONFIGS"] = tmp_path / "stages.yaml"
            variables["TIEOUT_MODEL_CONFIGS"].write_text(stages)
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        return writers(Settings(home=tmp_path / "home", cache=tmp_path / "cache"), db)

    return open_with


def test_with_no_model_the_quoting_writer_writes_and_nothing_is_installed(opened, tmp_path):
    with opened() as choose:
        choose.prepare(None)
        assert isinstance(choose(None), QuotingWriter)
        assert isinstance(choose("qwen2.5:3b"), ModelWriter)
    assert not (tmp_path / "cache").exists()


def test_a_host_turns_the_model_writer_on_before_it_is_reached(opened):
    with servers.vllm() as server, opened(OPENAI_API_HOST=server.url) as choose:
        assert isinstance(choose(None), ModelWriter)
        assert isinstance(choose("quoting"), QuotingWriter)
        assert choose("qwen3").recipe != choose(None).recipe
        assert server.requests == []


def test_only_the_embedded_model_has_its_input_capped_unasked(opened):
    def caps(choose, model):
        stages = choose.inference(model).stages
        names = ("l1_document_summary", "l2_filing_synthesis")
        return [stages[name].max_input_tokens for name in names]

    with opened("model_configs: {l1_document_summary: {max_input_tokens: 5000}}") as choose:
        assert caps(choose, "qwen3") == [5000, 600]
        assert caps(choose, "claude-haiku-5-5") == [5000, None]
    with opened(OPENAI_API_HOST="127.0.0.1:9") as choose:
        assert caps(choose, "qwen3") == [5000, None]


def test_stages_that_need_no_host_turn_it_on_too(opened):
    with opened(ALL_MOCK) as choose:
        assert isinstance(choose(None), ModelWriter)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"stages": "model_configs: {answer: {max_tokens: -1}}"}, "answer.max_tokens"),
        ({"OPENAI_API_HOST": "localhost:port"}, "OPENAI_API_HOST is wrong"),
        ({"OPENAI_OVERFLOW_THRESHOLD_TOKENS": "55k"}, "OPENAI_OVERFLOW_THRESHOLD_TOKENS"),
        ({"OPENAI_API_KEY": "“a-key-for-tests”"}, "OPENAI_API_KEY.*copy it again"),
        ({"TIEOUT_OVERFLOW": "yes"}, "TIEOUT_OVERFLOW.*'off' or 'anthropic'"),
        ({"TIEOUT_MODEL_PORTS": "gpu-1:1234"}, "TIEOUT_MODEL_PORTS.*it takes ports"),
        ({"TIEOUT_PROMPTS": "no-such-folder"}, "not a folder"),
    ],
)
def test_a_mistake_is_reported_at_start(opened, given, message):
    with pytest.raises(ConfigError, match=message), opened(**given):
        pass


def test_preparing_names_a_missing_model_or_key_or_a_host_that_is_down(opened):
    with servers.ollama(models=["qwen3"]) as server, opened(OPENAI_API_HOST=server.url) as choose:
        choose.prepare("qwen3")
        with pytest.raises(ConfigError, match="ollama pull gemma4:e4b"):
            choose.prepare(None)
        with pytest.raises(ConfigError, match="Set ANTHROPIC_API_KEY"):
            choose.prepare("claude-haiku-5-5")
    with opened(OPENAI_API_HOST=server.url) as choose, pytest.raises(BusyError, match="reach"):
        choose.prepare(None)


def test_a_named_model_runs_uncapped_on_the_server_here_that_has_it(opened, tmp_path):
    with (
        servers.ollama(models=["qwen3"]) as ollama,
        servers.lm_studio(models=["acme/small"]) as studio,
        opened(TIEOUT_MODEL_PORTS=f"{ollama.port},{studio.port}") as choose,
    ):
        for model, server in {"qwen3": ollama, "acme/small": studio}.items():
            choose.prepare(model)
            inference = choose.inference(model)
            assert inference.host.probe(model).url == server.url
            assert inference.stages["l1_document_summary"].max_input_tokens is None
        assert isinstance(choose(None), QuotingWriter)
    assert not (tmp_path / "cache").exists()


def test_a_running_ollama_pulls_a_model_and_no_second_one_is_installed(opened, tmp_path):
    with servers.ollama(models=[]) as server, opened(TIEOUT_MODEL_PORTS=server.port) as choose:
        choose.prepare("qwen3")

    assert server.models == ["qwen3"]
    assert not (tmp_path / "cache").exists()


def test_a_server_that_was_found_is_waited_for_while_it_is_stopped(opened):
    with servers.ollama() as server, opened(TIEOUT_MODEL_PORTS=server.port) as choose:
        recipe = choose("qwen3").recipe

    with opened() as choose:
        assert choose("qwen3").recipe == recipe
        with pytest.raises(BusyError, match="Start its server"):
            choose.prepare("qwen3")


@pytest.mark.parametrize("kind", [servers.vllm, partial(servers.ollama, api_key="for-openai")])
def test_what_else_listens_on_a_usual_port_is_sent_no_prompt_or_key(opened, kind):
    given = {"OPENAI_API_KEY": "for-openai"}
    with kind() as server, opened(TIEOUT_MODEL_PORTS=server.port, **given) as choose:
        assert choose.inference("qwen3").host.probe("qwen3").url == "embedded"
