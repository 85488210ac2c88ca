"""Ollama, through its native API: on `/v1` it would cut a long prompt and say nothing."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from tieout.inference.providers import Completion, Offer, Request
from tieout.inference.providers.endpoint import Endpoint, Ignored

_LIBRARY_NAMES = {"google/gemma-4-e4b": "gemma4:e4b"}
"""What Ollama's library calls the packaged default model."""
# Before this, a model that can think ignores `format` when it is told not to think.
_FORMAT_WITHOUT_THINKING = (0, 31, 2)
_THINKING_TOKENS = 4_096


class _Version(BaseModel):
    version: str


class _Shown(BaseModel):
    model_info: dict[str, Any] = {}
    capabilities: list[str] = []


class _Loaded(BaseModel):
    name: str
    context_length: int = 0


class _Running(BaseModel):
    models: list[_Loaded]


class _Message(BaseModel):
    content: str = ""


class _Chat(BaseModel):
    message: _Message
    done: bool
    done_reason: str = "stop"
    prompt_eval_count: int = 0
    eval_count: int = 0


class PullStep(BaseModel):
    status: str
    total: int | None = None
    completed: int = 0


class Ollama:
    name = "ollama"

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def is_serving(self) -> bool:
        return self._endpoint.look_up("/api/version", _Version) is not None

    def offer(self, model: str) -> Offer:
        name, shown = self._show(model)
        own_name = "" if name == model else name
        if shown is None:
            return Offer(False, None, own_name)
        # Asked for more than the trained size, Ollama gives the trained size and says nothing.
        architecture = shown.model_info.get("general.architecture")
        return Offer(True, shown.model_info.get(f"{architecture}.context_length"), own_name)

    def complete(self, request: Request) -> Completion:
        name, shown = self._show(request.model)
        must_think = bool(request.prompt.schema and shown and self._formats_only_thinking(shown))
        body = {
            "model": name,
            "messages": request.messages,
            "stream": False,
            "think": must_think,
            "truncate": False,
            "shift": False,
            "options": {
                # Any other size reloads the model, so a larger one that is loaded is kept.
                "num_ctx": max(request.context, self._loaded_window(name)),
                "num_predict": request.max_tokens + (_THINKING_TOKENS if must_think else 0),
                "temperature": request.temperature,
            },
        } | ({"format": request.prompt.schema} if request.prompt.schema else {})
        chat = self._endpoint.post("/api/chat", body, _Chat)
        reason = chat.done_reason if chat.done else "not done"
        return Completion(
            chat.message.content,
            chat.prompt_eval_count,
            chat.eval_count,
            "" if reason == "stop" else reason,
            name,
        )

    def unload(self, model: str) -> None:
        name, _ = self._show(model)
        self._endpoint.post("/api/generate", {"model": name, "keep_alive": 0}, Ignored)

    def pull(self, model: str) -> Iterator[PullStep]:
        """Fetch a model from Ollama's registry."""
        return self._endpoint.lines("/api/pull", {"model": model}, PullStep)

    def _show(self, model: str) -> tuple[str, _Shown | None]:
        """The name that the model has here, or would be pulled by, and what is known of it."""
        for name in dict.fromkeys([model, _LIBRARY_NAMES.get(model, model)]):
            if shown := self._endpoint.look_up("/api/show", _Shown, {"model": name}):
                break
        return name, shown

    def _formats_only_thinking(self, shown: _Shown) -> bool:
        if "thinking" not in shown.capabilities:
            return False
        stated = self._endpoint.look_up("/api/version", _Version)
        numbers = re.findall(r"\d+", stated.version) if stated else []
        return tuple(map(int, numbers[:3])) < _FORMAT_WITHOUT_THINKING

    def _loaded_window(self, model: str) -> int:
        running = self._endpoint.look_up("/api/ps", _Running)
        names = (model.lower(), f"{model.lower()}:latest")
        loaded = running.models if running else []
        return max((m.context_length for m in loaded if m.name.lower() in names), default=0)
