"""Which workers are alive, and taking jobs back from those that are not."""

import os
import socket
from collections.abc import Collection, Mapping
from datetime import timedelta

from tieout.db import Connection, fetch_all, fetch_value
from tieout.jobs.claims import LOG_ATTEMPT, JobClaim
from tieout.jobs.models import LiveWorker, Setback
from tieout.jobs.queue import wake_workers

_FORGET_AFTER = timedelta(hours=1)


def live_workers(conn: Connection) -> list[LiveWorker]:
    return fetch_all(
        conn,
        LiveWorker,
        """
        SELECT id, host, pid, types, slots, started_at, seen_at, (
            SELECT count(*) FROM jobs WHERE status = 'in_progress' AND worker_id = workers.id
        ) AS running
        FROM workers WHERE expires_at > now() ORDER BY started_at
        """,
    )


def check_in(
    conn: Connection, worker_id: str, types: Collection[str], slots: int, lease: float
) -> bool:
    """Record a heartbeat. True if this worker has had the database for a whole lease.

    Only then may it reap: after an outage every lease has lapsed, though nobody died.
    """
    steady: bool = fetch_value(
        conn,
        """
        INSERT INTO workers (id, host, pid, types, slots, expires_at, steady_since)
        VALUES (%(id)s, %(host)s, %(pid)s, %(types)s, %(slots)s, now() + %(lease)s,
            pg_postmaster_start_time())
        ON CONFLICT (id) DO UPDATE SET seen_at = now(), expires_at = excluded.expires_at,
            steady_since = CASE WHEN workers.seen_at < now() - %(lease)s / 2 THEN now()
                ELSE greatest(workers.steady_since, excluded.steady_since) END
        RETURNING steady_since < now() - %(lease)s
        """,
        {
            "id": worker_id,
            "host": socket.gethostname(),
            "pid": os.getpid(),
            "types": sorted(types),
            "slots": slots,
            "lease": timedelta(seconds=lease),
        },
    )
    return steady


def check_out(conn: Connection, worker_id: str) -> None:
    conn.execute(
        "DELETE FROM workers WHERE id = %s OR expires_at < now() - %s", [worker_id, _FORGET_AFTER]
    )


def record_waits(conn: Connection, waits: Mapping[JobClaim, str]) -> None:
    """A row that its job has locked is passed over, since a heartbeat must never be held up."""
    for claim, what in waits.items():
        conn.execute(
            """
            UPDATE jobs SET waiting_for = %(what)s WHERE id = (
                SELECT id FROM jobs
                WHERE id = %(id)s AND claim_token = %(token)s AND waiting_for <> %(what)s
                FOR UPDATE SKIP LOCKED
            )
            """,
            {"id": claim.job_id, "token": claim.token, "what": what},
        )


def renew(conn: Connection, claims: Collection[JobClaim], lease: float) -> set[JobClaim]:
    """Extend the leases, and return the claims that were cancelled or taken away."""
    if not claims:
        return set()
    kept = conn.execute(
        """
        WITH renewed AS (
            UPDATE jobs SET lease_expires_at = now() + make_interval(secs => %(lease)s)
            WHERE id = ANY(array(
                SELECT id FROM jobs
                WHERE id = ANY(%(ids)s) AND claim_token = ANY(%(tokens)s) AND status = 'in_progress'
                FOR NO KEY UPDATE SKIP LOCKED
            ))
        )
        SELECT id, claim_token FROM jobs WHERE id = ANY(%(ids)s)
        """,
        {
            "ids": [claim.job_id for claim in claims],
            "tokens": [claim.token for claim in claims],
            "lease": lease,
        },
    )
    return set(claims) - {JobClaim(*row) for row in kept}


def reap(conn: Connection) -> list[int]:
    """Return the jobs whose lease has lapsed to `pending`."""
    return _take_back(conn, "lease_expires_at < now()", "Its worker stopped answering.")


def bury(conn: Connection, pid: int, cause: str) -> list[int]:
    """The same at once, for a process on this machine that is known to have died."""
    query = "DELETE FROM workers WHERE host = %s AND pid = %s RETURNING id"
    dead = [worker_id for (worker_id,) in conn.execute(query, [socket.gethostname(), pid])]
    return _take_back(conn, "worker_id = ANY(%(dead)s)", f"Its worker {cause}.", dead=dead)


def _take_back(conn: Connection, condition: str, error: str, **params: object) -> list[int]:
    rows = conn.execute(
        f"""
        UPDATE jobs SET status = 'pending', claim_token = NULL, lease_expires_at = NULL,
            crash_count = crash_count + 1, {LOG_ATTEMPT}
        WHERE id = ANY(array(
            SELECT id FROM jobs WHERE status = 'in_progress' AND {condition} FOR UPDATE SKIP LOCKED
        ))
        RETURNING id
        """,
        {"setback": Setback.CRASH.value, "error": error, **params},
    ).fetchall()
    if rows:
        wake_workers(conn)
    return [job_id for (job_id,) in rows]
