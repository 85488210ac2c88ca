"""A worker, built from the settings."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from tieout.advisory import tasks as advisory
from tieout.advisory.models import WriteNote
from tieout.advisory.worker_session import NoteWorker
from tieout.advisory.writing import InputReader
from tieout.alerts import store as alerts
from tieout.alerts.models import IDENTITY_REJECTED
from tieout.alerts.tasks import DeliverAlert, deliver
from tieout.db import Database
from tieout.edgar.errors import IdentityError
from tieout.jobs.tasks import Handler, Outcome, Task
from tieout.jobs.worker import Worker
from tieout.pipeline import flow, registry
from tieout.pipeline.company import IngestCompany
from tieout.runtime.settings import search
from tieout.runtime.settings.advisory import base_policy, providers_of
from tieout.runtime.settings.alerts import reporting, senders
from tieout.runtime.settings.edgar import edgar_of
from tieout.runtime.settings.general import Settings
from tieout.runtime.settings.writers import Writers, writers


@contextmanager
def worker_of(
    settings: Settings, db: Database, types: Collection[str] = (), choose: Writers | None = None
) -> Iterator[Worker]:
    """For these types of job, or all. `choose` shares the models that the caller has prepared."""
    with (
        ExitStack() as stack,
        closing(edgar_of(settings, db)) as edgar,
        writers(settings, db) as own_writers,
        search.embedder(settings) as embedder,
    ):
        chosen = choose or own_writers
        services = registry.Services(db, edgar, chosen, embedder, chosen.inference)
        handlers = {handler.task.type: handler for handler in registry.handlers(services)}
        served, gates = types or registry.JOB_TYPES, {}
        for kind in (*flow.INGESTING.types, *flow.BACKGROUND.types):
            handlers[kind] = _watching_identity(db, handlers[kind])
        # Only a worker that serves these reads their settings, and so can fail on them.
        if DeliverAlert.type in served:
            send = partial(deliver, db=db, senders=senders())
            handlers[DeliverAlert.type] = Handler(DeliverAlert, send)
        if WriteNote.type in served:
            providers = stack.enter_context(providers_of(settings, db))
            note_worker = stack.enter_context(closing(NoteWorker(db, base_policy(), providers)))
            handlers[WriteNote.type] = advisory.handler(note_worker, InputReader(db))
            gates[WriteNote.type] = note_worker.is_open
        yield Worker(
            db, [handlers[kind] for kind in served], slots=settings.worker_slots, gates=gates
        )


def _watching_identity(db: Database, handler: Handler[Any]) -> Handler[Any]:
    def run(task: Task) -> Outcome:
        with reporting(db, IDENTITY_REJECTED, IdentityError):
            outcome = handler.run(task)
        # A filing may already be in the store, but a company's list always comes from EDGAR.
        if isinstance(task, IngestCompany):
            db.run(alerts.resolve, IDENTITY_REJECTED)
        return outcome

    return replace(handler, run=run)
