"""LM Studio: chat as on any compatible server, but the window is set by loading the model."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pydantic import BaseModel

from tieout.errors import ConfigError
from tieout.inference.providers import Completion, Offer, Request
from tieout.inference.providers.compatible import Compatible
from tieout.inference.providers.endpoint import Endpoint, Ignored
from tieout.inference.providers.refusals import NoMemoryError, SmallerWindowError
from tieout.logs import log

_SMALLEST_WINDOW = 4_096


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
        self._calls = 0
        self._call_ended = threading.Condition()
        self._ceilings: dict[str, int] = {}
        """For each model that was refused a window, the largest that is still asked for."""

    def is_serving(self) -> bool:
        return self._endpoint.look_up("/api/v1/models", _Models) is not None

    def offer(self, model: str) -> Offer:
        found = self._find(model)
        if found is None:
            return Offer(False, None)
        return Offer(True, self._ceilings.get(model, found.max_context_length))

    def complete(self, request: Request) -> Completion:
        with self._instance_for(request) as instance:
            completion = super().complete(replace(request, model=instance))
        # A name that it does not know is answered by whichever model is loaded.
        is_as_asked = completion.model in ("", instance)
        return replace(completion, model=request.model) if is_as_asked else completion

    def unload(self, model: str) -> None:
        found = self._find(model)
        for instance in found.loaded_instances if found else ():
            self._endpoint.post("/api/v1/models/unload", {"instance_id": instance.id}, Ignored)

    @contextmanager
    def _instance_for(self, request: Request) -> Iterator[str]:
        """The id of an instance that this process will not unload until the block ends."""
        with self._loading:
            instance = self._large_enough(request.model, request.context)
            with self._call_ended:
                self._calls += 1
        try:
            yield instance
        finally:
            with self._call_ended:
                self._calls -= 1
                self._call_ended.notify_all()

    def _large_enough(self, model: str, window: int) -> str:
        found = self._find(model)
        if found is None:
            return model
        loaded = {each.config.context_length: each.id for each in found.loaded_instances}
        largest = max(loaded, default=0)
        if loaded and largest >= window:
            return loaded[largest]
        if window <= self._ceilings.get(model, window):
            try:
                return self._reload(model, window)
            except NoMemoryError as refusal:
                self._settle_for_less(model, window, largest, refusal)
        raise SmallerWindowError(f"LM Studio has no memory for {model} at {window:,} tokens.")

    def _reload(self, model: str, window: int) -> str:
        with self._call_ended:
            self._call_ended.wait_for(lambda: not self._calls)
        # The smaller one goes first: few GPUs hold the weights twice.
        self.unload(model)
        wanted = {"model": model, "context_length": window}
        return self._endpoint.post("/api/v1/models/load", wanted, _Loaded).instance_id

    def _settle_for_less(
        self, model: str, refused: int, working: int, refusal: NoMemoryError
    ) -> None:
        """Go back to the window that worked, or with none, try half."""
        if not working and refused <= _SMALLEST_WINDOW:
            raise ConfigError(f"{refusal} Free some memory, or use a smaller model.") from refusal
        self._ceilings[model] = working or max(refused // 2, _SMALLEST_WINDOW)
        log.warning("window refused", model=model, refused=refused, window=self._ceilings[model])
        if working:
            self._reload(model, working)

    def _find(self, model: str) -> _Model | None:
        listing = self._endpoint.look_up("/api/v1/models", _Models)
        return next((m for m in listing.models if m.key == model), None) if listing else None
