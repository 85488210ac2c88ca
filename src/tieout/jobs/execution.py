"""One attempt at one job: run the handler, then commit what came of it under the claim."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, TypeVar

from psycopg.errors import DeadlockDetected
from structlog.contextvars import bound_contextvars

from tieout.db import Connection, Database, StoreUnavailableError
from tieout.db.retry import is_transient
from tieout.errors import PermanentError, TieoutError
from tieout.jobs import claims, codec, policy
from tieout.jobs.claims import JobClaim
from tieout.jobs.models import Job, JobStatus
from tieout.jobs.policy import NextStep, Timing
from tieout.jobs.tasks import Handler, Outcome, Priority, Task
from tieout.logs import log
from tieout.waits import Wait

R = TypeVar("R")

_current: ContextVar["Execution"] = ContextVar("execution")


def current_job() -> Job:
    """The job that this thread works on: for a handler's `run`, `save` and `follow`."""
    return _current.get().job


def inherited_priority() -> Priority | None:
    """The priority for follow-up jobs: HIGH after an urgent job, and otherwise their own."""
    execution = _current.get(None)
    return Priority.HIGH if execution and execution.job.priority <= Priority.HIGH else None


class Execution:
    def __init__(
        self, db: Database, handler: Handler[Any], job: Job, claim: JobClaim, timing: Timing
    ) -> None:
        self.job = job
        self.claim = claim
        self.is_timing_out = False
        self.is_abandoned = False
        """Set once the claim is gone. A thread cannot be stopped, but nothing it finds is saved."""
        self.wait = Wait()
        self._db = db
        self._handler = handler
        self._timing = timing
        self._deadline: float = time.monotonic() + handler.task.deadline.total_seconds()
        self._task: Task | None = None

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() > self._deadline

    def run(self) -> None:
        with self._in_context():
            log.debug("job started", description=self.job.description)
            started = time.monotonic()
            try:
                outcome = self._handle()
                completed = self._commit(lambda: self._db.run(self._complete, outcome))
            except (Exception, SystemExit) as error:  # noqa: BLE001 - all are the job's to bear
                self._fail(error)
                return
            if completed:
                seconds = round(time.monotonic() - started, 3)
                log.info("job completed", description=self.job.description, seconds=seconds)
            else:
                log.warning("job discarded: it was cancelled or handed to another worker")

    def time_out(self) -> None:
        limit = self._handler.task.deadline.total_seconds()
        with self._in_context():
            self._fail(TieoutError(f"It was still running at its deadline of {limit:g} s."))

    @contextmanager
    def _in_context(self) -> Iterator[None]:
        job = self.job
        outer = _current.set(self)
        with bound_contextvars(job=job.id, type=job.type, worker=job.worker_id, company=job.cik):
            try:
                yield
            finally:
                _current.reset(outer)

    def _handle(self) -> Outcome:
        self._task = codec.task_from(self._handler.task, self.job.params)
        # Failed here and not by the reaper, which may not have the job's `follow`.
        if self.job.crash_count >= policy.MOST_CRASHES:
            raise PermanentError(
                f"Its worker died {self.job.crash_count} times while running it. "
                "Look for lack of memory in the worker's log, then retry the job."
            )
        with self.wait.listening():
            return self._handler.run(self._task)

    def _commit(self, transaction: Callable[[], R]) -> R | None:
        """See it through an outage or a deadlock, since neither is the job's fault."""
        while not self.is_abandoned:
            try:
                return transaction()
            except (StoreUnavailableError, DeadlockDetected) as error:
                log.warning("job not saved yet", cause=error)
        return None

    def _complete(self, conn: Connection, outcome: Outcome) -> bool:
        status = claims.lock(conn, self.claim)
        if status is not JobStatus.IN_PROGRESS:
            # Completed under this very claim means that the reply to our commit was lost.
            return status is JobStatus.COMPLETED
        priority = claims.complete(conn, self.claim, outcome.save(conn))
        if priority is not None and priority != self.job.priority:
            self.job = replace(self.job, priority=priority)
        if self._handler.follow:
            self._handler.follow(conn, self._task)
        return True

    def _fail(self, error: BaseException) -> None:
        verdict = policy.judge(error, self.job, self._handler.task.max_retries, self._timing)
        if not self._commit(lambda: self._db.run(self._set_back, verdict, error)):
            return
        details = {
            "description": self.job.description,
            "error": codec.error_text(error),
            "exc_info": None if isinstance(error, TieoutError) else error,
        }
        if verdict.status is JobStatus.FAILED:
            log.warning("job failed", **details)
        else:
            wait = round(verdict.wait.total_seconds(), 1)
            log.warning("job will run again", setback=verdict.setback, wait=wait, **details)

    def _set_back(self, conn: Connection, verdict: NextStep, error: BaseException) -> bool:
        if not claims.set_back(conn, self.claim, verdict, codec.error_text(error)):
            return False
        if verdict.status is JobStatus.FAILED and self._task is not None:
            if self._handler.on_failure:
                _try_hook(conn, self._handler.on_failure, self._task, error)
            if self._handler.follow:
                _try_hook(conn, self._handler.follow, self._task)
        return True


def _try_hook(conn: Connection, hook: Callable[..., None], *arguments: object) -> None:
    """A hook that is broken must not keep its job from failing."""
    try:
        with conn.transaction():
            hook(conn, *arguments)
    except Exception as error:
        if is_transient(error) or isinstance(error, DeadlockDetected):
            raise
        log.exception("a failed job's hook failed too")
