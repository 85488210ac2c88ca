"""The days for which the store's list of a company's filings is as whole as EDGAR's."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

from tieout.db import Connection, fetch_all
from tieout.filings.edgar import last_poll


@dataclass(frozen=True)
class Reach:
    cik: int
    listed_from: date | None = None
    """None for a company whose filings were only imported."""
    listed_at: datetime | None = None
    checked_at: datetime | None = None
    """When its own list or a poll last showed that nothing newer was filed."""


def of(conn: Connection, ciks: Collection[int]) -> dict[int, Reach]:
    """A poll speaks only for the companies that were followed and listed before it."""
    query = """SELECT cik, listed_from, listed_at, greatest(listed_at, CASE
                   WHEN added_at <= %(polled)s
                       AND EXISTS (SELECT FROM seen_accessions WHERE cik = asked.cik)
                   THEN %(polled)s::timestamptz END) AS checked_at
               FROM unnest(%(ciks)s::bigint[]) AS asked (cik)
               LEFT JOIN companies USING (cik) LEFT JOIN watchlist USING (cik)"""
    asked = {"polled": last_poll.recall(conn).answered_at, "ciks": list(ciks)}
    return {found.cik: found for found in fetch_all(conn, Reach, query, asked)}


def extend_back(conn: Connection, cik: int, day: date) -> None:
    """An earlier list still counts, unless there are days between the two that neither has."""
    query = """UPDATE companies SET listed_from = least(
                   %(day)s, CASE WHEN listed_at >= %(day)s THEN listed_from END
               ) WHERE cik = %(cik)s"""
    conn.execute(query, {"day": day, "cik": cik})


def mark_listed(conn: Connection, cik: int) -> None:
    conn.execute("UPDATE companies SET listed_at = now() WHERE cik = %s", [cik])
