"""The companies in the store, and finding one by what a user types."""

from collections.abc import Collection
from datetime import date
from typing import Any

from tieout.db import Connection, fetch_all
from tieout.edgar.models import Listing
from tieout.errors import PermanentError
from tieout.filings.models import Company, FormerName
from tieout.filings.naming import Directory, as_cik, name_key, ticker_key

_SELECT = """
    SELECT c.cik, c.name, c.industry, c.is_invented,
           (SELECT json_agg(json_build_array(kind, alias, is_current, until) ORDER BY position)
            FROM company_aliases a WHERE a.cik = c.cik) AS aliases
    FROM companies c
"""


class NotInStoreError(PermanentError):
    """The store holds no such company."""


def company(conn: Connection, cik: int) -> Company | None:
    return next(iter(companies(conn, [cik])), None)


def companies(conn: Connection, ciks: Collection[int] | None = None) -> list[Company]:
    """Those with these CIKs, or all, by name."""
    if ciks is None:
        return fetch_all(conn, _company, _SELECT + "ORDER BY c.name")
    return fetch_all(conn, _company, _SELECT + "WHERE cik = ANY(%s) ORDER BY c.name", [list(ciks)])


def matching(conn: Connection, typed: str) -> Company | None:
    """The company with exactly this CIK, ticker or name. A present alias beats a former one."""
    if (cik := as_cik(typed)) is not None:
        return company(conn, cik)
    query = (
        _SELECT
        + """WHERE cik = (SELECT cik FROM company_aliases
                          WHERE (kind, key) IN (('ticker', %s), ('name', %s))
                          ORDER BY is_current DESC, kind DESC, cik LIMIT 1)"""
    )
    return next(iter(fetch_all(conn, _company, query, [ticker_key(typed), name_key(typed)])), None)


def find(conn: Connection, typed: str) -> Company:
    """The stored company that a ticker, CIK or name means, or an error that suggests near ones."""
    if found := matching(conn, typed):
        return found
    stored = {company.cik: company for company in companies(conn)}
    directory = Directory(Listing(c.cik, c.symbol, c.name) for c in stored.values())
    if listing := directory.find(typed):
        return stored[listing.cik]
    advice = directory.did_you_mean(typed) or f"Fetch it with `tieout research {typed}`."
    raise NotInStoreError(f"No company in the store is called {typed}. {advice}")


def save(conn: Connection, latest: Company) -> None:
    """Store what is now known. Tickers and names that it no longer lists become former ones."""
    conn.execute(
        """INSERT INTO companies (cik, name, industry) VALUES (%s, %s, %s)
           ON CONFLICT (cik) DO UPDATE SET name = excluded.name, industry = excluded.industry""",
        [latest.cik, latest.name, latest.industry],
    )
    aliases = [
        *(("ticker", ticker_key(t), t, True, None) for t in latest.tickers),
        *(("ticker", ticker_key(t.name), t.name, False, t.until) for t in latest.former_tickers),
        *(("name", name_key(n.name), n.name, False, n.until) for n in latest.former_names),
        ("name", name_key(latest.name), latest.name, True, None),
    ]
    conn.execute(
        """UPDATE company_aliases SET is_current = false, until = current_date
           WHERE cik = %s AND is_current""",
        [latest.cik],
    )
    conn.cursor().executemany(
        """INSERT INTO company_aliases (cik, position, kind, key, alias, is_current, until)
           VALUES (%s, %s, %s, %s, %s, %s, %s)
           ON CONFLICT (cik, kind, key) DO UPDATE
           SET position = excluded.position, alias = excluded.alias,
               is_current = excluded.is_current, until = excluded.until""",
        [(latest.cik, position, *alias) for position, alias in enumerate(aliases)],
    )


def add(conn: Connection, found: Company) -> None:
    """Store a company that is new; one already stored is known better than this."""
    if company(conn, found.cik) is None:
        save(conn, found)


def mark_invented(conn: Connection, ciks: Collection[int]) -> None:
    """For good: saving a company again leaves the mark."""
    conn.execute("UPDATE companies SET is_invented = true WHERE cik = ANY(%s)", [list(ciks)])


def lock(conn: Connection, cik: int) -> None:
    """Make other transactions about this company wait, so that the last of them sees them all."""
    conn.execute("SELECT FROM companies WHERE cik = %s FOR NO KEY UPDATE", [cik])


def _company(
    cik: int, name: str, industry: str, is_invented: bool, aliases: list[list[Any]]
) -> Company:
    def former(wanted_kind: str) -> tuple[FormerName, ...]:
        return tuple(
            FormerName(alias, until and date.fromisoformat(until))
            for kind, alias, is_current, until in aliases
            if kind == wanted_kind and not is_current
        )

    tickers = tuple(alias for kind, alias, current, _ in aliases if kind == "ticker" and current)
    return Company(cik, name, tickers, former("name"), former("ticker"), industry, is_invented)
