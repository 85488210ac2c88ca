"""JSON over HTTP to a local model server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import httpx2
from pydantic import BaseModel, ValidationError

from tieout.errors import BusyError, TieoutError
from tieout.inference.providers.refusals import error_for
from tieout.logs import redact

M = TypeVar("M", bound=BaseModel)

# A CPU can take a quarter of an hour over one long section.
_PATIENT = httpx2.Timeout(1800, connect=5)
_QUICK = httpx2.Timeout(30, connect=5)


class Ignored(BaseModel):
    """A reply whose content does not matter."""


class Endpoint:
    def __init__(self, url: str, api_key: str | None = None) -> None:
        self.url = redact(url)
        self._client = httpx2.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            # A proxy set for the internet must not be sent prompts meant for the local network.
            trust_env=url.startswith("https:"),
        )

    def post(self, path: str, body: object, shape: type[M]) -> M:
        with self._reaching():
            return self._read(self._client.post(path, json=body, timeout=_PATIENT), shape)

    def lines(self, path: str, body: object, shape: type[M]) -> Iterator[M]:
        """The objects of a reply that is streamed one to a line."""
        with (
            self._reaching(),
            self._client.stream("POST", path, json=body, timeout=_PATIENT) as response,
        ):
            for line in response.iter_lines():
                yield self._read(httpx2.Response(response.status_code, text=line), shape)

    def look_up(self, path: str, shape: type[M], body: object = None) -> M | None:
        """None when the server has nothing of this shape there."""
        with self._reaching():
            method = "GET" if body is None else "POST"
            response = self._client.request(method, path, json=body, timeout=_QUICK)
        try:
            return self._read(response, shape)
        except TieoutError as error:
            if isinstance(error, BusyError) or response.status_code == httpx2.codes.UNAUTHORIZED:
                raise
            return None

    def close(self) -> None:
        self._client.close()

    def _read(self, response: httpx2.Response, shape: type[M]) -> M:
        try:
            # LM Studio and Ollama can send an error with status 200.
            if response.is_success and not _Refusal.model_validate_json(response.content).error:
                return shape.model_validate_json(response.content)
        except ValidationError:
            pass
        retry_after = response.headers.get("retry-after", "")
        server = f"The model host {self.url}"
        raise error_for(server, response.status_code, response.text, retry_after)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            raise BusyError(
                f"Cannot reach the model host {self.url}: {error}. "
                "Start its server, or correct the address."
            ) from error
        except httpx2.RequestError as error:
            raise TieoutError(f"The model host {self.url} stopped answering: {error!r}") from error


class _Refusal(BaseModel):
    error: object = None
