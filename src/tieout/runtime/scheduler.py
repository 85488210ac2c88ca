"""The scheduler process."""

import threading
from contextlib import closing
from datetime import timedelta

from tieout.db import Database
from tieout.errors import BusyError, TieoutError
from tieout.logs import log
from tieout.pipeline import schedule
from tieout.runtime.edgar import edgar_of
from tieout.runtime.settings import Settings


def run_once(settings: Settings, db: Database) -> int:
    """One round. Returns how many new filings it found."""
    schedule.keep_house(db, timedelta(hours=settings.reconcile_hours))
    with closing(edgar_of(settings, db)) as edgar:
        return schedule.poll_edgar(db, edgar)


def run(settings: Settings, db: Database, stopping: threading.Event) -> None:
    log.info("scheduler started", poll_seconds=settings.poll_seconds)
    while not stopping.is_set():
        wait = settings.poll_seconds
        try:
            log.info("polled EDGAR", new_filings=run_once(settings, db))
        except TieoutError as error:
            log.warning("poll failed", cause=error)
            if isinstance(error, BusyError):
                wait = max(wait, error.retry_after or 0)
        stopping.wait(wait)
