"""The few readings across companies that only the site needs. It writes no table."""

from collections.abc import Collection

from tieout.db import Connection, fetch_value


def unsettled_companies(conn: Connection, types: Collection[str], limit: int) -> list[int]:
    """Those with a job of these types that waits, runs or has failed. The latest trouble first."""
    query = """SELECT cik FROM jobs
               WHERE status NOT IN ('completed', 'cancelled') AND type = ANY(%s) AND cik IS NOT NULL
               GROUP BY cik ORDER BY bool_or(error IS NOT NULL) DESC, max(id) DESC LIMIT %s"""
    return [cik for (cik,) in conn.execute(query, [list(types), limit])]


def is_watched(conn: Connection, cik: int) -> bool:
    return bool(fetch_value(conn, "SELECT true FROM watchlist WHERE cik = %s", [cik]))


def is_superseded_parse(conn: Connection, parse_id: int) -> bool:
    """It exists, and no filing reads from it any longer. Only old citations lead to it."""
    query = """SELECT true FROM parses p
               WHERE id = %s AND NOT EXISTS (SELECT FROM filings WHERE parse_id = p.id)"""
    return bool(fetch_value(conn, query, [parse_id]))


def unfinished_job(conn: Connection, key: str) -> int | None:
    query = "SELECT id FROM jobs WHERE key = %s AND finished_at IS NULL"
    job_id: int | None = fetch_value(conn, query, [key])
    return job_id
