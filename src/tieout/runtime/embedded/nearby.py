"""With no host set: a server that already runs on this machine, or else the embedded Ollama."""

import threading
from collections.abc import Sequence
from urllib.parse import quote

from tieout.inference import hosts
from tieout.inference.models import HostStatus
from tieout.inference.providers import Server
from tieout.inference.providers.lm_studio import LmStudio
from tieout.inference.providers.ollama import Ollama
from tieout.runtime.embedded import model_files
from tieout.runtime.embedded.ollama import EmbeddedOllama
from tieout.runtime.settings.general import Settings


def running_at(ports: Sequence[int], model: str) -> list[HostStatus]:
    """Each Ollama and LM Studio on these loopback ports. No key is sent to what listens there."""
    found = []
    for port in ports:
        host = hosts.connect(_url(port))
        found.append(host.probe(model))
        host.close()
    return [status for status in found if status.server in (Ollama.name, LmStudio.name)]


class NearbyHost:
    """A `Host`. Making one costs nothing."""

    def __init__(self, settings: Settings, ports: Sequence[int]) -> None:
        self._settings = settings
        self._ports = ports
        self._embedded = EmbeddedOllama(settings)
        self._lock = threading.Lock()
        self._searched: set[str] = set()
        self._connected: dict[str, hosts.Host] = {}

    def is_embedded(self, model: str) -> bool:
        return self._host_of(model) is self._embedded

    def server_for(self, model: str) -> Server:
        host = self._host_of(model)
        server = host.server_for(model)
        if host is not self._embedded and isinstance(server, Ollama):
            offer = server.offer(model)
            if not offer.has_model:
                model_files.pull(offer.name or model, server)
        return server

    def probe(self, model: str) -> HostStatus:
        return self._host_of(model).probe(model)

    def unload(self, model: str) -> None:
        self._host_of(model).unload(model)

    def close(self) -> None:
        for host in (self._embedded, *self._connected.values()):
            host.close()

    def _host_of(self, model: str) -> hosts.Host:
        # Remembered, so that a server that is closed for the night is waited for. The embedded
        # one would fetch the model again, and rewrite the research from a fraction of the text.
        memo = f"host-of-{quote(model, safe='')}"
        with self._lock:
            if model not in self._searched:
                self._searched.add(model)
                if found := self._search(model):
                    self._settings.save(memo, found)
            url = self._settings.saved(memo) if self._ports else None
            if url is None or url not in map(_url, self._ports):
                return self._embedded
            if url not in self._connected:
                self._connected[url] = hosts.connect(url)
            return self._connected[url]

    def _search(self, model: str) -> str | None:
        """A server that has the model, or else an Ollama that can pull it."""
        running = running_at(self._ports, model)
        suitable = [status for status in running if status.has_model]
        if not (model_files.is_repository(model) or self._embedded.probe(model).has_model):
            suitable += [status for status in running if status.server == Ollama.name]
        return suitable[0].url if suitable else None


def _url(port: int) -> str:
    return f"http://127.0.0.1:{port}"
