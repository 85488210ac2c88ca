"""The companies that the scheduler follows."""

from collections.abc import Collection

from tieout.db import Connection


def watched(conn: Connection) -> list[int]:
    return [cik for (cik,) in conn.execute("SELECT cik FROM watchlist ORDER BY added_at, cik")]


def add(conn: Connection, ciks: Collection[int]) -> list[int]:
    """Returns those that were not yet followed."""
    added = conn.execute(
        """INSERT INTO watchlist (cik) SELECT unnest(%s::bigint[])
           ON CONFLICT DO NOTHING RETURNING cik""",
        [list(ciks)],
    )
    return [cik for (cik,) in added]


def remove(conn: Connection, cik: int) -> bool:
    return conn.execute("DELETE FROM watchlist WHERE cik = %s", [cik]).rowcount > 0


def listed(conn: Connection) -> set[int]:
    """The watched companies whose filings have been listed; for the rest, nothing is new yet."""
    rows = conn.execute(
        "SELECT cik FROM watchlist w WHERE EXISTS (SELECT FROM seen_accessions WHERE cik = w.cik)"
    )
    return {cik for (cik,) in rows}
