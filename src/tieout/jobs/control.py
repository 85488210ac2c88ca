"""What an operator does to the queue."""

from collections.abc import Collection
from datetime import timedelta

from psycopg.errors import UniqueViolation

from tieout.db import Connection, fetch_all
from tieout.jobs.models import Pause
from tieout.jobs.queue import wake_workers

RETENTION = timedelta(days=30)
PRUNE_BATCH = 1000
_DUE_AFRESH = """status = 'pending', scheduled_at = least(scheduled_at, now()), finished_at = NULL,
    is_permanent = false, retry_count = 0, backoff_count = 0, crash_count = 0"""


def retry(conn: Connection, job_id: int) -> bool:
    """Make a failed, cancelled or waiting job due now, with all its retries.

    False when there is no such job, it runs or has completed, or a twin has taken its place.
    """
    try:
        with conn.transaction():
            changed = conn.execute(
                f"""UPDATE jobs SET {_DUE_AFRESH}
                    WHERE id = %s AND status NOT IN ('in_progress', 'completed')""",
                [job_id],
            ).rowcount
    except UniqueViolation:
        return False
    wake_workers(conn)
    return bool(changed)


def retry_failed(conn: Connection, cik: int | None = None) -> int:
    """Retry every failed job, or one company's. Of several for the same work, the latest."""
    retried = conn.execute(
        f"""UPDATE jobs SET {_DUE_AFRESH} WHERE status = 'failed' AND id IN (
                SELECT DISTINCT ON (key) id FROM jobs
                WHERE key IN (SELECT key FROM jobs WHERE status = 'failed'
                              AND (%(cik)s::bigint IS NULL OR cik = %(cik)s))
                ORDER BY key, finished_at IS NULL DESC, status = 'failed' DESC, id DESC)""",
        {"cik": cik},
    ).rowcount
    wake_workers(conn)
    return retried


def cancel(conn: Connection, job_id: int) -> bool:
    """Cancel a waiting or running job; nothing that it found is saved. False if it had finished."""
    return bool(
        conn.execute(
            """
            UPDATE jobs SET status = 'cancelled', finished_at = now(),
                claim_token = NULL, lease_expires_at = NULL
            WHERE id = %s AND finished_at IS NULL
            """,
            [job_id],
        ).rowcount
    )


def pause(
    conn: Connection, types: Collection[str], *, seconds: float | None = None, reason: str = ""
) -> None:
    """Keep every worker from claiming these types. A pause never shortens one that is in force."""
    conn.execute(
        """
        INSERT INTO job_pauses (type, until, reason)
        SELECT unnest(%s::text[]), now() + make_interval(secs => %s), %s
        ON CONFLICT (type) DO UPDATE SET until = excluded.until, reason = excluded.reason
        WHERE coalesce(excluded.until, 'infinity') >= coalesce(job_pauses.until, 'infinity')
        """,
        [sorted(set(types)), seconds, reason],
    )


def resume(conn: Connection, types: Collection[str] | None = None) -> list[str]:
    """Lift the pause on these types, or on all. Returns those that were paused."""
    lifted = [paused.type for paused in pauses(conn) if types is None or paused.type in types]
    conn.execute("DELETE FROM job_pauses WHERE type = ANY(%s)", [lifted])
    wake_workers(conn)
    return lifted


def pauses(conn: Connection) -> list[Pause]:
    query = "SELECT * FROM job_pauses WHERE until IS NULL OR until > now() ORDER BY type"
    return fetch_all(conn, Pause, query)


def prune(conn: Connection, older_than: timedelta = RETENTION) -> int:
    """Delete one batch of the jobs that finished longest ago. Returns how many."""
    return conn.execute(
        """
        DELETE FROM jobs WHERE id = ANY(array(
            SELECT id FROM jobs WHERE finished_at < now() - %s
            ORDER BY finished_at LIMIT %s FOR UPDATE SKIP LOCKED
        ))
        """,
        [older_than, PRUNE_BATCH],
    ).rowcount
