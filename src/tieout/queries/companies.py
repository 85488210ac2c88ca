"""The companies in the store: ranked by how much changed, or found by part of a name."""

from dataclasses import dataclass

from tieout.changes import store as changes
from tieout.changes.models import Summary
from tieout.db import Connection
from tieout.filings import companies
from tieout.filings.edgar import state
from tieout.filings.models import Company
from tieout.filings.naming import Directory, name_key, ticker_key
from tieout.queries.base import SubjectQueries
from tieout.research import store as research
from tieout.research.store import Publication

_MOST_MATCHES = 10


@dataclass(frozen=True)
class Standing:
    company: Company
    is_watched: bool
    latest: Summary | None
    publication: Publication | None


@dataclass(frozen=True)
class CompanyMatch:
    cik: int
    symbol: str
    name: str
    is_stored: bool
    formerly: str = ""
    """The former name or ticker that matched, when no present one did."""


class CompanyQueries(SubjectQueries):
    def companies(self) -> list[Company]:
        """By name."""
        return self._db.run(companies.companies)

    def standings(
        self, *, limit: int | None = None, offset: int = 0, watched: bool | None = None
    ) -> list[Standing]:
        """The largest share of changed text first, and last those with nothing compared yet.

        `watched` chooses those on the watchlist, or those that are not.
        """
        return self._db.run(_standings, limit, offset, watched)

    def find_companies(self, typed: str) -> list[CompanyMatch]:
        """Stored companies first, then those in the SEC's ticker file, if that was ever fetched."""
        return self._db.run(_matches, typed)


def _standings(
    conn: Connection, limit: int | None, offset: int, watched: bool | None
) -> list[Standing]:
    chosen = {None: "true", True: "added_at IS NOT NULL", False: "watchlist.cik IS NULL"}[watched]
    query = f"""SELECT cik, added_at IS NOT NULL
                FROM companies LEFT JOIN standings USING (cik) LEFT JOIN watchlist USING (cik)
                WHERE {chosen} ORDER BY share DESC NULLS LAST, cik LIMIT %s OFFSET %s"""
    ranked: dict[int, bool] = dict(conn.execute(query, [limit, offset]).fetchall())
    stored = {company.cik: company for company in companies.companies(conn, ranked)}
    latest = changes.latest_summaries(conn, ranked)
    published = research.publications(conn, ranked)
    return [
        Standing(stored[cik], is_watched, latest.get(cik), published.get(cik))
        for cik, is_watched in ranked.items()
        if cik in stored
    ]


def _matches(conn: Connection, typed: str) -> list[CompanyMatch]:
    if not name_key(typed):
        return []
    exact = companies.matching(conn, typed)
    found = {exact.cik: _match(exact, typed) or _stored(exact)} if exact else {}
    for company in companies.companies(conn):
        if match := _match(company, typed):
            found.setdefault(company.cik, match)
    directory = Directory(state.tickers(conn))
    listed = directory.find(typed)
    listings = [listed] if listed else [] if found else directory.near(typed)
    stored = {c.cik: _stored(c) for c in companies.companies(conn, [it.cik for it in listings])}
    for it in listings:
        found.setdefault(
            it.cik, stored.get(it.cik, CompanyMatch(it.cik, it.ticker, it.name, False))
        )
    return list(found.values())[:_MOST_MATCHES]


def _match(company: Company, typed: str) -> CompanyMatch | None:
    def has_ticker(ticker: str) -> bool:
        return ticker_key(ticker).startswith(ticker_key(typed))

    def has_name(name: str) -> bool:
        return f" {name_key(typed)}" in f" {name_key(name)}"

    if any(map(has_ticker, company.tickers)) or has_name(company.name):
        return _stored(company)
    former = [each.name for each in company.former_names if has_name(each.name)]
    former += [each.name for each in company.former_tickers if has_ticker(each.name)]
    return _stored(company, former[0]) if former else None


def _stored(company: Company, formerly: str = "") -> CompanyMatch:
    return CompanyMatch(company.cik, company.symbol, company.name, True, formerly)
