"""The loop that claims jobs and runs each in a thread of its own."""

import os
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import Any
from uuid import uuid4

from psycopg.errors import LockNotAvailable
from structlog.contextvars import bound_contextvars

from tieout.db import Connection, Database, StoreUnavailableError
from tieout.db.session import DatabaseSession
from tieout.errors import TieoutError
from tieout.jobs import claims, queue
from tieout.jobs.claims import ClaimRequest, JobClaim
from tieout.jobs.execution import Execution
from tieout.jobs.heartbeat import Heartbeat
from tieout.jobs.models import Job
from tieout.jobs.policy import MOST_CRASHES, Timing
from tieout.jobs.slots import Slots
from tieout.jobs.tasks import Handler
from tieout.logs import log

# Enqueueing behind a due job sends no notification, so a worker that has just worked looks again
# soon, and then less and less often.
_FIRST_LOOK = 0.05
_LOOK_UNTIL_IDLE = 0.25
_MOST_HUNG_THREADS = 4
_LONGEST_TURN = 180


class Worker:
    def __init__(
        self,
        db: Database,
        handlers: Iterable[Handler[Any]],
        *,
        slots: int = 1,
        interactive_slots: int = 1,
        gates: Mapping[str, Callable[[], bool]] | None = None,
        on_idle: Callable[[], None] | None = None,
        timing: Timing | None = None,
    ) -> None:
        """Serve the handlers' types, in `slots` plus the slots kept for interactive jobs.

        A type with a gate is claimed only while its gate answers True. `on_idle` is called on
        each poll that finds nothing to claim while nothing runs here.
        """
        self.id = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(2)}"
        self._db = db
        self._session = DatabaseSession(db.url, claims.CLAIM_SETTINGS)
        self._handlers = {handler.task.type: handler for handler in handlers}
        self._gates = gates or {}
        self._on_idle = on_idle
        self._timing = timing or Timing()
        self._slots = Slots(slots, interactive_slots)
        self._claiming = threading.Lock()
        self._release_at: float | None = None
        self._turned_at = time.monotonic()
        # Unlike an Event, this may be used from a signal handler.
        self._wakes: SimpleQueue[None] = SimpleQueue()

    def run(self, until_idle: bool = False) -> None:
        """Work until stopped or, with `until_idle`, until no job of its types runs anywhere or
        comes due within `Timing.linger`."""
        heartbeat = Heartbeat(
            self._db, self.id, list(self._handlers), self._slots, self._timing, self._wake
        )
        with (
            bound_contextvars(worker=self.id),
            closing(self._session),
            heartbeat.beating(),
            self._db.listening(queue.CHANNEL, self._wake),
        ):
            log.info("worker started", types=sorted(self._handlers), slots=self._slots.size)
            try:
                self._dispatch(until_idle)
            except KeyboardInterrupt:
                self.stop(release=True)
                raise
            finally:
                self.stop()
                self._wind_down()
                log.info("worker stopped")

    def stop(self, *, release: bool = False) -> None:
        """Claim no more. Running jobs get `Timing.grace` to finish, or none with `release`; the
        rest go back to the queue. Safe from any thread and from a signal handler."""
        if release or self._release_at is None:
            self._release_at = time.monotonic() + (0 if release else self._timing.grace)
        self._wake()

    def is_turning(self) -> bool:
        """Whether the loop still comes round. It does through long jobs and database outages."""
        return time.monotonic() - self._turned_at < _LONGEST_TURN

    def _dispatch(self, until_idle: bool) -> None:
        longest = min(self._timing.poll, _LOOK_UNTIL_IDLE) if until_idle else self._timing.poll
        pause = _FIRST_LOOK
        while self._release_at is None:
            self._turned_at = time.monotonic()
            self._refuse_to_fill_with_hung_threads()
            try:
                while execution := self._claim():
                    threading.Thread(target=self._work, args=[execution], daemon=True).start()
                if not self._slots.running():
                    if self._on_idle:
                        self._on_idle()
                    if until_idle and self._is_drained():
                        return
            except StoreUnavailableError as error:
                log.warning("waiting for the database", cause=error)
            pause = _FIRST_LOOK if self._sleep(min(pause, longest)) else min(pause * 2, longest)

    def _work(self, execution: Execution | None) -> None:
        """Go from job to job while there are any, which spares starting a thread for each."""
        try:
            while execution:
                try:
                    execution.run()
                finally:
                    self._slots.remove(execution)
                if execution.is_abandoned:
                    return
                execution = self._claim()
                if execution and self._slots.has_room():
                    self._wake()
        except StoreUnavailableError:
            pass  # The dispatcher keeps trying.
        finally:
            self._wake()

    def _claim(self) -> Execution | None:
        with self._claiming:
            lowest = self._slots.lowest_priority_with_room()
            if lowest is None or self._release_at is not None:
                return None
            # Two jobs on their last life never share a process, so a job that kills its worker
            # cannot take a neighbour down with it three times.
            last_life = MOST_CRASHES - 1
            has_suspect = any(e.job.crash_count >= last_life for e in self._slots.running())
            most_crashes = last_life - 1 if has_suspect else MOST_CRASHES
            request = ClaimRequest(self.id, uuid4(), self._open_types(), lowest, most_crashes)
            job = self._send(request) if request.types else None
            if job is None:
                return None
            held = JobClaim(job.id, request.token)
            execution = Execution(self._db, self._handlers[job.type], job, held, self._timing)
            self._slots.add(execution)
            return execution

    def _send(self, request: ClaimRequest) -> Job | None:
        """A claim that was sent may have taken a job, so it is asked after until that is known."""
        was_sent = False

        def claim(conn: Connection) -> Job | None:
            nonlocal was_sent
            earlier = claims.already_claimed(conn, request) if was_sent else None
            was_sent = True
            return earlier or claims.claim(conn, request, self._timing)

        while True:
            try:
                return self._session.run(claim)
            except StoreUnavailableError:
                if not was_sent or self._release_at is not None:
                    raise
                self._turned_at = time.monotonic()

    def _open_types(self) -> list[str]:
        return [kind for kind in self._handlers if kind not in self._gates or self._gates[kind]()]

    def _is_drained(self) -> bool:
        wait = self._db.run(claims.seconds_until_work, self._open_types())
        if wait is not None and wait > self._timing.linger:
            log.warning("leaving jobs that are not due yet", next_in_seconds=round(wait))
        return wait is None or wait > self._timing.linger

    def _refuse_to_fill_with_hung_threads(self) -> None:
        if (hung := self._slots.hung_threads()) >= _MOST_HUNG_THREADS:
            raise TieoutError(
                f"{hung} jobs hang past their deadline in this worker, and only a restart can "
                "end them. `tieout jobs list` shows which they were."
            )

    def _wind_down(self) -> None:
        with self._claiming:
            pass  # A claim that was under way has its slot now, and no other will follow.
        while self._slots.running() and (left := (self._release_at or 0) - time.monotonic()) > 0:
            self._sleep(left)
        # Without the database, the leases lapse and another worker takes the jobs back.
        with suppress(StoreUnavailableError):
            for execution in self._slots.running():
                self._slots.abandon(execution)
                with suppress(LockNotAvailable):
                    self._db.run(claims.release, execution.claim)
                    log.info("job released", job=execution.job.id, company=execution.job.cik)

    def _wake(self) -> None:
        self._wakes.put(None)

    def _sleep(self, seconds: float) -> bool:
        """True when woken early."""
        try:
            self._wakes.get(timeout=seconds)
        except Empty:
            return False
        while not self._wakes.empty():
            self._wakes.get()
        return True
