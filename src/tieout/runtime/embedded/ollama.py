"""The embedded Ollama: installed and started when first needed, and stopped with its user."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from tieout.errors import BusyError, PermanentError, TieoutError
from tieout.inference.models import HostStatus
from tieout.inference.providers import Server
from tieout.inference.providers.endpoint import Endpoint
from tieout.inference.providers.ollama import Ollama
from tieout.runtime.embedded import programs
from tieout.runtime.embedded.locks import locked
from tieout.runtime.embedded.model_files import fetch
from tieout.runtime.settings.general import Settings

_PACKAGES = ("ollama >=0.24 cpu*",)
_LONGEST_START = 60
_LOOK_EVERY = 0.05


class EmbeddedOllama:
    """A `Host`. Making one costs nothing; close it to stop the server."""

    def __init__(self, settings: Settings) -> None:
        self._cache = settings.cache
        self._folder = settings.cache / "ollama"
        self._lock = threading.Lock()
        self._running: _Running | None = None

    def server_for(self, model: str) -> Server:
        with self._lock:
            if self._running is None or not self._running.is_alive:
                self.close()
                executable = programs.install(self._cache, "ollama", _PACKAGES) / "ollama"
                self._running = _Running(executable, self._folder)
            self._running.provide(model)
            return self._running.server

    def probe(self, model: str) -> HostStatus:
        running = self._running
        if running and running.is_alive:
            with suppress(TieoutError):
                offer = running.server.offer(model)
                return HostStatus(running.url, Ollama.name, "", offer.has_model, offer.window)
        return HostStatus("embedded", Ollama.name, has_model=self._is_fetched(model))

    def unload(self, model: str) -> None:
        running = self._running
        if running and running.is_alive:
            running.server.unload(model)

    def close(self) -> None:
        running, self._running = self._running, None
        if running:
            running.close()

    def _is_fetched(self, model: str) -> bool:
        name, _, tag = model.lower().partition(":")
        manifests = (self._folder / "models" / "manifests").rglob("*")
        return any(str(file).lower().endswith(f"/{name}/{tag or 'latest'}") for file in manifests)


class _Running:
    def __init__(self, executable: Path, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        address = f"127.0.0.1:{_free_port()}"
        self.url = f"http://{address}"
        self._executable = executable
        self._folder = folder
        self._log = folder / "server.log"
        self._provided: set[str] = set()
        self._variables = os.environ | {
            "HOME": str(folder),  # where it keeps the key that it makes
            "OLLAMA_HOST": address,
            "OLLAMA_MODELS": str(folder / "models"),
            "OLLAMA_NO_CLOUD": "1",
            # Pruning at start would delete what another process is still downloading.
            "OLLAMA_NOPRUNE": "1",
        }
        with ExitStack() as stack, self._log.open("wb") as log:
            # Leaving the block closes the pipe, which stops the server, and waits for that.
            self._tether = stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-m", "tieout.runtime.embedded.tether", executable, "serve"],
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=log,
                    env=self._variables,
                    start_new_session=True,
                )
            )
            self.server = Ollama(stack.enter_context(closing(Endpoint(self.url))))
            self._wait_until_ready()
            self.close = stack.pop_all().close

    @property
    def is_alive(self) -> bool:
        return self._tether.poll() is None

    def provide(self, model: str) -> None:
        if model in self._provided:
            return
        if not self.server.offer(model).has_model:
            with locked(self._folder / "fetch.lock"):
                offer = self.server.offer(model)
                if not offer.has_model:
                    downloads = self._folder / "downloads"
                    fetch(offer.name or model, self.server, self._create, downloads)
        self._provided.add(model)

    def _create(self, model: str, modelfile: Path, *options: str) -> None:
        created = subprocess.run(
            [self._executable, "create", "--file", modelfile, *options, "--", model],
            env=self._variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if created.returncode:
            cause = created.stderr.rpartition("Error: ")[2].strip()
            raise PermanentError(f"Ollama cannot convert {model}: {cause}. Try another model.")

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + _LONGEST_START
        while self.is_alive and time.monotonic() < deadline:
            with suppress(BusyError):
                if self.server.is_serving():
                    return
            time.sleep(_LOOK_EVERY)
        raise TieoutError(f"The embedded Ollama did not start. See {self._log}.")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
