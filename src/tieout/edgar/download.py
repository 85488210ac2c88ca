"""One reply, bounded in size and in time.

A socket's timeout starts again with every byte, so a reply that trickles would never meet it. The
reply is therefore read on a thread of its own, and the caller keeps the clock.
"""

import threading
import time
from concurrent.futures import Future, wait
from dataclasses import dataclass

import httpx2

from tieout.edgar.errors import UnavailableError
from tieout.errors import PermanentError

LARGEST_REPLY = 512 * 2**20
# A reply has a minute, and earns more by arriving, so that a large one on a slow line still does.
FIRST_SECONDS = 60.0
_BYTES_TO_EARN_A_SECOND = 50_000
_MOST_SECONDS = 600.0


@dataclass(frozen=True)
class EdgarReply:
    status: int
    retry_after: str
    body: bytes


class Download:
    def __init__(self, http: httpx2.Client, url: str) -> None:
        self._url = url
        self._began = time.monotonic()
        self._body = bytearray()
        self._reply: Future[EdgarReply] = Future()
        self._is_abandoned = False
        threading.Thread(target=self._run, args=[http], daemon=True).start()

    def reply(self) -> EdgarReply:
        while not wait([self._reply], timeout=self._seconds_left()).done:
            if self._seconds_left() <= 0:
                self._is_abandoned = True
                raise UnavailableError(
                    f"EDGAR is too slow: {len(self._body):,} bytes of {self._url} came in "
                    f"{time.monotonic() - self._began:.0f} s. Check the network and try again."
                )
        return self._reply.result()

    def _seconds_left(self) -> float:
        allowed = min(FIRST_SECONDS + len(self._body) / _BYTES_TO_EARN_A_SECOND, _MOST_SECONDS)
        return self._began + allowed - time.monotonic()

    def _run(self, http: httpx2.Client) -> None:
        try:
            with http.stream("GET", self._url, follow_redirects=True) as response:
                for chunk in response.iter_bytes():
                    if self._is_abandoned:
                        return
                    self._take(chunk)
            retry_after = response.headers.get("Retry-After", "")
            self._reply.set_result(EdgarReply(response.status_code, retry_after, bytes(self._body)))
        except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
            self._reply.set_exception(error)

    def _take(self, chunk: bytes) -> None:
        self._body += chunk
        if len(self._body) > LARGEST_REPLY:
            raise PermanentError(f"{self._url} is over the limit of {LARGEST_REPLY >> 20} MB.")
