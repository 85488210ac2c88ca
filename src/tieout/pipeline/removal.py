"""Take a company out of the store, with all that was fetched, written or queued for it."""

from contextlib import suppress
from dataclasses import dataclass

from tieout.advisory import service as advisory
from tieout.advisory.symbols import BadSymbolError
from tieout.db import Connection, fetch_one, fetch_value
from tieout.filings.models import Company
from tieout.filings.naming import ticker_key
from tieout.text.lists import counted

OWN_TABLES = (
    "jobs",
    "llm_advisory.notes",
    "answers",
    "pages",
    "slots",
    "coverage",
    "passages",
    "indexed_filings",
    "standings",
    "topics",
    "comparisons",
    "releases",
    "standard_values",
    "standard_builds",
    "company_facts",
    "company_parses",
    "filings",
    "older_entries",
    "listing_gaps",
    "predecessors",
    "seen_accessions",
    "watchlist",
    "company_aliases",
    "companies",
)
"""Each before those that it refers to. The market's figures and the audit of model calls stay."""


@dataclass(frozen=True)
class CompanyContents:
    filings: int
    answers: int
    notes: int
    waiting_jobs: int

    def __str__(self) -> str:
        counts = {"filing": self.filings, "answer": self.answers, "advisory note": self.notes}
        *rest, last = (
            counted(count, noun)
            for noun, count in (counts | {"waiting job": self.waiting_jobs}).items()
        )
        return f"its research, {', '.join(rest)} and {last}"


def held(conn: Connection, cik: int) -> CompanyContents:
    query = """SELECT (SELECT count(*) FROM filings WHERE cik = %(cik)s) AS filings,
                   (SELECT count(*) FROM answers WHERE cik = %(cik)s) AS answers,
                   (SELECT count(*) FROM llm_advisory.notes WHERE cik = %(cik)s) AS notes,
                   (SELECT count(*) FROM jobs WHERE cik = %(cik)s AND finished_at IS NULL)
                       AS waiting_jobs"""
    contents = fetch_one(conn, CompanyContents, query, {"cik": cik})
    assert contents is not None
    return contents


def remove(conn: Connection, company: Company) -> None:
    """A job that is running loses its claim, so it saves nothing. What others share is kept."""
    cik = company.cik
    # A finishing job locks itself and then the company, so this waits for it in the same order.
    conn.execute("DELETE FROM jobs WHERE cik = %s", [cik])
    conn.execute("SELECT FROM companies WHERE cik = %s FOR UPDATE", [cik])
    for ticker in company.tickers:
        if not _is_shared(conn, cik, ticker):
            with suppress(BadSymbolError):
                advisory.remove(conn, ticker)

    def its(column: str, table: str) -> list[object]:
        query = f"SELECT DISTINCT {column} FROM {table} WHERE cik = %s"
        return [value for (value,) in conn.execute(query, [cik]) if value is not None]

    accessions, pieces = its("accession", "filings"), its("digest", "slots")
    parse_ids, passages = its("parse_id", "company_parses"), its("digest", "passages")
    for table in OWN_TABLES:
        conn.execute(f"DELETE FROM {table} WHERE cik = %s", [cik])
    _delete_unused(conn, "pieces", "digest", pieces, by="slots")
    _delete_unused(conn, "embeddings", "digest", passages, by="passages")
    documents = _delete_unused(conn, "filing_documents", "accession", accessions, by="filings")
    _delete_unused(conn, "documents", "digest", documents, by="filing_documents")
    _delete_parses(conn, parse_ids)


def _is_shared(conn: Connection, cik: int, ticker: str) -> bool:
    """A ticker passes from one company to another, and notes are kept under the ticker."""
    query = """SELECT true FROM company_aliases
               WHERE (kind, key) = ('ticker', %s) AND cik <> %s LIMIT 1"""
    return bool(fetch_value(conn, query, [ticker_key(ticker), cik]))


def _delete_unused(
    conn: Connection, table: str, column: str, values: list[object], by: str
) -> list[object]:
    """Delete the rows with these values that no row of `by` has. Returns their digests."""
    query = f"""DELETE FROM {table} AS own WHERE {column} = ANY(%s)
                AND NOT EXISTS (SELECT FROM {by} WHERE {column} = own.{column}) RETURNING digest"""
    return [digest for (digest,) in conn.execute(query, [values])]


def _delete_parses(conn: Connection, parse_ids: list[object]) -> None:
    query = """SELECT id FROM parses WHERE id = ANY(%s)
               AND NOT EXISTS (SELECT FROM company_parses WHERE parse_id = parses.id)"""
    unused = [parse_id for (parse_id,) in conn.execute(query, [parse_ids])]
    for table, column in (("blocks", "parse_id"), ("facts", "parse_id"), ("parses", "id")):
        conn.execute(f"DELETE FROM {table} WHERE {column} = ANY(%s)", [unused])
