"""JSON over HTTP to a local model server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import httpx2
from pydantic import BaseModel, ValidationError

from tieout.errors import BusyError, TieoutError
from tieout.inference.providers import deadline
from tieout.inference.providers.refusals import error_for
from tieout.logs import redact
from tieout.waits import waiting_for

M = TypeVar("M", bound=BaseModel)

_CONNECT_SECONDS = 5
_QUICK = httpx2.Timeout(30, connect=_CONNECT_SECONDS)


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
            timeout=httpx2.Timeout(deadline.REPLY_SECONDS, connect=_CONNECT_SECONDS),
            event_hooks=deadline.hooks(),
        )

    def post(self, path: str, body: object, shape: type[M]) -> M:
        with self._reaching():
            return self._read(self._client.post(path, json=body), shape)

    def lines(self, path: str, body: object, shape: type[M]) -> Iterator[M]:
        """The objects of a reply that is streamed one to a line."""
        with (
            self._reaching(),
            self._client.stream("POST", path, json=body, extensions=deadline.UNLIMITED) as response,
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
            with waiting_for(f"the model host {self.url} to answer"):
                yield
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            raise BusyError(
                f"Cannot reach the model host {self.url}: {error}. "
                "Start its server, or correct the address."
            ) from error
        except httpx2.TimeoutException as error:
            # Not busy: a model that is too slow for this prompt would be asked for ever.
            raise TieoutError(
                f"The model host {self.url} did not finish its reply in time. If it is well, "
                "use a smaller model, or set the stage's max_input_tokens."
            ) from error
        except httpx2.RequestError as error:
            raise BusyError(
                f"The model host {self.url} dropped the connection: {error} See its log."
            ) from error


class _Refusal(BaseModel):
    error: object = None
