"""Taking a job and ending the attempt. Only the holder of a claim's token can end it."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from tieout.db import Connection, fetch_one, fetch_value
from tieout.jobs import codec
from tieout.jobs.models import JOB_COLUMNS, Job, JobStatus
from tieout.jobs.policy import MOST_CRASHES, NextStep, Timing
from tieout.jobs.queue import wake_workers
from tieout.jobs.tasks import Priority, Result

_KEPT_ATTEMPTS = 20
_RELEASE_PATIENCE = "2s"

# Adds the attempt that is ending to the row's log.
LOG_ATTEMPT = f"""
    error = %(error)s,
    attempts = jsonb_path_query_array(
        attempts || jsonb_build_object(
            'worker_id', worker_id, 'started_at', started_at,
            'setback', %(setback)s::text, 'error', %(error)s::text
        ),
        '$[last - {_KEPT_ATTEMPTS - 1} to last]'
    )
"""
_END_ATTEMPT = """
    lease_expires_at = NULL, duration = extract(epoch FROM clock_timestamp() - started_at)
"""
_HELD = "id = %(id)s AND claim_token = %(token)s AND status = 'in_progress'"

_OLDEST_DUE = """
    FROM jobs
    WHERE type = lane.type AND priority = lane.priority AND status IN ('pending', 'backoff')
        AND scheduled_at <= now() AND crash_count <= %(most_crashes)s
    ORDER BY scheduled_at, id LIMIT 1
"""

# Sorting the backlog by age and priority would read all of it. This reads the oldest row of each
# type and level from the index, ranks those few, and locks a row of the first that has one free.
_CLAIM = f"""
    UPDATE jobs SET status = 'in_progress', claim_token = %(token)s, worker_id = %(worker_id)s,
        started_at = now(), lease_expires_at = now() + make_interval(secs => %(lease)s),
        waiting_for = ''
    WHERE id = (
        SELECT free.id
        FROM (
            SELECT lane.*
            FROM (
                SELECT type, priority
                FROM unnest(%(types)s::text[]) AS type, generate_series(0, %(lowest)s::int) priority
                WHERE type NOT IN (SELECT type FROM job_pauses WHERE until IS NULL OR until > now())
            ) lane, LATERAL (SELECT scheduled_at, id {_OLDEST_DUE}) head
            ORDER BY
                lane.priority > {Priority.INTERACTIVE},
                head.scheduled_at + make_interval(secs => lane.priority * %(aging)s::float),
                head.id
        ) lane, LATERAL (SELECT id {_OLDEST_DUE} FOR UPDATE SKIP LOCKED) free
        LIMIT 1
    )
    RETURNING {JOB_COLUMNS}
"""

CLAIM_SETTINGS = {
    # Planning the claim costs several times more than running it. The plan that is kept must use
    # the index even if it was made while the table was nearly empty.
    "plan_cache_mode": "force_generic_plan",
    "enable_seqscan": "off",
    "jit": "off",
    # A claim that a crash of the server forgets is like a lapsed lease: its token saves nothing.
    "synchronous_commit": "off",
}


@dataclass(frozen=True)
class JobClaim:
    job_id: int
    token: UUID


@dataclass(frozen=True)
class ClaimRequest:
    """What a worker is ready to take."""

    worker_id: str
    token: UUID
    types: Collection[str]
    lowest: Priority = Priority.LOW
    most_crashes: int = MOST_CRASHES


def claim(conn: Connection, request: ClaimRequest, timing: Timing) -> Job | None:
    params = {
        "worker_id": request.worker_id,
        "token": request.token,
        "types": list(request.types),
        "lowest": int(request.lowest),
        "most_crashes": request.most_crashes,
        "lease": timing.lease,
        "aging": timing.aging,
    }
    return fetch_one(conn, Job.from_row, _CLAIM, params)


def already_claimed(conn: Connection, request: ClaimRequest) -> Job | None:
    """The job that this request took, when the reply to it was lost."""
    query = f"SELECT {JOB_COLUMNS} FROM jobs WHERE status = 'in_progress' AND claim_token = %s"
    return fetch_one(conn, Job.from_row, query, [request.token])


def lock(conn: Connection, held: JobClaim) -> JobStatus | None:
    """Lock the row and return its status, or None if the claim has been taken away."""
    query = "SELECT status FROM jobs WHERE id = %s AND claim_token = %s FOR NO KEY UPDATE"
    status = fetch_value(conn, query, [held.job_id, held.token])
    return JobStatus(status) if status else None


def complete(conn: Connection, held: JobClaim, result: Result) -> Priority | None:
    """Returns the job's priority, which may have risen while it ran, or None without the claim."""
    priority = fetch_value(
        conn,
        f"""
        UPDATE jobs SET status = 'completed', finished_at = clock_timestamp(), {_END_ATTEMPT},
            result = %(result)s, error = NULL
        WHERE {_HELD} RETURNING priority
        """,
        {"id": held.job_id, "token": held.token, "result": codec.as_jsonb(result)},
    )
    return None if priority is None else Priority(priority)


def set_back(conn: Connection, held: JobClaim, verdict: NextStep, error: str) -> bool:
    return bool(
        conn.execute(
            f"""
            UPDATE jobs SET status = %(status)s, {_END_ATTEMPT}, {LOG_ATTEMPT},
                retry_count = retry_count + (%(status)s::text = 'pending')::int,
                backoff_count = backoff_count + (%(status)s::text = 'backoff')::int,
                is_permanent = %(setback)s::text = 'permanent',
                scheduled_at = clock_timestamp() + %(wait)s,
                finished_at = CASE %(status)s::text WHEN 'failed' THEN clock_timestamp() END
            WHERE {_HELD}
            """,
            {
                "id": held.job_id,
                "token": held.token,
                "status": verdict.status.value,
                "setback": verdict.setback.value,
                "wait": verdict.wait,
                "error": error,
            },
        ).rowcount
    )


def release(conn: Connection, held: JobClaim) -> None:
    """Hand the job back at no cost to it. It keeps its place in the queue.

    A heartbeat locks the row for a moment, and is waited for. A job that hangs while it saves keeps
    it locked, and `LockNotAvailable` is raised.
    """
    conn.execute("SELECT set_config('lock_timeout', %s, true)", [_RELEASE_PATIENCE])
    conn.execute(
        f"UPDATE jobs SET status = 'pending', claim_token = NULL, {_END_ATTEMPT} WHERE {_HELD}",
        {"id": held.job_id, "token": held.token},
    )
    wake_workers(conn)


def seconds_until_work(conn: Connection, types: Collection[str]) -> float | None:
    """Until a job of these types is due, pauses allowed for; 0 while one runs; None if never."""
    seconds: float | None = fetch_value(
        conn,
        f"""
        SELECT extract(epoch FROM min(due) - now())::float FROM (
            SELECT now() AS due FROM jobs WHERE status = 'in_progress' AND type = ANY(%(types)s)
            UNION ALL
            SELECT greatest(head.scheduled_at, pause.until, now())
            FROM unnest(%(types)s::text[]) AS served (type)
            LEFT JOIN job_pauses pause USING (type),
            generate_series(0, {Priority.LOW}) AS level, LATERAL (
                SELECT scheduled_at FROM jobs
                WHERE type = served.type AND priority = level AND status IN ('pending', 'backoff')
                ORDER BY scheduled_at LIMIT 1
            ) head
            WHERE pause.type IS NULL OR pause.until IS NOT NULL
        ) work
        """,
        {"types": list(types)},
    )
    return seconds
