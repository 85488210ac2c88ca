"""Reading the jobs table."""

from collections.abc import Collection
from datetime import datetime, timedelta

from tieout.db import Connection, fetch_all, fetch_one
from tieout.jobs.models import JOB_COLUMNS, Depth, Job, JobStatus, Tally

_SELECT = f"SELECT {JOB_COLUMNS} FROM jobs"


def get(conn: Connection, job_id: int) -> Job | None:
    return fetch_one(conn, Job.from_row, f"{_SELECT} WHERE id = %s", [job_id])


def unfinished(conn: Connection, cik: int) -> list[Job]:
    """The company's waiting and running jobs, oldest first."""
    query = f"{_SELECT} WHERE cik = %s AND finished_at IS NULL ORDER BY id"
    return fetch_all(conn, Job.from_row, query, [cik])


def backing_off(conn: Connection, limit: int, cik: int | None = None) -> list[Job]:
    """Those that wait to be tried again after an error, the longest wait first."""
    query = f"""{_SELECT} WHERE status IN ('pending', 'backoff') AND error IS NOT NULL
                AND scheduled_at > now() AND (%(cik)s::bigint IS NULL OR cik = %(cik)s)
                ORDER BY scheduled_at DESC LIMIT %(limit)s"""
    return fetch_all(conn, Job.from_row, query, {"cik": cik, "limit": limit})


def waited_for(conn: Connection, types: Collection[str], cik: int | None = None) -> list[str]:
    """What running jobs of these types have long been waiting for, each thing once."""
    query = """SELECT DISTINCT waiting_for FROM jobs
               WHERE status = 'in_progress' AND waiting_for <> '' AND type = ANY(%(types)s)
                 AND (%(cik)s::bigint IS NULL OR cik = %(cik)s) ORDER BY 1"""
    return [what for (what,) in conn.execute(query, {"types": list(types), "cik": cik})]


def given_up(conn: Connection, cik: int) -> dict[str, Job]:
    """The company's failed and cancelled jobs that no later job has taken up again, by key."""
    query = f"""
        {_SELECT} WHERE status IN ('failed', 'cancelled') AND id IN (
            SELECT DISTINCT ON (key) id FROM jobs WHERE cik = %s
            ORDER BY key, finished_at DESC NULLS FIRST, id DESC
        )
        ORDER BY id
    """
    return {job.key: job for job in fetch_all(conn, Job.from_row, query, [cik])}


def listing(
    conn: Connection,
    *,
    statuses: Collection[JobStatus] = (),
    types: Collection[str] = (),
    cik: int | None = None,
    limit: int | None = 50,
) -> list[Job]:
    """Newest first. A filter that is left empty lets every job through."""
    filters = {
        "status = ANY(%(statuses)s)": statuses,
        "type = ANY(%(types)s)": types,
        "cik = %(cik)s": cik is not None,
    }
    where = " AND ".join(test for test, wanted in filters.items() if wanted) or "true"
    return fetch_all(
        conn,
        Job.from_row,
        f"{_SELECT} WHERE {where} ORDER BY id DESC LIMIT %(limit)s",
        {"statuses": list(map(str, statuses)), "types": list(types), "cik": cik, "limit": limit},
    )


def depth(conn: Connection) -> list[Depth]:
    """Counts by type and status, of every job but the completed and the cancelled."""
    rows = conn.execute("""
        SELECT type, status, count(*), extract(epoch FROM now() - min(created_at))::float
        FROM jobs WHERE status NOT IN ('completed', 'cancelled')
        GROUP BY type, status ORDER BY type, status
    """)
    return [Depth(kind, JobStatus(status), count, age) for kind, status, count, age in rows]


def tally(conn: Connection, cik: int, since: datetime) -> list[Tally]:
    """Counts by type and status, of the company's jobs that had not finished before `since`."""
    rows = conn.execute(
        """
        SELECT type, status, count(*) FROM jobs
        WHERE cik = %s AND (finished_at IS NULL OR finished_at >= %s)
        GROUP BY type, status ORDER BY type, status
        """,
        [cik, since],
    )
    return [Tally(kind, JobStatus(status), count) for kind, status, count in rows]


def longest_waits(conn: Connection) -> dict[str, float]:
    """For each type with a job that is due, the seconds since the oldest came due."""
    rows = conn.execute("""
        SELECT type, extract(epoch FROM now() - min(scheduled_at))::float FROM jobs
        WHERE status IN ('pending', 'backoff') AND scheduled_at <= now() GROUP BY type
    """)
    return dict(rows.fetchall())


def outcomes(conn: Connection, within: timedelta) -> list[Tally]:
    """Counts by type and status, of the jobs that finished that recently."""
    query = "SELECT type, status, count(*) FROM jobs WHERE finished_at > now() - %s GROUP BY 1, 2"
    rows = conn.execute(query, [within])
    return [Tally(kind, JobStatus(status), count) for kind, status, count in rows]


def totals(conn: Connection, field: str, within: timedelta) -> dict[str, float]:
    """By type, the sum of one number in the results of the jobs that finished that recently."""
    rows = conn.execute(
        """
        SELECT type, sum((result -> %(field)s)::float) FROM jobs
        WHERE finished_at > now() - %(within)s AND jsonb_typeof(result -> %(field)s) = 'number'
        GROUP BY type
        """,
        {"field": field, "within": within},
    )
    return dict(rows.fetchall())
