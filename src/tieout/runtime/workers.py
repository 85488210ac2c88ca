"""A worker, built from the settings."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager

from tieout.db import Database
from tieout.errors import ConfigError
from tieout.jobs.worker import Worker
from tieout.pipeline import registry
from tieout.runtime import search
from tieout.runtime.edgar import edgar_of
from tieout.runtime.settings import Settings
from tieout.runtime.writers import Writers, writers


@contextmanager
def worker_of(
    settings: Settings, db: Database, types: Collection[str] = (), choose: Writers | None = None
) -> Iterator[Worker]:
    """For these types of job, or all. `choose` shares the models that the caller has prepared."""
    with (
        closing(edgar_of(settings, db)) as edgar,
        writers(settings, db) as own_writers,
        search.embedder(settings) as embedder,
    ):
        services = registry.Services(db, edgar, choose or own_writers, embedder)
        handlers = {handler.task.type: handler for handler in registry.handlers(services)}
        if unknown := sorted(set(types) - set(handlers)):
            raise ConfigError(
                f"There is no job type {unknown[0]}. The types are: {', '.join(sorted(handlers))}."
            )
        served = [handlers[kind] for kind in types or handlers]
        yield Worker(db, served, slots=settings.worker_slots)
