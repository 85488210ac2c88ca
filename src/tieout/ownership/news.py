"""What is worth telling: a trade that was the insider's choice, and a cluster as it forms."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from psycopg.types.json import Jsonb

from tieout.db import Connection
from tieout.filings import companies, parses
from tieout.filings.models import Company
from tieout.filings.store import filing as filing_with
from tieout.jobs import outbox
from tieout.ownership import clusters, store
from tieout.ownership.activity import activity_of, trades_in
from tieout.ownership.kinds import BOUGHT, SOLD
from tieout.ownership.models import BuyingCluster, InsiderTrade, OwnershipFiling, TradeKind

CLUSTER_FORMED = "insiders.cluster"
_STILL_NEWS = timedelta(days=7)
_CONTEXT = 3 * clusters.WINDOW
"""How far back the filings are read that a newer one may amend, repeat or form a cluster with."""
_CHOSEN = (TradeKind.PURCHASE, TradeKind.DISCRETIONARY_SALE)
# Most sales are planned, so many filings are looked at for each that is news.
_LOOKED_AT_FOR_EACH = 10


@dataclass(frozen=True)
class InsiderNews:
    company: Company
    filing: OwnershipFiling
    trades: tuple[InsiderTrade, ...]
    cluster: BuyingCluster | None
    """The cluster of which this is the latest filing."""


def latest(conn: Connection, ciks: Collection[int], limit: int) -> list[InsiderNews]:
    """The filings with an open-market purchase or a discretionary sale, newest first."""
    dealt = [Jsonb({"rows": [{"change": {"code": code}}]}) for code in (BOUGHT, SOLD)]
    query = """SELECT cik, min(filed) FROM (
                   SELECT cik, filed FROM filings JOIN parses ON parses.id = parse_id
                   WHERE cik = ANY(%s) AND (ownership @> %s OR ownership @> %s)
                   ORDER BY filed DESC LIMIT %s
               ) newest GROUP BY cik"""
    rows = conn.execute(query, [list(ciks), *dealt, limit * _LOOKED_AT_FOR_EACH]).fetchall()
    return _newest(conn, dict(rows), _CHOSEN, limit)


def latest_buying(conn: Connection, limit: int) -> list[InsiderNews]:
    """The watched companies' filings with an open-market purchase, newest first."""
    # The test of a parse is spelt as in the index `parses_with_purchases`.
    query = """SELECT cik, min(filed) FROM (
                   SELECT cik, filed
                   FROM parses JOIN filings ON parses.id = parse_id JOIN watchlist USING (cik)
                   WHERE ownership @> '{"rows": [{"change": {"code": "P"}}]}'
                   ORDER BY filed DESC LIMIT %s
               ) newest GROUP BY cik"""
    return _newest(conn, dict(conn.execute(query, [limit]).fetchall()), [TradeKind.PURCHASE], limit)


def _newest(
    conn: Connection, since: Mapping[int, date], kinds: Collection[TradeKind], limit: int
) -> list[InsiderNews]:
    found = [
        news
        for company in companies.companies(conn, since)
        for news in _news_of(conn, company, since[company.cik], kinds)
    ]
    found.sort(key=lambda news: (news.filing.filed, news.filing.accession or ""), reverse=True)
    return found[:limit]


def _news_of(
    conn: Connection, company: Company, since: date, kinds: Collection[TradeKind]
) -> list[InsiderNews]:
    activity = store.activity(conn, company.cik, since=since - _CONTEXT)
    chosen = [t for t in activity.transactions if t.kind in kinds and t.filing.filed >= since]
    closed_by = {
        max((each.filing for each in cluster.purchases), key=activity.filings.index): cluster
        for cluster in activity.clusters
    }
    return [
        InsiderNews(
            company=company,
            filing=filing,
            trades=tuple(trades_in(each for each in chosen if each.filing is filing)),
            cluster=closed_by.get(filing),
        )
        for filing in dict.fromkeys(each.filing for each in chosen)
    ]


def recent_cluster(conn: Connection, cik: int) -> BuyingCluster | None:
    """The latest, if it became public in the last month."""
    today = store.today(conn)
    found = store.activity(conn, cik, since=today - _CONTEXT).clusters
    return found[-1] if found and found[-1].filed > today - clusters.WINDOW else None


def announce_cluster(conn: Connection, cik: int, accession: str) -> None:
    """Publish an event if the filing makes a cluster where there was none, and that is recent."""
    today, filing = store.today(conn), filing_with(conn, accession, cik)
    if not (filing and filing.parse_id and filing.filed >= today - clusters.WINDOW - _STILL_NEWS):
        return
    report = parses.ownership(conn, [filing.parse_id]).get(filing.parse_id)
    if not (report and any(row.change and row.change.code == BOUGHT for row in report.rows)):
        return
    now = store.activity(conn, cik, since=today - _CONTEXT)
    before = activity_of((f for f in now.filings if f.accession != accession), now.as_of)
    for cluster in now.clusters:
        is_known = any(c.start <= cluster.end and cluster.start <= c.end for c in before.clusters)
        if not is_known and cluster.filed >= today - _STILL_NEWS:
            outbox.publish(conn, CLUSTER_FORMED, {"cik": cik, "accession": accession})
