"""Fetch the figures of companies that a comparison names and the market lacks."""

from collections.abc import Sequence
from contextlib import closing

from tieout.db import Connection, Database
from tieout.errors import PermanentError, TieoutError
from tieout.filings.edgar.lookup import Lookup
from tieout.jobs import queue
from tieout.jobs.tasks import Priority
from tieout.market import peers, store
from tieout.market.loading import refreshing
from tieout.market.loading.tasks import RefreshFiler
from tieout.runtime.settings.edgar import edgar_of
from tieout.runtime.settings.general import Settings

# One more try tells a dropped connection from a network that is down.
_BACKOFFS = 2


def absent(db: Database, companies: Sequence[str]) -> list[str]:
    peers.check_count(companies)
    refreshing.take_in_stored(db)
    return [typed for typed in companies if not db.run(_has_figures, typed)]


def fetch(settings: Settings, db: Database, companies: Sequence[str]) -> dict[str, int]:
    """Returns the CIK that each name means."""
    from tieout.runtime.processes.foreground import foreground_work  # every job's code

    with closing(edgar_of(settings, db)) as edgar:
        lookup = Lookup(db, edgar)
        found = {typed: lookup.company(typed) for typed in companies}
    with foreground_work(settings, db, [RefreshFiler.type]) as workers:
        tasks = {company: RefreshFiler(company.cik) for company in found.values()}
        jobs = {c: db.run(queue.enqueue, task, priority=Priority.HIGH) for c, task in tasks.items()}
        for company, queued in jobs.items():
            if (job := workers.wait_for_job(queued.id, _BACKOFFS)).result is None:
                raise TieoutError(f"{company.name}: {job.error or 'its job was cancelled.'}")
            if not db.run(_has_figures, str(company.cik)):
                raise PermanentError(
                    f"EDGAR has no usable XBRL statements for {company.name}. Leave it out."
                )
    return {typed: company.cik for typed, company in found.items()}


def _has_figures(conn: Connection, typed: str) -> bool:
    cik = store.cik_of(conn, typed)
    return bool(cik and store.companies(conn, [cik]))
