"""What is misconfigured, and how to fix it. No check migrates the store or calls a model."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing

from tieout.db import Database
from tieout.errors import TieoutError
from tieout.runtime.doctor import machine, models, services, store
from tieout.runtime.doctor.findings import Diagnosis, Level
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.store import database_url

__all__ = ["Diagnosis", "Level", "examine"]


def examine(more_hosts: Sequence[str] = ()) -> Iterator[Diagnosis]:
    """Goes on past a fault, leaving out only the checks that depend on it."""
    wrong_settings = list(machine.settings())
    yield from wrong_settings
    if any(finding.level is Level.FAULT for finding in wrong_settings):
        return
    settings = read(Settings)
    yield from machine.disk(settings)
    with ExitStack() as stack:
        db = None
        try:
            url = stack.enter_context(database_url(settings))
            reached = stack.enter_context(closing(Database(url)))
            yield reached.run(store.server, is_embedded=settings.database_url is None)
            schema = reached.run(store.schema)
            yield schema
            db = reached if schema.level is Level.OK else None
        except (TieoutError, OSError) as error:
            yield Diagnosis.fault("Database", error)
        yield from _or_its_fault("EDGAR", lambda: services.edgar(settings, db))
        yield from _or_its_fault("Models", lambda: models.check(more_hosts))
        yield from _or_its_fault("Advisory", lambda: services.advisory(settings, db))
        yield from _or_its_fault("Broker", services.broker)
        yield from _or_its_fault("Alerts", lambda: services.alerts(db))
        if db:
            yield from db.run(store.queue)


def _or_its_fault(subject: str, check: Callable[[], Iterator[Diagnosis]]) -> Iterator[Diagnosis]:
    try:
        yield from check()
    except TieoutError as error:
        yield Diagnosis.fault(subject, error)
