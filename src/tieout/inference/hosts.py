"""The local model host that a process is pinned to, whichever server runs there."""

import threading
from typing import Protocol
from urllib.parse import urlsplit

from tieout.errors import ConfigError, TieoutError
from tieout.inference.models import HostStatus
from tieout.inference.providers import Server
from tieout.inference.providers.compatible import Compatible, LlamaCpp
from tieout.inference.providers.endpoint import Endpoint
from tieout.inference.providers.lm_studio import LmStudio
from tieout.inference.providers.ollama import Ollama
from tieout.logs import redact

LM_STUDIO_PORT = 1234
OLLAMA_PORT = 11434


class Host(Protocol):
    def server_for(self, model: str) -> Server:
        """The server, ready to be asked for this model."""
        ...

    def probe(self, model: str) -> HostStatus:
        """Never raises, and starts, loads and fetches nothing."""
        ...

    def unload(self, model: str) -> None:
        """Free the model's memory, on a server that can."""
        ...

    def close(self) -> None: ...


def connect(address: str, api_key: str | None = None, default_port: int = LM_STUDIO_PORT) -> Host:
    """Nothing is sent until the host is needed."""
    return _Remote(endpoint(address, api_key, default_port))


def endpoint(
    address: str, api_key: str | None = None, default_port: int = LM_STUDIO_PORT
) -> Endpoint:
    """`address` is `host`, `host:port` or a URL."""
    address = address.strip()
    is_url = "://" in address
    try:
        parts = urlsplit(address if is_url else f"http://{address}")
        port = parts.port
        if parts.scheme not in ("http", "https") or not parts.hostname or len(address.split()) > 1:
            raise ValueError
    except ValueError:
        raise ConfigError(
            f"{redact(address)!r} is not the address of a model host. "
            "Give host, host:port or a URL such as http://localhost:1234."
        ) from None
    place = parts.netloc if is_url or port else f"{parts.netloc}:{default_port}"
    root = parts.path.rstrip("/").removesuffix("/v1")
    return Endpoint(f"{parts.scheme}://{place}{root}", api_key)


class _Remote:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._server: Server | None = None
        self._lock = threading.Lock()

    def server_for(self, model: str) -> Server:
        with self._lock:
            if self._server is None:
                at = self._endpoint
                kinds = (Ollama(at), LmStudio(at), LlamaCpp(at))
                self._server = next((k for k in kinds if k.is_serving()), Compatible(at))
            return self._server

    def probe(self, model: str) -> HostStatus:
        try:
            server = self.server_for(model)
            offer = server.offer(model)
        except TieoutError as error:
            return HostStatus(self._endpoint.url, problem=str(error))
        return HostStatus(self._endpoint.url, server.name, "", offer.has_model, offer.window)

    def unload(self, model: str) -> None:
        self.server_for(model).unload(model)

    def close(self) -> None:
        self._endpoint.close()
