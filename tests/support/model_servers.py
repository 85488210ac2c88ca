"""Loopback servers that answer as Ollama, LM Studio, llama.cpp, vLLM and Anthropic do.

    with ollama(window=8192) as server:
        server.answer = lambda user_text: "Sales rose."
        server.script(Refusal(503, {"error": "server busy"}), Said("", is_cut_off=True))
        ...  # point the code at server.url, then look at server.chats

Scripted steps are used first, one for each chat. While `server.fault` is set to a step, such as
`JUNK`, `DROPPED` or `Trickle()`, every chat gets that.

A judge's call is kept apart: `server.judge` answers it, and it goes to `server.judged`.

Every server counts four characters to a token and treats a prompt that overruns its window as the
real one does.
"""

import json
import re
import socket
import threading
from dataclasses import dataclass
from http.server import ThreadingHTTPServer

from tests.support.model_wire import DROPPED, ModelHandler, Refusal, Trickle
from tieout.research.writers.model.judge import CONTROLS


@dataclass(frozen=True)
class Said:
    text: str | None
    is_cut_off: bool = False
    thinking: str = ""


JUNK = Said("the the the ]]} <unk> of of")
"""What a model with a broken template or quantisation says, with status 200."""
LM_STUDIO_EXCEEDED = Refusal(400, {"error": "Context size has been exceeded."})
LLAMA_CPP_FULL = Refusal(
    500,
    {"error": {"code": 500, "message": "Context size has been exceeded.", "type": "server_error"}},
)
LLAMA_CPP_LOADING = Refusal(
    503, {"error": {"code": 503, "message": "Loading model", "type": "unavailable_error"}}
)


def anthropic_error(status, kind, message, headers=None):
    body = {"type": "error", "error": {"type": kind, "message": message}, "request_id": "req_1"}
    return Refusal(status, body, headers or {})


NO_CREDIT = anthropic_error(
    400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."
)


def passages_in(user_text):
    """The numbered passages of a model writer's prompt, by number."""
    return {int(n): text for n, text in re.findall(r"^\[(\d+)\] (.*)$", user_text, re.MULTILINE)}


def claims(*made):
    """The reply of a model that makes these claims, each a text and the numbers that it cites."""
    return json.dumps({"claims": [{"passages": cited, "text": text} for text, *cited in made]})


def copying(user_text):
    """The reply of a model that makes a claim of each passage."""
    return claims(*((text, number) for number, text in passages_in(user_text).items()))


def ruling(verdict, on=lambda claim: True, control="contradicted"):
    """A judge that gives this verdict on the claims that `on` picks, and approves the others."""

    def ruled(claim):
        for each in CONTROLS:
            if each.claim == claim:
                return "supported" if each.is_true else control
        return verdict if on(claim) else "supported"

    def judge(user_text):
        made = re.findall(r"^Claim (\d+)[^:]*: (.*)$", user_text, re.MULTILINE)
        verdicts = [{"claim": int(number), "verdict": ruled(text)} for number, text in made]
        return json.dumps({"verdicts": verdicts})

    return judge


def address_of_a_stopped_server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"http://127.0.0.1:{listener.getsockname()[1]}"


class ModelServer:
    chat_path = "/v1/chat/completions"
    not_found = Refusal(404, {"detail": "Not Found"})

    def __init__(self, window=131_072, models=None, api_key=None):
        """With `models`, it has only those; without, it has whatever is asked for."""
        self.window = window
        self.models = models
        self.api_key = api_key
        self.answer = lambda user_text: "An answer."
        self.judge = ruling("supported")
        self.fault = None
        self.serving = None
        """The model that answers whatever name is asked for."""
        self.chats = []
        self.judged = []
        self.requests = []
        self._script = []

    def script(self, *steps):
        self._script.extend(steps)

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), ModelHandler)
        self._http.model_server = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self.port = self._http.server_port
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def has(self, model):
        return self.models is None or model in self.models

    def respond(self, path, body, headers):
        self.requests.append((path, body))
        if self.api_key and self.api_key not in headers.get("Authorization", ""):
            return Refusal(401, {"error": "Unauthorized"})
        if path != self.chat_path:
            return self.other(path, body) or self.not_found
        asked = body["messages"][-1]["content"]
        is_judging = "\n<claims>\n" in asked
        (self.judged if is_judging else self.chats).append(body)
        text = body.get("system", "") + "".join(m["content"] for m in body["messages"])
        tokens = len(text) // 4
        if self._script and not is_judging:
            step = self._script.pop(0)
        elif fault := self.fault:
            step = fault
        else:
            step = self.refusal(body, tokens) or (self.judge if is_judging else self.answer)(asked)
        if step is DROPPED or isinstance(step, Refusal | Trickle):
            return step
        return self.reply(body, step if isinstance(step, Said) else Said(step), tokens)

    def other(self, path, body):
        return None

    def refusal(self, body, tokens):
        return None

    def reply(self, body, said, tokens):
        message = {"role": "assistant", "content": said.text, "reasoning_content": said.thinking}
        finish = "length" if said.is_cut_off else "stop"
        return {
            "object": "chat.completion",
            "model": self.serving or body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {"prompt_tokens": tokens, "completion_tokens": _written(said)},
        }


class Vllm(ModelServer):
    def other(self, path, body):
        if path == "/v1/models":
            names = self.models or ["google/gemma-4-e4b"]
            return {"data": [{"id": name, "max_model_len": self.window} for name in names]}
        return None

    def refusal(self, body, tokens):
        if tokens + body["max_tokens"] <= self.window:
            return None
        message = (
            f"This model's maximum context length is {self.window} tokens. However, you requested "
            f"{tokens + body['max_tokens']} tokens. Please reduce the length of the messages."
        )
        return Refusal(400, {"error": {"message": message, "type": "BadRequestError", "code": 400}})


class LlamaCpp(ModelServer):
    not_found = Refusal(404, {"error": {"code": 404, "message": "File Not Found"}})

    def other(self, path, body):
        return {"default_generation_settings": {"n_ctx": self.window}} if path == "/props" else None

    def refusal(self, body, tokens):
        if tokens < self.window:
            return None
        message = (
            f"request ({tokens} tokens) exceeds the available context size ({self.window} tokens)"
        )
        error = {"code": 400, "message": message, "type": "exceed_context_size_error"}
        return Refusal(400, {"error": error | {"n_prompt_tokens": tokens, "n_ctx": self.window}})


class LmStudio(ModelServer):
    not_found = Refusal(200, {"error": "Unexpected endpoint or method. Returning 200 anyway"})
    has_native_api = True
    """Version 0.3 has none: it cannot be told a window, and does not tell its own."""
    memory = 10**9
    """The largest window that it will load."""

    def __init__(self, **options):
        super().__init__(**options)
        self.instances = {}

    def other(self, path, body):
        if not self.has_native_api:
            return None
        if path == "/api/v1/models/load":
            if body["context_length"] > self.memory:
                message = "Model loading was stopped due to insufficient system resources."
                return Refusal(500, {"error": {"type": "model_load_failed", "message": message}})
            instance = f"{body['model']}:{len(self.requests)}"
            self.instances[instance] = body["context_length"]
            return {"type": "llm", "instance_id": instance, "status": "loaded"}
        if path == "/api/v1/models/unload":
            del self.instances[body["instance_id"]]
            return body
        loaded = [{"id": i, "config": {"context_length": n}} for i, n in self.instances.items()]
        described = {"type": "llm", "max_context_length": self.window, "loaded_instances": loaded}
        listing = [described | {"key": name} for name in self.models or ["google/gemma-4-e4b"]]
        return {"models": listing} if path == "/api/v1/models" else None

    def refusal(self, body, tokens):
        window = self.instances.get(body["model"], self.window)
        message = (
            "The number of tokens to keep from the initial prompt is greater than the context "
            f"length (n_keep: {tokens}>= n_ctx: {window})."
        )
        return Refusal(400, {"error": message}) if tokens >= window else None


class Ollama(ModelServer):
    chat_path = "/api/chat"
    not_found = Refusal(404, "404 page not found")
    honours_truncate = True
    """Older versions ignore the field, and cut the prompt to half of the window."""
    version = "0.24.0"
    capabilities = ("completion",)

    def __init__(self, **options):
        super().__init__(**options)
        self.loaded = {}

    def other(self, path, body):
        if path == "/api/pull":
            self.models.append(body["model"])
            return {"status": "success"}
        if body and not self.has(body["model"]):
            return self._unknown(body)
        if path == "/api/generate" and body.get("keep_alive") == 0:
            self.loaded.pop(body["model"], None)
            return {"model": body["model"], "done": True, "done_reason": "unload"}
        trained = {"general.architecture": "llama", "llama.context_length": self.window}
        running = [
            {"name": name if ":" in name else f"{name}:latest", "context_length": window}
            for name, window in self.loaded.items()
        ]
        replies = {
            "/api/version": {"version": self.version},
            "/api/show": {"model_info": trained, "capabilities": self.capabilities},
            "/api/ps": {"models": running},
        }
        return replies.get(path)

    def refusal(self, body, tokens):
        if not self.has(body["model"]):
            return self._unknown(body)
        window = self.loaded[body["model"]] = self._context(body)
        if tokens > window and self.honours_truncate and body.get("truncate") is False:
            return Refusal(400, {"error": "the input length exceeds the context length"})
        return None

    def reply(self, body, said, tokens):
        window = self._context(body)
        is_flawed = "thinking" in self.capabilities and self.version.startswith("0.2")
        if is_flawed and "format" in body and body.get("think") is False:
            said = Said("Here is a summary, in prose.")
        return {
            "model": body["model"],
            "message": {"role": "assistant", "content": said.text or "", "thinking": said.thinking},
            "done": True,
            "done_reason": "length" if said.is_cut_off else "stop",
            "prompt_eval_count": tokens if tokens <= window else window // 2,
            "eval_count": _written(said),
        }

    def _context(self, body):
        return min(body.get("options", {}).get("num_ctx", 4096), self.window)

    def _unknown(self, body):
        return Refusal(404, {"error": f"model '{body['model']}' not found"})


class Anthropic(ModelServer):
    chat_path = "/v1/messages"

    def __init__(self, window=1_000_000, **options):
        super().__init__(window, **options)

    def refusal(self, body, tokens):
        bounded = re.search(
            r'"(max|min)(Items|Length|imum)"', json.dumps(body.get("output_config"))
        )
        faults = {
            "`temperature` is deprecated for this model.": "temperature" in body,
            "output_config.format.schema: a bound is not supported": bounded,
            f"prompt is too long: {tokens} tokens > {self.window} maximum": tokens > self.window,
        }
        message = next((message for message, holds in faults.items() if holds), None)
        return message and anthropic_error(400, "invalid_request_error", message)

    def reply(self, body, said, tokens):
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": body["model"]}
        message |= {"content": [], "usage": {"input_tokens": tokens, "output_tokens": 1}}
        stop = {"stop_reason": "max_tokens" if said.is_cut_off else "end_turn"}
        return event_stream(
            {"type": "message_start", "message": message},
            *_block(0, "thinking", said.thinking),
            *_block(1, "text", said.text or ""),
            {"type": "message_delta", "delta": stop, "usage": {"output_tokens": _written(said)}},
            {"type": "message_stop"},
        )


ollama, lm_studio, llama_cpp, vllm, anthropic = Ollama, LmStudio, LlamaCpp, Vllm, Anthropic


def event_stream(*events):
    text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return Refusal(200, text, {"Content-Type": "text/event-stream"})


def _block(index, kind, text):
    yield {"type": "content_block_start", "index": index, "content_block": {"type": kind, kind: ""}}
    delta = {"type": f"{kind}_delta", kind: text}
    yield {"type": "content_block_delta", "index": index, "delta": delta}
    yield {"type": "content_block_stop", "index": index}


def _written(said):
    return len((said.text or "") + said.thinking) // 4
