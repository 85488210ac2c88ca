"""The scheduler process."""

import threading
from contextlib import closing, suppress
from datetime import timedelta

from tieout.alerts import store as alerts
from tieout.alerts.models import IDENTITY_REJECTED, SCHEDULER_FAILING
from tieout.db import Connection, Database, StoreUnavailableError
from tieout.edgar.client import Edgar
from tieout.edgar.errors import IdentityError
from tieout.errors import BusyError, TieoutError
from tieout.filings import watchlist
from tieout.filings.edgar import last_poll
from tieout.jobs import codec
from tieout.logs import log
from tieout.market.loading import refreshing
from tieout.pipeline import schedule
from tieout.runtime.settings.alerts import reporting
from tieout.runtime.settings.edgar import edgar_of
from tieout.runtime.settings.general import Settings


def run_once(settings: Settings, db: Database) -> int:
    """One round. Returns how many new filings it found."""
    with (
        reporting(db, SCHEDULER_FAILING, Exception),
        reporting(db, IDENTITY_REJECTED, IdentityError),
        closing(edgar_of(settings, db)) as edgar,
    ):
        schedule.keep_house(db, timedelta(hours=settings.reconcile_hours))
        found = _poll(db, edgar, timedelta(seconds=settings.poll_seconds))
        refreshing.follow_index(db, edgar)
    db.run(_resolve_alerts)
    return found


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


def _poll(db: Database, edgar: Edgar, interval: timedelta) -> int:
    try:
        found = schedule.poll_edgar(db, edgar)
    except Exception as error:
        with suppress(StoreUnavailableError):
            db.run(last_poll.record, interval, codec.error_text(error))
        raise
    db.run(last_poll.record, interval)
    return found


def _resolve_alerts(conn: Connection) -> None:
    alerts.resolve(conn, SCHEDULER_FAILING)
    # With nobody to watch, EDGAR was not asked.
    if watchlist.watched(conn):
        alerts.resolve(conn, IDENTITY_REJECTED)
