"""Wait for a note, and write it in this process if no worker takes the job."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack

from tieout.advisory import policy, store
from tieout.advisory.models import AdvisoryNote, WriteNote
from tieout.db import Database
from tieout.errors import ConfigError, TieoutError
from tieout.jobs import records
from tieout.runtime.processes.foreground import ForegroundWork, StalledError, run_worker
from tieout.runtime.settings.advisory import base_policy, provider_problem
from tieout.runtime.settings.general import Settings

_PATIENCE = 2.5
_MOST_BACKOFFS = 3


def wait_for_note(settings: Settings, db: Database, job_id: int) -> AdvisoryNote:
    with ExitStack() as stack:

        def start_worker() -> Future[None]:
            in_force = db.run(policy.in_force, base_policy())
            if problem := in_force.why_parked or provider_problem(settings, db, in_force):
                raise ConfigError(problem)
            return run_worker(stack, settings, db, [WriteNote.type])

        try:
            job = _NoteWork(db, job_id, start_worker).wait_for_job(job_id, _MOST_BACKOFFS)
        except StalledError as error:
            raise StalledError(f"{error} It stays queued as job {job_id}.") from None
    if note := db.run(store.note_of_job, job_id):
        return note
    raise TieoutError(job.error or f"Job {job_id} was cancelled.")


class _NoteWork(ForegroundWork):
    """A live worker may be parked by its own environment, and only waiting shows that."""

    def __init__(self, db: Database, job_id: int, start_worker: Callable[[], Future[None]]) -> None:
        super().__init__(db, [WriteNote.type], start_worker)
        self._job_id = job_id
        self._deadline = time.monotonic() + _PATIENCE

    def is_needed(self) -> bool:
        if time.monotonic() > self._deadline:
            job = self._db.run(records.get, self._job_id)
            if job and not job.started_at:
                return True
        return super().is_needed()
