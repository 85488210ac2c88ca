"""Ollama, through its native API: on `/v1` it would cut a long prompt and say nothing."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from tieout.inference.providers import Completion, Offer, Request
from tieout.inference.providers.endpoint import Endpoint, Ignored


class _Version(BaseModel):
    version: str


class _Shown(BaseModel):
    model_info: dict[str, Any] = {}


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
        shown = self._endpoint.look_up("/api/show", _Shown, {"model": model})
        if shown is None:
            return Offer(False, None)
        # Asked for more than the trained size, Ollama gives the trained size and says nothing.
        architecture = shown.model_info.get("general.architecture")
        return Offer(True, shown.model_info.get(f"{architecture}.context_length"))

    def complete(self, request: Request) -> Completion:
        body = {
            "model": request.model,
            "messages": request.messages,
            "stream": False,
            "think": False,
            "truncate": False,
            "shift": False,
            "options": {
                # Any other size reloads the model, so a larger one that is loaded is kept.
                "num_ctx": max(request.context, self._loaded_window(request.model)),
                "num_predict": request.max_tokens,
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
        )

    def unload(self, model: str) -> None:
        self._endpoint.post("/api/generate", {"model": model, "keep_alive": 0}, Ignored)

    def pull(self, model: str) -> Iterator[PullStep]:
        """Fetch a model from Ollama's registry."""
        return self._endpoint.lines("/api/pull", {"model": model}, PullStep)

    def _loaded_window(self, model: str) -> int:
        running = self._endpoint.look_up("/api/ps", _Running)
        names = (model.lower(), f"{model.lower()}:latest")
        loaded = running.models if running else []
        return max((m.context_length for m in loaded if m.name.lower() in names), default=0)
