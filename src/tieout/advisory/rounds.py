"""The orchestrator's recurring work. Any number may do it at once: none enqueues a note twice."""

from datetime import date, timedelta

from tieout.advisory import intake, policy, sessions, store, triggers
from tieout.advisory.models import ExitReason, WriteNote
from tieout.advisory.policy import Policy
from tieout.changes import store as changes
from tieout.changes.models import TopicStatus
from tieout.db import Connection, Database
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.filings.naming import ticker_key
from tieout.financials.earnings.tasks import RELEASED
from tieout.jobs import outbox, queue
from tieout.jobs.models import Event
from tieout.jobs.tasks import Priority
from tieout.ownership.news import CLUSTER_FORMED
from tieout.research import store as research
from tieout.research.report.models import Report
from tieout.research.tasks import PUBLISHED

STALE_BACKLOG = 1000
"""The scan keeps only the oldest so many waiting: no model writes more than that in a minute."""
_READER = "advisory"
_READER_LOCK = 0x6164_7669_736F
_PUBLICATIONS_AT_ONCE = 20
_CALL_FOR_A_NOTE = (RELEASED, CLUSTER_FORMED)
_STILL_NEWS = timedelta(days=7)


def scan(conn: Connection, base: Policy) -> int:
    """Enqueue the stale notes, and count them."""
    in_force = policy.in_force(conn, base)
    if not in_force.is_event_driven:
        return 0
    stale = store.stale(conn, timedelta(seconds=in_force.stale_seconds), STALE_BACKLOG)
    return queue.enqueue_all(conn, map(WriteNote, stale), priority=Priority.HIGH)


def follow_research(conn: Connection, base: Policy) -> int:
    """A new page changes its symbols' inputs.

    A material filing, a release or a cluster of insiders' buys calls for a note.
    """
    conn.execute("SELECT pg_advisory_xact_lock(%s)", [_READER_LOCK])
    after, end = outbox.cursor(conn, _READER), outbox.latest_position(conn)
    if after >= end:
        return 0
    topics = [PUBLISHED, *_CALL_FOR_A_NOTE]
    events = outbox.read(conn, after, topics=topics, limit=_PUBLICATIONS_AT_ONCE)
    in_force = policy.in_force(conn, base)
    triggered: dict[str, bool] = {}
    for event in events:
        for company, is_called_for in _subjects(conn, event, in_force):
            tickers = [ticker_key(ticker) for ticker in company.tickers]
            for symbol in store.tracked_among(conn, tickers) or tickers[:is_called_for]:
                triggered[symbol] = triggered.get(symbol) or is_called_for
    outbox.advance(conn, _READER, events[-1].position if events else end)
    locked = store.lock(conn, triggered)
    revised = (triggers.revised(locked[s], is_news=True, triggers=triggered[s]) for s in locked)
    return intake.apply(conn, in_force, locked, revised)


def _subjects(conn: Connection, event: Event, in_force: Policy) -> list[tuple[Company, bool]]:
    """The company that the event is about, if it is stored, and whether it calls for a note."""
    cik = event.payload["cik"]
    if event.topic in _CALL_FOR_A_NOTE:
        return [(each, in_force.is_event_driven) for each in companies.companies(conn, [cik])]
    if page := research.report(conn, cik, event.payload["version"]):
        return [(page.company, in_force.is_event_driven and _has_material_news(conn, page))]
    return []


def _has_material_news(conn: Connection, page: Report) -> bool:
    """Whether a filing that is new to the page states a flag, or does more than reword."""
    cik = page.company.cik
    earlier = research.report(conn, cik, page.version - 1)
    known = {f.accession: f.filed for f in earlier.filings if f.parse_id} if earlier else {}
    # Older filings that come in later, as with a first report, are history and not news.
    today = page.published_at.date() if page.published_at else date.max
    since = max(known.values(), default=today - _STILL_NEWS)
    new = {f.accession for f in page.filings if f.filed >= since} - known.keys()
    return any(
        summary.flags
        or any(
            topic.status is not TopicStatus.REWORDED
            for topic in changes.top_topics(conn, cik, summary.accession)
        )
        for summary in changes.summaries(conn, cik)
        if summary.accession in new
    )


class SessionMonitor:
    """Ends the sessions of workers that are gone."""

    def __init__(self, db: Database, base: Policy) -> None:
        self._db = db
        self._base = base
        self._suspects: set[str] = set()

    def look(self) -> None:
        """It takes two looks in a row, since after an outage every worker seems gone at first."""
        suspects, self._suspects = self._suspects, set()
        self._suspects = self._db.run(self._end_among, suspects)

    def _end_among(self, conn: Connection, suspects: set[str]) -> set[str]:
        idle = timedelta(seconds=policy.in_force(conn, self._base).idle_seconds)
        missing = sessions.missing(conn, idle)
        for session_id in sorted(missing & suspects):
            sessions.end(conn, session_id, ExitReason.VANISHED)
        return missing - suspects
