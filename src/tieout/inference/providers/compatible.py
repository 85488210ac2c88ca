"""Servers that speak OpenAI's chat completions: vLLM and any other, and llama.cpp."""

from pathlib import PureWindowsPath
from typing import Any

from pydantic import BaseModel, Field

from tieout.inference.providers import Completion, Offer, Request
from tieout.inference.providers.endpoint import Endpoint
from tieout.text.printable import printable_line

_LONGEST_NAME = 200


class _Message(BaseModel):
    content: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class _Chat(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None
    model: str | None = None


class _Model(BaseModel):
    id: str
    max_model_len: int | None = None


class _Models(BaseModel):
    data: list[_Model]


class _Slot(BaseModel):
    n_ctx: int


class _Properties(BaseModel):
    default_generation_settings: _Slot


class Compatible:
    name = "openai"

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def is_serving(self) -> bool:
        return self._endpoint.look_up("/v1/models", _Models) is not None

    def offer(self, model: str) -> Offer:
        listing = self._endpoint.look_up("/v1/models", _Models)
        found = [entry for entry in listing.data if entry.id == model] if listing else []
        return Offer(bool(found), found[0].max_model_len if found else None)

    def complete(self, request: Request) -> Completion:
        body: dict[str, Any] = {
            "model": request.model,
            "messages": request.messages,
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
        }
        if request.prompt.schema:
            named = {"name": "reply", "schema": request.prompt.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": named}
        chat = self._endpoint.post("/v1/chat/completions", body, _Chat)
        choice, tokens = chat.choices[0], chat.usage or _Tokens()
        is_whole = choice.finish_reason not in ("length", "content_filter", "abort")
        return Completion(
            _answer(choice.message, is_json=bool(request.prompt.schema)),
            tokens.prompt_tokens,
            tokens.completion_tokens,
            "" if is_whole else str(choice.finish_reason),
            _model_name(chat.model or ""),
        )

    def unload(self, model: str) -> None:
        """These servers hold their model for as long as they run."""


class LlamaCpp(Compatible):
    name = "llama.cpp"

    def is_serving(self) -> bool:
        return self._endpoint.look_up("/props", _Properties) is not None

    def offer(self, model: str) -> Offer:
        # It serves the model that it was started with, whatever name is asked for.
        properties = self._endpoint.look_up("/props", _Properties)
        window = properties.default_generation_settings.n_ctx if properties else None
        return Offer(True, window or None)


def _answer(message: _Message, *, is_json: bool) -> str:
    content = (message.content or "").strip()
    thoughts = (message.reasoning_content or message.reasoning or "").strip()
    # A model that is held to a schema from its first token never closes its thinking.
    return thoughts if is_json and not content and thoughts.startswith("{") else content


def _model_name(stated: str) -> str:
    """llama.cpp states the path of its weights, whose folders are no business of a report's."""
    name = PureWindowsPath(stated).stem if stated.endswith(".gguf") else stated
    return printable_line(name)[:_LONGEST_NAME]
