"""Keep company facts, and build a company's statements from all that is stored."""

from collections.abc import Iterable

from tieout.db import Connection, fetch_value
from tieout.filings import parses
from tieout.filings.models import FilingState
from tieout.filings.store import filings_of
from tieout.financials import breakdowns
from tieout.financials.inline import filed_facts
from tieout.financials.models import FiledFact, Statements
from tieout.financials.standard.build import CONCEPTS, build

_COLUMNS = """concept, unit, period_start, period_end, value, accession, form, filed,
              filing_year, filing_period"""


def save_company_facts(conn: Connection, cik: int, facts: Iterable[FiledFact]) -> int:
    """Add the versions that are not yet stored, and count them. No row is ever rewritten."""
    with conn.transaction():
        # A unique index over six columns would outweigh the table, so writers take turns instead.
        conn.execute("SELECT pg_advisory_xact_lock(hashtextextended('company facts', %s))", [cik])
        stored = set(
            conn.execute(
                """SELECT concept, unit, period_start, period_end, value, accession
                   FROM company_facts WHERE cik = %s""",
                [cik],
            )
        )
        versions = {(f.concept, f.unit, f.start, f.end, f.value, f.accession): f for f in facts}
        new = {version: fact for version, fact in versions.items() if version not in stored}
        with conn.cursor().copy(f"COPY company_facts (cik, {_COLUMNS}) FROM STDIN") as copy:
            for version, f in new.items():
                copy.write_row((cik, *version, f.form, f.filed, f.filing_year, f.filing_period))
    return len(new)


def stamp(conn: Connection, cik: int) -> str:
    """Changes whenever the company's facts do, since they are only ever added to."""
    return str(fetch_value(conn, "SELECT count(*) FROM company_facts WHERE cik = %s", [cik]))


def statements(conn: Connection, cik: int) -> Statements:
    """From company facts and the inline facts of stored filings. Empty when there are none."""
    stored = {
        filing.parse_id: filing
        for filing in filings_of(conn, cik)
        if filing.parse_id is not None and filing.state is FilingState.STORED
    }
    inline = [
        fact
        for parse_id, facts in parses.facts(conn, stored, CONCEPTS).items()
        for fact in filed_facts(stored[parse_id], facts)
    ]
    member_rows = {
        (fact.parse_id, fact.block_id)
        for fact in inline
        if fact.dimensions and fact.concept in breakdowns.CONCEPTS
        if fact.parse_id is not None and fact.block_id is not None
    }
    return build([*_company_facts(conn, cik), *inline], parses.blocks(conn, member_rows))


def _company_facts(conn: Connection, cik: int) -> list[FiledFact]:
    query = f"SELECT {_COLUMNS} FROM company_facts WHERE cik = %s AND concept = ANY(%s)"
    return [FiledFact(*row) for row in conn.execute(query, [cik, list(CONCEPTS)], binary=True)]
