"""What the scheduler does on each round. Any number may run: none enqueues anything twice."""

from collections.abc import Collection
from datetime import timedelta

from tieout.db import Connection, Database, fetch_value
from tieout.edgar.client import Edgar
from tieout.filings import companies, store, watchlist
from tieout.filings.edgar import listing_gaps, polling, state
from tieout.filings.models import Company
from tieout.filings.tasks import ListBackground
from tieout.jobs import control, queue, records
from tieout.jobs.tasks import Priority
from tieout.logs import log
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany
from tieout.pipeline.reconcile import Backfill
from tieout.research import store as research

_BACKFILL_LOCK = 0x6261_636B
_ASKED_AGAIN = "asked again"
_HOUR = timedelta(hours=1)


def poll_edgar(db: Database, edgar: Edgar) -> int:
    """Enqueue the watched companies' new filings, and count them."""
    if not db.run(watchlist.watched):
        return 0
    db.run(_list_newly_watched)
    db.run(_ask_again)
    return sum(db.run(_take_in, batch) for batch in polling.announcements(db, edgar))


def keep_house(db: Database, reconcile_every: timedelta) -> None:
    db.run(_backfill_if_due, reconcile_every)
    # Workers prune one batch a minute, which a large backfill's rows would outrun.
    while db.run(control.prune):
        pass


def follow(conn: Connection, chosen: Collection[Company]) -> None:
    """Put companies on the watchlist, and have those that are new to it researched."""
    for company in chosen:
        companies.add(conn, company)
    _refresh_companies(conn, watchlist.add(conn, [company.cik for company in chosen]))


def _refresh_companies(conn: Connection, ciks: Collection[int]) -> None:
    queue.enqueue_all(conn, [_listing(conn, cik) for cik in sorted(ciks)])


def _listing(conn: Connection, cik: int, announced: str | None = None) -> IngestCompany:
    return IngestCompany(cik, research.coverage(conn, cik).years, announced=announced)


def _list_newly_watched(conn: Connection) -> None:
    """`watch add` enqueues this itself; here a cancelled or pruned job is made up for."""
    unlisted = set(watchlist.watched(conn)) - watchlist.listed(conn)
    untried = [
        cik
        for cik in unlisted
        if not any(job.is_permanent for job in records.given_up(conn, cik).values())
    ]
    _refresh_companies(conn, untried)


def _ask_again(conn: Connection) -> None:
    """For what EDGAR should have had and did not: at each poll for an hour, and then hourly."""
    is_hourly = not state.recall(conn, _ASKED_AGAIN, _HOUR)
    if is_hourly:
        state.remember(conn, _ASKED_AGAIN, True)
    watched = set(watchlist.watched(conn))
    _refresh_companies(conn, watched & listing_gaps.awaited(conn, None if is_hourly else _HOUR))
    for filing in store.awaited(conn, flow.AWAITED_FOR if is_hourly else _HOUR):
        if filing.cik in watched:
            flow.fetch_again(conn, filing)


def _take_in(conn: Connection, batch: polling.Announcements) -> int:
    new = batch.save(conn)
    for filing in new:
        log.info("new filing", company=filing.cik, form=filing.form, accession=filing.accession)
    # Only the company's own list gives each filing's period and document, and it has renames too.
    latest = {filing.cik: filing.accession for filing in new if not filing.spec.is_background}
    listings = [_listing(conn, cik, latest[cik]) for cik in sorted(latest)]
    urgent = {filing.cik for filing in new if flow.may_be_a_release(filing)}
    queue.enqueue_all(conn, [t for t in listings if t.cik in urgent], priority=Priority.INTERACTIVE)
    queue.enqueue_all(conn, [t for t in listings if t.cik not in urgent])
    others = {filing.cik: filing.accession for filing in new if filing.cik not in latest}
    for cik in sorted(others):
        queue.enqueue(conn, ListBackground(cik, research.coverage(conn, cik).years, others[cik]))
    return len(new)


def _backfill_if_due(conn: Connection, every: timedelta) -> None:
    conn.execute("SELECT pg_advisory_xact_lock(%s)", [_BACKFILL_LOCK])
    latest = records.listing(conn, types=[Backfill.type], limit=1)
    if not latest or fetch_value(conn, "SELECT now()") - latest[0].created_at >= every:
        queue.enqueue(conn, Backfill())
