"""A deadline for a whole reply. An HTTP timeout starts again with every byte that arrives."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import httpx2

REPLY_SECONDS = 1800.0
"""A CPU can take a quarter of an hour over one long section."""
SENDING_SECONDS = 60.0
"""For the rest of a reply that is not streamed, which was whole before its first byte was sent."""
UNLIMITED = {"deadline": None}
"""The `extensions` of a request, such as a download, that may go on while anything arrives."""


def hooks() -> dict[str, list[Callable[..., Any]]]:
    """A client's `event_hooks`, which make each request's read timeout cover all of its reply."""
    return {"request": [_start], "response": [_watch]}


def _start(request: httpx2.Request) -> None:
    deadline = time.monotonic() + request.extensions["timeout"]["read"]
    request.extensions = {"deadline": deadline, **request.extensions}


def _watch(response: httpx2.Response) -> None:
    deadline = response.request.extensions["deadline"]
    if deadline and isinstance(response.stream, httpx2.SyncByteStream):
        is_streamed = "event-stream" in response.headers.get("content-type", "")
        response.stream = _Timed(response.stream, deadline, is_streamed=is_streamed)


class _Timed(httpx2.SyncByteStream):
    def __init__(self, body: httpx2.SyncByteStream, deadline: float, *, is_streamed: bool) -> None:
        self._body = body
        self._deadline = deadline
        self._is_streamed = is_streamed

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._body:
            now = time.monotonic()
            if now > self._deadline:
                raise httpx2.ReadTimeout("the reply was still arriving at its deadline")
            # Some proxies send spaces to keep the connection open while the model works.
            if chunk.strip() and not self._is_streamed:
                self._deadline = min(self._deadline, now + SENDING_SECONDS)
            yield chunk

    def close(self) -> None:
        self._body.close()
