"""What the routes, the pages and the CLI ask of the service. It only reads and writes rows.

`base` is always the policy of the caller's environment, which the stored row then overrides.
"""

from collections.abc import Sequence
from datetime import timedelta

from tieout.advisory import policy, sessions, store
from tieout.advisory.models import Overview, State, WriteNote
from tieout.advisory.policy import Policy, SwitchedOffError
from tieout.advisory.symbols import SymbolFinder, key_of
from tieout.db import Connection, fetch_value
from tieout.filings import companies, watchlist
from tieout.jobs import control, queue
from tieout.jobs.models import Enqueued
from tieout.jobs.tasks import Priority

_ERROR_LASTS = timedelta(seconds=30)
_COOLDOWN_LASTS = timedelta(minutes=5)


def overview(conn: Connection, base: Policy) -> Overview:
    overrides = policy.overrides(conn)
    in_force = base.under(overrides)
    [(at, has_error, pending, has_fresh_note, tracked)] = conn.execute(
        """SELECT now(),
               (SELECT max(error_at) FROM llm_advisory.sessions) > now() - %s,
               -- Apart, so that each count reads one partial index and no finished job.
               (SELECT count(*) FROM llm_advisory.jobs WHERE status IN ('pending', 'backoff'))
                   + (SELECT count(*) FROM llm_advisory.jobs WHERE status = 'in_progress'),
               (SELECT created_at FROM llm_advisory.notes ORDER BY id DESC LIMIT 1) > now() - %s,
               (SELECT count(*) FROM llm_advisory.symbols)""",
        [_ERROR_LASTS, _COOLDOWN_LASTS],
    )
    applying = {
        State.DISABLED: not in_force.enabled,
        State.ERROR: has_error,
        State.ACTIVE: pending,
        State.COOLDOWN: has_fresh_note,
    }
    state = next((state for state, applies in applying.items() if applies), State.ARMED)
    last_session = next(iter(sessions.latest(conn, 1)), None)
    return Overview(state, in_force, overrides, pending, tracked, last_session, at)


def request_from_site(conn: Connection, base: Policy, symbol: str) -> Enqueued:
    """With only the workers off, the job waits for them."""
    if refusal := policy.in_force(conn, base).why_site_is_refused:
        raise SwitchedOffError(refusal)
    return _request(conn, symbol)


def request_now(conn: Connection, base: Policy, symbol: str) -> Enqueued:
    """For a caller that waits for the note, in any mode."""
    _require_workers(conn, base)
    return _request(conn, symbol)


def brief(conn: Connection, base: Policy, symbols: Sequence[str] | None = None) -> list[int]:
    """Ask for a note on each symbol, or on the watchlist. Returns each one's job, new or not."""
    in_force = policy.in_force(conn, base)
    if not in_force.enabled:
        raise SwitchedOffError(in_force.why_parked)
    if symbols is None:
        watched = companies.companies(conn, watchlist.watched(conn))
        symbols = [company.tickers[0] for company in watched if company.tickers]
    tasks = [WriteNote(key) for key in dict.fromkeys(map(SymbolFinder(conn).symbol, symbols))]
    # Below the interactive lane, where a long list would hold up a trader's one request.
    queue.enqueue_all(conn, tasks, priority=Priority.HIGH)
    rows = conn.execute(
        """SELECT id FROM unnest(%s::text[]) WITH ORDINALITY AS wanted (key, place)
           JOIN jobs USING (key) WHERE finished_at IS NULL ORDER BY place""",
        [[task.key for task in tasks]],
    )
    return [job_id for (job_id,) in rows]


def wake_workers(conn: Connection, base: Policy) -> None:
    _require_workers(conn, base)
    queue.wake_workers(conn)


def has_pending_job(conn: Connection, symbol: str) -> bool:
    query = "SELECT true FROM jobs WHERE key = %s AND finished_at IS NULL"
    return bool(fetch_value(conn, query, [WriteNote(key_of(symbol)).key]))


def remove(conn: Connection, typed: str) -> bool:
    """Forget a symbol, its notes and any request for one. False if there was nothing of it.

    No name is resolved: removing a mistaken APPLE must leave AAPL alone.
    """
    symbol = key_of(typed)
    query = "SELECT id FROM jobs WHERE key = %s AND finished_at IS NULL"
    job_id = fetch_value(conn, query, [WriteNote(symbol).key])
    was_pending = job_id is not None and control.cancel(conn, job_id)
    return store.forget(conn, symbol) or was_pending


def _request(conn: Connection, symbol: str) -> Enqueued:
    job = queue.enqueue(conn, WriteNote(SymbolFinder(conn).symbol(symbol)))
    if not job.is_new:
        # Someone is waiting now, so the job need not sit out a debounce or a backoff.
        control.retry(conn, job.id)
    return job


def _require_workers(conn: Connection, base: Policy) -> None:
    if refusal := policy.in_force(conn, base).why_parked:
        raise SwitchedOffError(refusal)
