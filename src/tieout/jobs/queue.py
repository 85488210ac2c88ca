"""Adding jobs, in the caller's transaction."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from uuid import uuid5

from tieout.db import Connection, fetch_one
from tieout.db.database import operation_id
from tieout.jobs import codec
from tieout.jobs.models import Enqueued
from tieout.jobs.tasks import Priority, Task

CHANNEL = "tieout_jobs"

# The unique indexes are what rule duplicates out. Leaving out the twins that are already visible
# is for lock order: an insert would wait for a twin that is being finished, and the finishing
# transaction may be waiting for a lock of ours.
_INSERT = f"""
    WITH wanted AS (
        SELECT wanted.*, twin.id AS twin_id, twin.priority AS twin_priority
        FROM jsonb_to_recordset(%(rows)s) AS wanted (
            type text, key text, params jsonb, cik bigint, description text, priority smallint,
            idempotency_key uuid
        )
        LEFT JOIN LATERAL (
            SELECT id, priority FROM jobs WHERE key = wanted.key AND finished_at IS NULL LIMIT 1
        ) twin ON true
    ), hurried AS (
        UPDATE jobs SET priority = wanted.priority
        FROM wanted, LATERAL (
            SELECT id FROM jobs WHERE id = twin_id AND finished_at IS NULL FOR UPDATE SKIP LOCKED
        ) unlocked
        WHERE wanted.priority < twin_priority AND jobs.id = unlocked.id
        RETURNING jobs.type, jobs.priority
    ), numbered AS MATERIALIZED (
        SELECT nextval('jobs_id_seq') AS id, * FROM wanted WHERE twin_id IS NULL
    ), added AS (
        INSERT INTO jobs (
            id, type, key, params, cik, description, priority, idempotency_key, scheduled_at
        )
        SELECT id, type, key, params, cik, description, priority, idempotency_key, now() + %(delay)s
        FROM numbered
        ORDER BY key  -- so that two batches that overlap cannot deadlock
        ON CONFLICT DO NOTHING
        RETURNING id, type, priority
    )
    SELECT array(SELECT id FROM added), (
        -- NOTIFY makes commits take turns, and behind a backlog no worker needs waking.
        SELECT pg_notify('{CHANNEL}', '')
        FROM (SELECT type, priority FROM added UNION SELECT type, priority FROM hurried) lane
        WHERE (
            SELECT scheduled_at FROM jobs
            WHERE type = lane.type AND priority = lane.priority AND status IN ('pending', 'backoff')
                AND scheduled_at <= now()
            ORDER BY scheduled_at LIMIT 1
        ) IS NULL
        LIMIT 1
    )
"""

_FIND = """
    SELECT id, true AS is_new FROM jobs WHERE idempotency_key = %(idempotency_key)s
    UNION ALL
    SELECT id, false FROM jobs WHERE key = %(key)s AND finished_at IS NULL
    ORDER BY is_new DESC LIMIT 1
"""


def enqueue(
    conn: Connection,
    task: Task,
    *,
    priority: Priority | None = None,
    delay: timedelta | None = None,
) -> Enqueued:
    """Add a job, unless its twin waits or runs. The twin then gets the more urgent priority."""
    row = _row(task, priority)
    while True:
        if added := _insert(conn, [row], delay):
            return Enqueued(added[0], is_new=True)
        # Nothing is found if the twin finished between the two statements.
        if found := fetch_one(conn, Enqueued, _FIND, row):
            return found


def enqueue_all(
    conn: Connection,
    tasks: Iterable[Task],
    *,
    priority: Priority | None = None,
    delay: timedelta | None = None,
) -> int:
    """As `enqueue`, in one statement and in the order given. Returns how many were added."""
    rows = [_row(task, priority) for task in tasks]
    return len(_insert(conn, rows, delay)) if rows else 0


def wake_workers(conn: Connection) -> None:
    """Have idle workers look for a job as soon as this transaction commits."""
    conn.execute(f"NOTIFY {CHANNEL}")


def _row(task: Task, priority: Priority | None) -> Mapping[str, object]:
    key = task.key
    return {
        "type": task.type,
        "key": key,
        "params": codec.params_of(task),
        "cik": getattr(task, "cik", None),
        "description": task.describe(),
        "priority": task.priority if priority is None else priority,
        "idempotency_key": uuid5(operation_id(), key),
    }


def _insert(
    conn: Connection, rows: list[Mapping[str, object]], delay: timedelta | None
) -> list[int]:
    params = {"rows": codec.as_jsonb(rows), "delay": delay or timedelta()}
    [(added, _)] = conn.execute(_INSERT, params)
    return list(added)
