"""See jobs through for a command that waits, working them in this process if nobody else does."""

import os
import socket
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import partial

from tieout.db import Connection, Database, fetch_value
from tieout.errors import TieoutError
from tieout.jobs import control, fleet, records
from tieout.jobs.models import Job, JobStatus, LiveWorker
from tieout.pipeline.status import describe_pause
from tieout.runtime.processes.workers import worker_of
from tieout.runtime.settings.general import Settings
from tieout.runtime.settings.writers import Writers

_LOOK_EVERY = 0.15
# About a minute of busy answers: long enough for a model to load.
_MOST_BACKOFFS = 6
_LONGEST_WAIT = timedelta(seconds=90)


class StalledError(TieoutError):
    """Nothing runs, and nothing will soon. The jobs stay queued."""


class ForegroundWork:
    def __init__(
        self, db: Database, types: Collection[str], start_worker: Callable[[], Future[None]]
    ):
        self._db = db
        self._types = set(types)
        self._start_worker = start_worker
        self._own_worker: Future[None] | None = None

    def is_needed(self) -> bool:
        """Whether some type of job has no worker in another process."""
        return not self._db.run(_types_served).issuperset(self._types)

    def wait_for_job(self, job_id: int, most_backoffs: int = _MOST_BACKOFFS) -> Job:
        """The job, once it has completed, failed or been cancelled."""

        def unfinished(conn: Connection) -> list[Job]:
            return [job for job in [records.get(conn, job_id)] if job and not job.finished_at]

        self._wait(unfinished, most_backoffs)
        finished = self._db.run(records.get, job_id)
        assert finished is not None
        return finished

    def wait_for_company(
        self, cik: int, on_look: Callable[[], None] | None = None, keys: Collection[str] = ()
    ) -> None:
        """With `keys`, only for those jobs."""

        def unfinished(conn: Connection) -> list[Job]:
            jobs = (job for job in records.unfinished(conn, cik) if job.type in self._types)
            return [job for job in jobs if not keys or job.key in keys]

        self._wait(unfinished, _MOST_BACKOFFS, on_look)

    def _wait(
        self,
        unfinished: Callable[[Connection], list[Job]],
        most_backoffs: int,
        on_look: Callable[[], None] | None = None,
    ) -> None:
        while jobs := self._db.run(unfinished):
            if self._own_worker is None and self.is_needed():
                self._own_worker = self._start_worker()
            if self._own_worker and self._own_worker.done():
                self._own_worker.result()
            if cause := self._db.run(_stall, jobs, most_backoffs):
                raise StalledError(cause)
            if on_look:
                on_look()
            time.sleep(_LOOK_EVERY)


@contextmanager
def foreground_work(
    settings: Settings, db: Database, types: Collection[str], choose: Writers | None = None
) -> Iterator[ForegroundWork]:
    """On leaving, by Ctrl-C too, running jobs go back to the queue for the next command."""
    with ExitStack() as stack:
        yield ForegroundWork(db, types, partial(run_worker, stack, settings, db, types, choose))


def run_worker(
    stack: ExitStack,
    settings: Settings,
    db: Database,
    types: Collection[str],
    choose: Writers | None = None,
) -> Future[None]:
    """On a thread of this process, until the stack closes."""
    worker = stack.enter_context(worker_of(settings, db, types, choose))
    thread = stack.enter_context(ThreadPoolExecutor(max_workers=1))
    stack.callback(worker.stop, release=True)
    return thread.submit(worker.run)


def _types_served(conn: Connection) -> set[str]:
    served: set[str] = set()
    for worker in fleet.live_workers(conn):
        if _has_died_here(worker):
            fleet.bury(conn, worker.pid, "was killed")
        else:
            served.update(worker.types)
    return served


def _has_died_here(worker: LiveWorker) -> bool:
    """Spares the command after a killed one the wait for its leases to lapse."""
    if worker.host != socket.gethostname():
        return False
    try:
        os.kill(worker.pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def _stall(conn: Connection, jobs: list[Job], most_backoffs: int) -> str | None:
    """Why waiting for these jobs is of no use, if it is not."""
    paused = {pause.type: pause for pause in control.pauses(conn)}
    now = fetch_value(conn, "SELECT now()")

    def cause(job: Job) -> str | None:
        if job.status is JobStatus.IN_PROGRESS:
            return None
        if pause := paused.get(job.type):
            return describe_pause(pause)
        is_stuck = job.backoff_count >= most_backoffs or job.scheduled_at > now + _LONGEST_WAIT
        return job.error if is_stuck else None

    causes = [cause(job) for job in jobs]
    return causes[0] if all(causes) else None
