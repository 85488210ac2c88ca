"""Keep the market fresh: from the daily index, and from the values of researched companies."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

from tieout.core.forms import form_spec
from tieout.core.periods.fiscal import UNEVEN_DAYS
from tieout.db import Connection, Database, fetch_value
from tieout.edgar.client import Edgar
from tieout.filings import companies
from tieout.filings.edgar import polling, state
from tieout.filings.naming import ticker_key
from tieout.filings.store import all_filings_of
from tieout.financials import store as financials
from tieout.financials.earnings import store as earnings
from tieout.financials.earnings.filling import filled
from tieout.financials.standard.versions import StandardValues
from tieout.jobs import queue
from tieout.market.loading import building, store
from tieout.market.loading.building import CompanyUpdate
from tieout.market.loading.profiles import FilerProfile, notice_of
from tieout.market.loading.tasks import RefreshFiler
from tieout.market.store import INDEX_CURSOR, is_loaded


def begin(conn: Connection) -> None:
    """After a whole load: read the index from the day of its newest filing on."""
    query = "SELECT max(last_filed) FROM market_companies WHERE NOT is_from_store"
    newest = fetch_value(conn, query) or fetch_value(
        conn, "SELECT max(last_filed) FROM market_companies"
    )
    if newest:
        through = str(newest - timedelta(days=1))
        state.remember(conn, INDEX_CURSOR, max(through, state.recall(conn, INDEX_CURSOR) or ""))


def follow_index(db: Database, edgar: Edgar) -> int:
    """Enqueue a refresh for each company that has filed since, and count them."""
    if not db.run(is_loaded):
        return 0
    return sum(db.run(_take_in, day) for day in polling.daily_indexes(db, edgar, INDEX_CURSOR))


def _take_in(conn: Connection, day: polling.Announcements) -> int:
    reported = {entry.cik for entry in day.entries if form_spec(entry.form).is_periodic}
    told = {e.cik for e in day.entries if form_spec(e.form).is_current}
    known = store.stamps(conn, told - reported)
    tasks = [*map(RefreshFiler, reported), *(RefreshFiler(cik, with_facts=False) for cik in known)]
    state.remember(conn, day.cursor, day.position)
    return queue.enqueue_all(conn, tasks)


def take_in_stored(db: Database) -> None:
    """So that researched companies can be screened and compared with no load, and are current."""
    by_shard: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for cik, inputs in db.run(store.unseen_builds).items():
        by_shard[store.shard_of(cik)][cik] = inputs
    for unseen in by_shard.values():
        db.run(store.save, [_from_store(db, cik, inputs) for cik, inputs in unseen.items()])


def _from_store(db: Database, cik: int, inputs: str) -> CompanyUpdate:
    company = db.run(companies.company, cik)
    if company is None:
        return CompanyUpdate(cik, store_stamp=inputs)
    tickers = tuple(map(ticker_key, company.tickers))
    notices = (
        notice_of(f.accession, f.filed, f.form, [each.item for each in f.outline])
        for f in db.run(all_filings_of, cik)
    )
    return CompanyUpdate(
        cik=cik,
        profile=FilerProfile(
            company.name, tickers, None, company.industry, tuple(filter(None, notices))
        ),
        values=building.kept(cik, db.run(_with_new_releases, cik)),
        store_stamp=inputs,
    )


def _with_new_releases(conn: Connection, cik: int) -> StandardValues:
    """Those whose reports have not come. An estimate is nothing to screen on."""
    values = financials.every_version(conn, cik)
    closed = values.latest.calendar.latest
    covered = closed.end + timedelta(UNEVEN_DAYS) if closed else date.min
    new = [r for r in earnings.releases(conn, cik) if r.quarter and r.quarter.end > covered]
    latest = filled(values.latest, new)
    final = tuple(value for value in latest.values if not value.is_preliminary)
    return replace(values, latest=replace(latest, values=final))
