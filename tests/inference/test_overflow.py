from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.support import model_servers as servers
from tests.support.model_servers import LLAMA_CPP_FULL, LM_STUDIO_EXCEEDED, Refusal, Said
from tieout.errors import PermanentError
from tieout.inference import store
from tieout.inference.models import Prompt, TooLongError
from tieout.runtime.settings.inference import InferenceSettings, build

L1 = "l1_document_summary"
SHORT = Prompt("Summarise.", "Sales rose.")
# With L1's 8,192 tokens of answer, 118,902 characters cost exactly the threshold.
AT_THRESHOLD = Prompt("S", "x" * 118_901)
LONG = Prompt("S", "x" * 118_902)
LOCAL_KINDS = [servers.ollama, servers.lm_studio, servers.llama_cpp, servers.vllm]


@pytest.fixture
def outside():
    with servers.anthropic() as server:
        yield server


@pytest.fixture
def local():
    with servers.llama_cpp() as server:
        yield server


def test_the_threshold_decides_before_any_call(inference_on, local, outside):
    inference = inference_on(local, outside)

    kept, sent = inference.complete(L1, AT_THRESHOLD), inference.complete(L1, LONG)

    assert (kept.provider, kept.model, kept.reroute) == ("llama.cpp", "google/gemma-4-e4b", "")
    assert (sent.provider, sent.model) == ("anthropic", "claude-sonnet-5-6")
    assert sent.reroute == "Up to 55,001 tokens, above 55,000."
    assert (len(local.chats), len(outside.chats)) == (1, 1)


def test_the_overflow_model_gets_the_options_that_it_accepts(inference_on, local, outside):
    schema = {"type": "array", "maxItems": 3, "items": {"type": "string", "maxLength": 9}}
    outside.script(Said('["a"]', thinking="Let me see."))

    reply = inference_on(local, outside).complete(L1, Prompt("S", LONG.user, schema))

    (chat,) = outside.chats
    assert reply.text == '["a"]'
    assert (chat["max_tokens"], chat["stream"], chat["system"]) == (8192 + 4096, True, "S")
    assert chat["output_config"]["format"]["schema"] == {
        "type": "array",
        "items": {"type": "string"},
    }
    assert not {"temperature", "thinking"} & set(chat)


def test_a_rerouted_answer_is_found_again_with_no_call(inference_on, local, outside):
    first = inference_on(local, outside).complete(L1, LONG)

    again = inference_on(servers.address_of_a_stopped_server()).complete(L1, LONG)

    assert (again.call_id, again.model, again.is_cached) == (first.call_id, first.model, True)
    assert len(outside.chats) == 1


@pytest.mark.parametrize("kind", LOCAL_KINDS)
def test_a_small_window_lowers_the_threshold_and_the_answer(inference_on, outside, kind):
    with kind(window=8192) as local:
        inference = inference_on(local, outside)
        inference.complete(L1, Prompt("S", "x" * 15_000))
        sent = inference.complete(L1, Prompt("S", "x" * 16_000))

    (chat,) = local.chats
    assert chat.get("max_tokens", chat.get("options", {}).get("num_predict")) == 2048
    assert sent.reroute.endswith("above 8,192.")


@pytest.mark.parametrize("kind", LOCAL_KINDS)
def test_each_servers_own_refusal_is_rerouted(inference_on, outside, kind):
    with kind(window=8192) as local:
        reply = inference_on(local, outside, overflow_threshold=0).complete(L1, LONG)

    assert (len(local.chats), reply.provider) == (1, "anthropic")
    assert "answered 400" in reply.reroute


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal(400, {"error": "Trying to keep the first 9000 tokens when context the overflows."}),
        Refusal(200, {"error": "The number of tokens ... is greater than the context length"}),
        Refusal(400, {"error": "the prompt is longer than the context length"}),
        Refusal(400, {"message": "max_tokens=8192 cannot be greater than max_model_len=4096"}),
        Refusal(
            500, {"error": "input length (9 tokens) exceeds the model's maximum context length"}
        ),
    ],
)
def test_overflow_is_known_by_its_words_in_any_status(inference_on, local, outside, refusal):
    local.script(refusal)

    assert inference_on(local, outside).complete(L1, SHORT).provider == "anthropic"


def test_an_ollama_that_cuts_the_prompt_unseen_is_caught(inference_on, outside):
    with servers.ollama(window=8192) as local:
        local.honours_truncate = False
        reply = inference_on(local, outside, overflow_threshold=0).complete(L1, LONG)

    assert "read only 4,096 tokens" in reply.reroute


@pytest.mark.parametrize("refusal", [LM_STUDIO_EXCEEDED, LLAMA_CPP_FULL])
def test_a_host_that_may_be_full_is_asked_once_more(inference_on, local, outside, refusal):
    inference = inference_on(local, outside)
    local.script(refusal, "Room now.", refusal, refusal)

    assert inference.complete(L1, SHORT).text == "Room now."
    assert outside.chats == []
    assert "Context size has been exceeded" in inference.complete(L1, Prompt("S", "U")).reroute
    assert len(local.chats) == 4


def test_a_host_is_not_asked_twice_for_what_cannot_fit(inference_on, outside):
    with servers.lm_studio(window=8192) as local:
        local.script(LM_STUDIO_EXCEEDED)
        inference_on(local, outside, overflow_threshold=0).complete(L1, LONG)

    assert (len(local.chats), len(outside.chats)) == (1, 1)


def test_another_400_fails_fast(inference_on, local, outside):
    local.script(Refusal(400, {"error": "'response_format.type' must be 'json_schema'"}))

    with pytest.raises(PermanentError, match="must be 'json_schema'"):
        inference_on(local, outside).complete(L1, SHORT)
    assert (len(local.chats), outside.chats) == (1, [])


def test_with_no_key_the_caller_is_told_how_much_fits(inference_on, local):
    inference = inference_on(local)

    with pytest.raises(TooLongError) as raised:
        inference.complete(L1, Prompt("S", "x" * 300_000))

    assert local.chats == []
    assert 118_000 < raised.value.room <= AT_THRESHOLD.characters


def test_a_window_that_only_a_refusal_tells_is_used(inference_on):
    with servers.lm_studio(window=4096) as local:
        local.has_native_api = False
        with pytest.raises(TooLongError) as raised:
            inference_on(local).complete(L1, Prompt("S", "x" * 100_000))

    assert 7_000 < raised.value.room < 4096 * 3


def test_with_no_key_a_threshold_below_max_tokens_still_leaves_room(inference_on, local):
    inference_on(local, overflow_threshold=4000).complete(L1, SHORT)

    assert local.chats[0]["max_tokens"] == 1000


def test_what_is_too_long_for_anthropic_too_must_be_split(inference_on, local):
    with servers.anthropic(window=1000) as outside, pytest.raises(TooLongError) as raised:
        inference_on(local, outside).complete(L1, LONG)

    assert raised.value.room == LONG.characters // 2


def test_a_budget_of_zero_keeps_everything_local(inference_on, local, outside):
    inference = inference_on(local, outside, stages="overflow: {daily_token_budget: 0}")

    with pytest.raises(TooLongError):
        inference.complete(L1, LONG)
    assert outside.chats == []


def test_the_budget_holds_across_workers_and_starts_again_each_day(
    inference_on, local, outside, conn
):
    inference = inference_on(local, outside, stages="overflow: {daily_token_budget: 80000}")

    def ask(number):
        with suppress(TooLongError):
            inference.complete(L1, Prompt(f"S{number}", LONG.user))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(ask, range(6)))
    assert len(outside.chats) == 1
    assert store.outside_tokens_today(conn) == 29_728

    conn.execute("UPDATE model_calls SET started_at = started_at - interval '1 day'")
    ask(7)
    assert len(outside.chats) == 2


@pytest.mark.parametrize("stage", [L1, "answer", "advisory_note"])
def test_a_key_that_is_set_for_another_tool_sends_nothing_out(
    inference_on, db, local, outside, monkeypatch, stage
):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "a-key-for-tests")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", outside.url)
    host, prompt = inference_on(local).host, Prompt("S", "x" * 300_000)

    with pytest.raises(TooLongError):
        build(db, InferenceSettings(), host).complete(stage, prompt)
    assert outside.requests == []

    monkeypatch.setenv("TIEOUT_OVERFLOW", "Anthropic")
    assert build(db, InferenceSettings(), host).complete(stage, prompt).provider == "anthropic"


def test_naming_a_claude_model_is_consent_for_that_stage_alone(inference_on, local, outside):
    stages = "model_configs: {l3_company_main_content: {model: claude-haiku-5-5}}"
    inference = inference_on(local, outside, stages=stages, overflow="off")

    assert inference.complete("l3_company_main_content", SHORT).provider == "anthropic"
    assert inference.complete("answer", SHORT).provider == "llama.cpp"


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (servers.NO_CREDIT, "Check the account's credit"),
        (servers.anthropic_error(401, "authentication_error", "Revoked"), "Check its API key"),
        (servers.anthropic_error(529, "overloaded_error", "Overloaded"), "Overloaded"),
        (servers.DROPPED, "Cannot reach Anthropic"),
    ],
)
def test_an_overflow_that_fails_stays_local_and_says_why(
    inference_on, local, outside, failure, cause
):
    inference, outside.fault = inference_on(local, outside), failure

    with pytest.raises(TooLongError) as raised:
        inference.complete(L1, LONG)
    fitted = inference_on(local, outside, overflow_threshold=4000).complete(L1, SHORT)

    assert cause in raised.value.notice
    assert (fitted.provider, cause in fitted.notice) == ("llama.cpp", True)
