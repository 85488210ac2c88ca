"""Reading and writing the list of each company's filings."""

from collections.abc import Iterable
from typing import Any

from tieout.db import Connection, fetch_all, fetch_one
from tieout.filings.models import Filing, FilingState, ItemOutline
from tieout.parsing.models import SectionStatus

_SELECT = """
    SELECT f.cik, f.accession, f.form, f.filed, f.period_end, f.document, f.state, f.gap,
           f.parse_id, p.parser_version, p.fiscal_year, p.fiscal_period, p.outline
    FROM filings f LEFT JOIN parses p ON p.id = f.parse_id
"""


def filings_of(conn: Connection, cik: int) -> list[Filing]:
    """In every state, oldest first."""
    query = _SELECT + "WHERE f.cik = %s ORDER BY f.filed, f.accession"
    return fetch_all(conn, _filing, query, [cik])


def filing(conn: Connection, accession: str, cik: int | None = None) -> Filing | None:
    """Several registrants can share an accession; without `cik`, any that has it stored."""
    query = (
        _SELECT
        + """WHERE f.accession = %s AND f.cik = coalesce(%s, f.cik)
             ORDER BY f.parse_id IS NULL, f.cik LIMIT 1"""
    )
    return fetch_one(conn, _filing, query, [accession, cik])


def add(conn: Connection, listed: Iterable[Filing]) -> int:
    """Record the filings that are not yet known, and count them."""
    with conn.cursor() as cursor:
        cursor.executemany(
            """INSERT INTO filings (cik, accession, form, filed, period_end, document)
               VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING""",
            [(f.cik, f.accession, f.form, f.filed, f.period_end, f.document) for f in listed],
        )
        return max(cursor.rowcount, 0)


def mark_stored(conn: Connection, cik: int, accession: str, parse_id: int, gap: str = "") -> None:
    """Attach a parse. Of a company's filings with the same parse, the earliest stands for all."""
    conn.execute(
        """UPDATE filings f SET state = 'stored', parse_id = p.id, gap = %s,
                  period_end = coalesce(f.period_end, p.period_end)
           FROM parses p WHERE p.id = %s AND f.cik = %s AND f.accession = %s""",
        [gap, parse_id, cik, accession],
    )
    conn.execute(
        """UPDATE filings SET state = 'duplicate' WHERE (cik, accession) IN (
               SELECT cik, accession FROM filings WHERE cik = %s AND parse_id = %s
               ORDER BY filed, accession OFFSET 1)""",
        [cik, parse_id],
    )


def mark_gap(conn: Connection, cik: int, accession: str, reason: str) -> None:
    """A filing that an older parser could read keeps that parse."""
    conn.execute(
        """UPDATE filings SET state = 'gap', gap = %s
           WHERE cik = %s AND accession = %s AND parse_id IS NULL""",
        [reason, cik, accession],
    )


def _filing(state: str, outline: list[list[Any]] | None, **columns: Any) -> Filing:
    items = tuple(
        ItemOutline(item, title, SectionStatus(status), reason, words)
        for item, title, status, reason, words in outline or ()
    )
    return Filing(state=FilingState(state), outline=items, **columns)
