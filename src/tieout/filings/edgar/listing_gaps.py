"""What a company's last listing could not get, which its report then says."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from tieout.db import Connection


@dataclass(frozen=True)
class ListingGap:
    subject: str
    """The same from one listing to the next, though the cause may change."""
    text: str
    is_awaited: bool = True
    """Whether asking EDGAR again may close it."""


def replace(conn: Connection, cik: int, gaps: Sequence[ListingGap]) -> None:
    query = "DELETE FROM listing_gaps WHERE cik = %s AND subject <> ALL(%s)"
    conn.execute(query, [cik, [gap.subject for gap in gaps]])
    conn.cursor().executemany(
        """INSERT INTO listing_gaps (cik, subject, text, is_awaited) VALUES (%s, %s, %s, %s)
           ON CONFLICT (cik, subject) DO UPDATE
           SET text = excluded.text, is_awaited = excluded.is_awaited""",
        [(cik, gap.subject, gap.text, gap.is_awaited) for gap in gaps],
    )


def texts(conn: Connection, cik: int) -> list[str]:
    query = "SELECT text FROM listing_gaps WHERE cik = %s ORDER BY subject"
    return [text for (text,) in conn.execute(query, [cik])]


def awaited(conn: Connection, newer_than: timedelta | None = None) -> set[int]:
    """The companies with a gap that another listing may close."""
    query = """SELECT cik FROM listing_gaps
               WHERE is_awaited AND since > coalesce(now() - %s::interval, '-infinity')"""
    return {cik for (cik,) in conn.execute(query, [newer_than])}
