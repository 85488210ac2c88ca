"""The local model host that a process is pinned to, whichever server runs there."""

import threading
from collections.abc import Sequence
from typing import Protocol
from urllib.parse import urlsplit

from tieout.errors import BusyError, ConfigError, TieoutError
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


def connect(
    address: str, api_key: str | None = None, ports: Sequence[int] = (LM_STUDIO_PORT,)
) -> "RemoteHost":
    """Nothing is sent until the host is needed. A bare name is tried on each of `ports`."""
    candidates = [endpoint(address, api_key, port) for port in ports]
    return RemoteHost(list({candidate.url: candidate for candidate in candidates}.values()))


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


class RemoteHost:
    def __init__(self, candidates: Sequence[Endpoint]) -> None:
        self._candidates = candidates
        self._endpoint = candidates[0]
        self._server: Server | None = None
        self._lock = threading.Lock()

    def server_for(self, model: str) -> Server:
        with self._lock:
            self._server = self._server or self._identify()
            # A guess is not kept: an Ollama that was unwell would cut prompts unseen on `/v1`.
            return self._server or Compatible(self._endpoint)

    def endpoint(self) -> Endpoint:
        """Of several addresses, the one that answers."""
        if len(self._candidates) > 1:
            self.server_for("")
        return self._endpoint

    def _identify(self) -> Server | None:
        """The server at the first address that answers; None if it does not say what it is."""
        refusals = []
        for at in self._candidates:
            kinds = (Ollama(at), LmStudio(at), LlamaCpp(at), Compatible(at))
            try:
                server = next((kind for kind in kinds if kind.is_serving()), None)
            except BusyError as refusal:
                refusals.append(refusal)
            else:
                self._endpoint = at
                return server
        raise refusals[0]

    def probe(self, model: str) -> HostStatus:
        try:
            server = self.server_for(model)
            offer = server.offer(model)
        except TieoutError as error:
            return HostStatus(self._endpoint.url, problem=str(error))
        url = self._endpoint.url
        return HostStatus(url, server.name, "", offer.has_model, offer.window, offer.name)

    def unload(self, model: str) -> None:
        self.server_for(model).unload(model)

    def close(self) -> None:
        for candidate in self._candidates:
            candidate.close()
