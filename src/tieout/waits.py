"""How code deep inside a job says what it waits for, so that the user can be told."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Wait:
    """What one job waits for now. The job's thread writes it, and the heartbeat's reads it."""

    what: str = ""
    since: float = 0.0

    def longer_than(self, seconds: float) -> str:
        """What it has waited for that long; empty if nothing."""
        return self.what if time.monotonic() - self.since >= seconds else ""

    @contextmanager
    def listening(self) -> Iterator[None]:
        outer = _current.set(self)
        try:
            yield
        finally:
            _current.reset(outer)


_current: ContextVar[Wait] = ContextVar("wait")


@contextmanager
def waiting_for(what: str) -> Iterator[None]:
    """`what` follows "Waiting for": "EDGAR to send a filing". Outside a job, nobody is told."""
    wait = _current.get(Wait())
    outer = wait.what, wait.since
    wait.since, wait.what = time.monotonic(), what
    try:
        yield
    finally:
        wait.what, wait.since = outer
