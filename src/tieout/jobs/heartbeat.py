"""A worker's upkeep, in a thread that no job can hold up: leases, deadlines, reaping, pruning."""

import contextvars
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from tieout.db import Connection, Database, StoreUnavailableError
from tieout.jobs import control, fleet, outbox
from tieout.jobs.claims import JobClaim
from tieout.jobs.execution import Execution
from tieout.jobs.policy import Timing
from tieout.jobs.slots import Slots
from tieout.logs import log

_PRUNE_EVERY = 60


@dataclass(frozen=True)
class Heartbeat:
    db: Database
    worker_id: str
    types: Collection[str]
    slots: Slots
    timing: Timing
    on_free_slot: Callable[[], None]

    @contextmanager
    def beating(self) -> Iterator[None]:
        self._beat()
        stopped = threading.Event()
        context = contextvars.copy_context()
        thread = threading.Thread(target=context.run, args=[self._keep_on, stopped], daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            # A beat that ended after the check-out would list the worker as live again.
            thread.join(self.timing.lease)
            with suppress(StoreUnavailableError):
                self.db.run(fleet.check_out, self.worker_id)

    def _keep_on(self, stopped: threading.Event) -> None:
        pruned_at = time.monotonic()
        while not stopped.wait(self.timing.poll):
            try:
                self._beat()
                if time.monotonic() - pruned_at > _PRUNE_EVERY:
                    pruned_at = time.monotonic()
                    self.db.run(control.prune)
                    self.db.run(outbox.prune)
            except StoreUnavailableError as error:
                log.warning("heartbeat missed", cause=error)
            except Exception:  # noqa: BLE001 - if this thread ended, every job here would be reaped
                log.exception("heartbeat failed")

    def _beat(self) -> None:
        running = self.slots.running()
        lost, reaped = self.db.run(self._heartbeat, running)
        for job_id in reaped:
            log.warning("job taken back from a worker that stopped answering", job=job_id)
        for execution in running:
            if execution.claim in lost:
                self.slots.abandon(execution)
                self.on_free_slot()
            elif execution.is_overdue and not execution.is_timing_out:
                execution.is_timing_out = True
                # In a thread, since it waits if the job hangs while it holds its row.
                threading.Thread(target=self._time_out, args=[execution], daemon=True).start()

    def _time_out(self, execution: Execution) -> None:
        execution.time_out()
        self.slots.abandon(execution)
        self.on_free_slot()

    def _heartbeat(
        self, conn: Connection, running: Collection[Execution]
    ) -> tuple[set[JobClaim], list[int]]:
        lease = self.timing.lease
        waits = {each.claim: each.wait.longer_than(self.timing.long_wait) for each in running}
        is_steady = fleet.check_in(conn, self.worker_id, self.types, self.slots.size, lease)
        fleet.record_waits(conn, waits)
        return fleet.renew(conn, waits.keys(), lease), fleet.reap(conn) if is_steady else []
