"""SmolLM2 on the embedded Ollama. The first run downloads both."""

import json
from contextlib import closing

import pytest

from tests.support import model_servers as servers
from tieout.inference import hosts
from tieout.inference.models import Prompt, TooLongError
from tieout.runtime.embedded.ollama import EmbeddedOllama
from tieout.runtime.settings.general import Settings
from tieout.runtime.settings.inference import InferenceSettings, build

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STAGE = "l1_document_summary"
# A token for each digit: far more than the estimate allows for, so only Ollama can refuse it.
DENSE = Prompt("Summarise.", "1234567890" * 1200)


@pytest.fixture(scope="module")
def host():
    with closing(EmbeddedOllama(Settings())) as embedded:
        yield embedded


def test_a_real_model_answers_under_a_schema(db, host):
    city = {"type": "string", "enum": ["Paris", "Rome"]}
    schema = {"type": "object", "properties": {"city": city}, "required": ["city"]}
    prompt = Prompt("Answer in JSON.", "What is the capital of France?", schema)

    reply = build(db, InferenceSettings(), host, MODEL).complete(STAGE, prompt)

    assert json.loads(reply.text)["city"] in city["enum"]
    assert (reply.provider, reply.model) == ("ollama", MODEL)
    assert host.probe(MODEL).window == 8192


def test_a_prompt_that_is_too_long_is_refused_and_never_cut(db, host):
    with pytest.raises(TooLongError, match="exceeds the context length"):
        build(db, InferenceSettings(), host, MODEL).complete(STAGE, DENSE)

    with servers.anthropic() as outside:
        with_key = InferenceSettings(
            overflow="anthropic", anthropic_key="a-key-for-tests", anthropic_url=outside.url
        )
        reply = build(db, with_key, host, MODEL).complete(STAGE, DENSE)
    assert "exceeds the context length" in reply.reroute
    assert outside.chats[0]["messages"][0]["content"] == DENSE.user


def test_the_server_stops_with_its_host_and_the_model_stays_fetched(host):
    host.server_for(MODEL)
    address = host.probe(MODEL).url

    host.close()

    with closing(hosts.connect(address)) as stopped:
        assert not stopped.probe(MODEL).is_up
    assert host.probe(MODEL).has_model
    assert not host.probe("qwen9").has_model
