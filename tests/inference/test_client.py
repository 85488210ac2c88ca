import json

import pytest

from tests.support import model_servers as servers
from tests.support.model_servers import Refusal, Said, anthropic_error, event_stream
from tieout.errors import BusyError, ConfigError, PermanentError, TieoutError
from tieout.inference import store
from tieout.inference.models import Ending, Prompt, UnusableReplyError
from tieout.inference.providers import deadline

L1, INTRO = "l1_document_summary", "l4_company_intro_content"
PROMPT = Prompt("Summarise.", "Sales rose 5% on demand for widgets.")
JSON_PROMPT = Prompt("Summarise.", "Sales rose.", {"type": "object", "properties": {}})


@pytest.fixture
def local():
    with servers.vllm() as server:
        yield server


@pytest.fixture
def outside():
    with servers.anthropic() as server:
        yield server


def endings(conn):
    return [row[0] for row in conn.execute("SELECT ending FROM model_calls ORDER BY started_at")]


def test_a_claude_model_in_any_case_goes_to_anthropic(inference_on, local, outside):
    reply = inference_on(local, outside, model="Claude-Haiku-5-5").complete(L1, PROMPT)

    assert (reply.provider, reply.reroute, local.requests) == ("anthropic", "", [])
    assert outside.chats[0]["model"] == "claude-haiku-5-5"


@pytest.mark.parametrize(
    ("model", "variable"), [("claude-haiku-5-5", "ANTHROPIC_API_KEY"), ("qwen3", "OPENAI_API_HOST")]
)
def test_a_model_that_nothing_serves_names_the_setting(inference_on, model, variable):
    with pytest.raises(ConfigError, match=f"{L1} uses {model}. Set {variable}"):
        inference_on(model=model).complete(L1, PROMPT)


def test_the_mock_needs_no_host_and_is_labelled(inference_on):
    reply = inference_on(model="mock").complete(L1, Prompt("S", "[1] Sales rose. Costs fell."))

    assert (reply.provider, reply.model, reply.text) == ("mock", "mock", "[mock] Sales rose.")


def test_a_call_is_recorded_whole(inference_on, local, conn):
    local.script("Sales grew.")

    reply = inference_on(local).complete(L1, PROMPT, cik=7)

    call = store.call(conn, reply.call_id)
    assert (call.stage, call.cik, call.ending) == (L1, 7, Ending.ANSWERED)
    assert (call.system_prompt, call.user_prompt) == (PROMPT.system, PROMPT.user)
    assert (call.provider, call.model, call.reply) == ("openai", "google/gemma-4-e4b", reply.text)
    assert (call.prompt_tokens, call.output_tokens, reply.text) == (11, 2, "Sales grew.")
    assert call.seconds > 0


def test_only_a_changed_prompt_or_configuration_makes_a_call(inference_on, local):
    warmer = "model_configs: {l1_document_summary: {temperature: 0.9}}"
    elsewhere = "model_configs: {answer: {temperature: 0.9}}"
    asked = [
        (None, PROMPT),
        (None, PROMPT),
        (elsewhere, PROMPT),
        (warmer, PROMPT),
        (None, Prompt("Shorten.", PROMPT.user)),
        (None, Prompt(PROMPT.system, "Sales fell.")),
    ]

    replies = [inference_on(local, stages=text).complete(L1, prompt) for text, prompt in asked]

    assert [reply.is_cached for reply in replies] == [False, True, True, False, False, False]
    assert len(local.chats) == 4


def test_usage_gives_the_local_share_and_tokens_by_stage(inference_on, local, outside, conn):
    assert store.usage(conn).local_share is None
    inference = inference_on(local, outside)
    for cik, stage, characters in [(1, L1, 400), (1, L1, 800), (2, INTRO, 40), (2, L1, 200_000)]:
        inference.complete(stage, Prompt("", "x" * characters), cik=cik)

    usage = store.usage(conn)

    assert [(r.stage, r.provider, r.calls, r.prompt_tokens) for r in usage.rows] == [
        (L1, "anthropic", 1, 50_000),
        (L1, "openai", 2, 300),
        (INTRO, "openai", 1, 10),
    ]
    assert (usage.local_share, usage.outside_tokens_today) == (0.75, 50_002)
    assert store.usage(conn, cik=1).local_share == 1


@pytest.mark.parametrize(
    "text",
    [
        "<think>Hmm.\nWell.</think>\n\nSales grew.",
        "The template opened this thought.</think>Sales grew.",
        "<|channel>thought\nHmm.<channel|>Sales grew.",
        "Sales\0 grew.",
    ],
)
def test_thinking_is_stripped(inference_on, local, text):
    local.script(text)

    assert inference_on(local).complete(L1, PROMPT).text == "Sales grew."


@pytest.mark.parametrize(
    "spent",
    [
        Said(None, is_cut_off=True, thinking="Hmm. " * 50),
        Said("", thinking="Hmm."),
        Said("<think>Hmm, so"),
        Said("Sales gr", is_cut_off=True),
    ],
)
@pytest.mark.parametrize("kind", [servers.ollama, servers.lm_studio])
def test_an_empty_or_cut_answer_is_tried_again_with_more_room(inference_on, conn, kind, spent):
    with kind() as local:
        local.script(spent, "Sales grew.")
        assert inference_on(local).complete(INTRO, PROMPT).text == "Sales grew."

    rooms = [chat.get("max_tokens") or chat["options"]["num_predict"] for chat in local.chats]
    assert rooms == [1024, 2048]
    assert endings(conn) == ["unusable", "answered"]


def test_more_room_can_take_a_call_over_the_threshold(inference_on, local, outside):
    local.script(Said("", is_cut_off=True))

    reply = inference_on(local, outside).complete(L1, Prompt("S", "x" * 110_000))

    assert (reply.provider, outside.chats[0]["max_tokens"]) == ("anthropic", 2 * 8192 + 4096)


def test_junk_is_asked_again_in_the_same_room_so_the_call_stays_whole_and_local(
    inference_on, local, outside
):
    local.script("<html>Sign in</html>", '{"sales": "up"}')
    prompt = Prompt("S", "x" * 110_000, schema={"type": "object"})

    reply = inference_on(local, outside).complete(L1, prompt)

    assert (reply.text, outside.chats) == ('{"sales": "up"}', [])


def test_a_cut_answer_from_anthropic_is_tried_again(inference_on, outside):
    outside.script(Said("Sales gr", is_cut_off=True), "Sales grew.")

    reply = inference_on(None, outside, model="claude-haiku-5-5").complete(L1, PROMPT)

    assert reply.text == "Sales grew."


def test_broken_json_is_never_served_again(inference_on, local):
    inference = inference_on(local)
    local.script('{"claims": [', "Sure! Here you go.", '```json\n{"a": "</think>"}\n```')

    with pytest.raises(UnusableReplyError, match="malformed"):
        inference.complete(L1, JSON_PROMPT)

    assert json.loads(inference.complete(L1, JSON_PROMPT).text) == {"a": "</think>"}
    assert local.chats[0]["response_format"]["json_schema"]["schema"] == JSON_PROMPT.schema


def test_a_reply_that_the_caller_cannot_read_is_tried_again(inference_on, local):
    local.script("many", "12")

    assert inference_on(local).complete(L1, PROMPT, accept=int).text == "12"


def test_a_host_that_is_down_is_waited_for_and_not_paid_around(inference_on, outside):
    with pytest.raises(BusyError, match=r"Cannot reach the model host http://127\.0\.0\.1"):
        inference_on(servers.address_of_a_stopped_server(), outside).complete(L1, PROMPT)
    assert outside.chats == []


@pytest.mark.parametrize(
    ("refusal", "kind"),
    [
        (servers.LLAMA_CPP_LOADING, BusyError),
        (servers.DROPPED, BusyError),
        (Refusal(429, {"error": "Too many requests"}), BusyError),
        (Refusal(404, {"error": "The model does not exist."}), ConfigError),
        (Refusal(500, {"error": "error loading model: unknown architecture"}), TieoutError),
        (Refusal(200, "<html>Sign in</html>"), TieoutError),
        (Refusal(200, {"choices": []}), TieoutError),
    ],
)
def test_a_hosts_refusal_tells_the_queue_what_to_do(inference_on, local, conn, refusal, kind):
    local.script(refusal)

    with pytest.raises(TieoutError) as raised:
        inference_on(local).complete(L1, PROMPT)

    assert type(raised.value) is kind
    assert endings(conn) == ["failed"]


OVERLOADED = anthropic_error(529, "overloaded_error", "Overloaded")


@pytest.mark.parametrize(
    ("refusal", "kind", "wait"),
    [
        (anthropic_error(429, "rate_limit_error", "Slow", {"retry-after": "40"}), BusyError, 40),
        (OVERLOADED, BusyError, None),
        (event_stream(OVERLOADED.body), BusyError, None),
        (event_stream(), BusyError, None),
        (anthropic_error(500, "api_error", "Internal error"), TieoutError, None),
        (anthropic_error(400, "invalid_request_error", "Bad field"), PermanentError, None),
        (anthropic_error(401, "authentication_error", "invalid x-api-key"), ConfigError, None),
        (anthropic_error(402, "billing_error", "No credit"), ConfigError, None),
        (servers.NO_CREDIT, ConfigError, None),
    ],
)
def test_anthropics_refusal_is_left_to_the_queue(inference_on, outside, conn, refusal, kind, wait):
    outside.script(refusal)

    with pytest.raises(TieoutError) as raised:
        inference_on(None, outside, model="claude-haiku-5-5").complete(L1, PROMPT)

    assert (type(raised.value), getattr(raised.value, "retry_after", None)) == (kind, wait)
    assert (len(outside.chats), store.outside_tokens_today(conn)) == (1, 0)


def test_a_key_that_a_server_echoes_is_not_stored(inference_on, local, conn, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "a-key-for-tests")
    local.script(Refusal(403, {"error": "The key a-key-for-tests is not allowed."}))

    with pytest.raises(ConfigError, match=r"The key \*\*\* is"):
        inference_on(local).complete(L1, PROMPT)
    assert "a-key" not in conn.execute("SELECT error FROM model_calls").fetchone()[0]


@pytest.mark.parametrize(("limit", "drop"), [("REPLY_SECONDS", b" "), ("SENDING_SECONDS", b"{")])
def test_a_host_that_trickles_has_a_deadline(inference_on, local, monkeypatch, limit, drop):
    monkeypatch.setattr(deadline, limit, 0.3)
    local.fault = servers.Trickle(drop)

    with pytest.raises(TieoutError, match="did not finish its reply in time"):
        inference_on(local).complete(L1, PROMPT)


def test_anthropic_cannot_ping_for_ever(inference_on, outside, monkeypatch):
    monkeypatch.setattr(deadline, "REPLY_SECONDS", 1)
    outside.fault = servers.Trickle(b"event: ping\ndata: {}\n\n", kind="text/event-stream")

    with pytest.raises(TieoutError, match="did not finish its reply in time"):
        inference_on(None, outside, model="claude-haiku-5-5").complete(L1, PROMPT)
