"""Work that no reader waits on, kept to a share of the pool so that pages are never starved."""

import time
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from anyio import CapacityLimiter, to_thread

from tieout.db import Database
from tieout.jobs import outbox

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LOOK_EVERY = 0.2


class Background:
    def __init__(self, connections: int = 4) -> None:
        self.streams = 0
        self._limiter = CapacityLimiter(connections)
        self._latest_event = 0
        self._looked_at = 0.0

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """In a thread, when its turn comes. Until then it holds no thread and no connection."""
        return await to_thread.run_sync(work, *arguments, limiter=self._limiter)

    async def latest_event(self, db: Database) -> int:
        """The outbox's position, looked up once for all the streams that are open."""
        if time.monotonic() - self._looked_at >= LOOK_EVERY:
            self._looked_at = time.monotonic()
            self._latest_event = await self.run(lambda: db.run(outbox.latest_position))
        return self._latest_event
