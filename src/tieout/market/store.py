"""Reading the market's tables. `loading.store` writes them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from tieout.db import Connection, fetch_value
from tieout.edgar.models import Listing
from tieout.filings import companies as stored_companies
from tieout.filings.edgar import state
from tieout.filings.naming import Directory, as_cik, ticker_key
from tieout.financials.standard.versions import StandardValues
from tieout.market import packing
from tieout.market.models import Lapse, LapseKind, MarketCompany
from tieout.market.periods import PeriodReported

INDEX_CURSOR = "market indexed through"
"""The last day whose filings the market has. The first whole load sets it."""


def is_loaded(conn: Connection) -> bool:
    return state.recall(conn, INDEX_CURSOR) is not None


def day_known(conn: Connection, as_of: date | None) -> date:
    """No later than the newest filing, so that a market that is not kept fresh does not empty."""
    day: date = fetch_value(
        conn,
        """SELECT coalesce(least(%s::date, greatest(
               (SELECT max(last_filed) FROM market_companies),
               (SELECT max(filed) FROM market_lapses),
               (SELECT max(filed) FROM filings WHERE state = 'stored'))), current_date)""",
        [as_of],
    )
    return day


def companies(
    conn: Connection,
    ciks: Collection[int] | None = None,
    *,
    filing_by: date | None = None,
    major_group: int | None = None,
) -> list[MarketCompany]:
    """Those that have figures, in order of CIK."""
    rows = conn.execute(
        """SELECT cik, name, tickers[1], sic, industry, currency, is_bank,
                  cik IN (SELECT cik FROM companies WHERE is_invented)
           FROM market_companies
           WHERE first_filed <= coalesce(%(day)s::date, 'infinity')
             AND (%(ciks)s::bigint[] IS NULL OR cik = ANY(%(ciks)s))
             AND (%(group)s::int IS NULL OR sic / 100 = %(group)s)
           ORDER BY cik""",
        {"day": filing_by, "ciks": None if ciks is None else list(ciks), "group": major_group},
    )
    return [MarketCompany(*row) for row in rows.fetchall()]


def cik_of(conn: Connection, typed: str) -> int | None:
    """Of the company that a ticker, CIK or name means, in the market or else in the store."""
    if (cik := as_cik(typed)) is not None:
        return cik
    query = """SELECT cik FROM market_companies WHERE %s = ANY(tickers)
               ORDER BY last_filed DESC NULLS LAST"""
    if cik := fetch_value(conn, query, [ticker_key(typed)]):
        return int(cik)
    found = stored_companies.matching(conn, typed) or directory(conn).find(typed)
    return found.cik if found else None


def directory(conn: Connection) -> Directory:
    listed = sorted(companies(conn), key=lambda company: company.ticker is None)
    return Directory(Listing(company.cik, company.symbol, company.name) for company in listed)


def values(
    conn: Connection, cik: int, metrics: Collection[str]
) -> tuple[StandardValues, list[PeriodReported]]:
    """Of a company that has figures: every version of these metrics, and its reports."""
    [(packed,)] = conn.execute(
        "SELECT packed FROM market_values WHERE cik = %s", [cik], binary=True
    )
    return packing.unpacked(packed, metrics)


def records(conn: Connection, metric: str, year: int) -> bytes:
    query = "SELECT records FROM market_records WHERE (metric, year) = (%s, %s)"
    return b"".join(part for (part,) in conn.execute(query, [metric, year], binary=True).fetchall())


def lapses(
    conn: Connection, ciks: Collection[int], kinds: Collection[LapseKind], after: date, until: date
) -> dict[int, list[Lapse]]:
    """By CIK, oldest first."""
    rows = conn.execute(
        """SELECT cik, kind, filed, accession, form, text FROM market_lapses
           WHERE cik = ANY(%s) AND kind = ANY(%s) AND filed > %s AND filed <= %s
           ORDER BY filed, accession""",
        [list(ciks), list(map(str, kinds)), after, until],
    )
    found = defaultdict(list)
    for cik, kind, *fields in rows:
        found[cik].append(Lapse(LapseKind(kind), *fields))
    return found
