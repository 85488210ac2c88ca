"""LM Studio: chat as on any compatible server, but the window is set by loading the model."""

import threading
from dataclasses import replace

from pydantic import BaseModel

from tieout.inference.providers import Completion, Offer, Request
from tieout.inference.providers.compatible import Compatible
from tieout.inference.providers.endpoint import Endpoint, Ignored


class _Config(BaseModel):
    context_length: int = 0


class _Instance(BaseModel):
    id: str
    config: _Config


class _Model(BaseModel):
    key: str
    max_context_length: int | None = None
    loaded_instances: list[_Instance] = []


class _Models(BaseModel):
    models: list[_Model]


class _Loaded(BaseModel):
    instance_id: str


class LmStudio(Compatible):
    name = "lm-studio"

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        # Every load adds an instance, so calls that start together must not each make one.
        self._loading = threading.Lock()

    def is_serving(self) -> bool:
        return self._endpoint.look_up("/api/v1/models", _Models) is not None

    def offer(self, model: str) -> Offer:
        found = self._find(model)
        return Offer(found is not None, found.max_context_length if found else None)

    def complete(self, request: Request) -> Completion:
        with self._loading:
            instance = self._instance(request.model, request.context)
        return super().complete(replace(request, model=instance))

    def unload(self, model: str) -> None:
        found = self._find(model)
        for instance in found.loaded_instances if found else ():
            self._endpoint.post("/api/v1/models/unload", {"instance_id": instance.id}, Ignored)

    def _instance(self, model: str, context: int) -> str:
        """The id of an instance with at least this window."""
        found = self._find(model)
        if found is None:
            return model
        for instance in found.loaded_instances:
            if instance.config.context_length >= context:
                return instance.id
        # The smaller one goes first: few GPUs hold the weights twice.
        self.unload(model)
        wanted = {"model": model, "context_length": context}
        return self._endpoint.post("/api/v1/models/load", wanted, _Loaded).instance_id

    def _find(self, model: str) -> _Model | None:
        listing = self._endpoint.look_up("/api/v1/models", _Models)
        return next((m for m in listing.models if m.key == model), None) if listing else None
