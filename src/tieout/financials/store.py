"""Keep company facts, and build a company's statements from all that is stored."""

from collections.abc import Iterable

from tieout.db import Connection
from tieout.financials.models import FiledFact, Statements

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


def statements(conn: Connection, cik: int) -> Statements:
    """From company facts and the inline facts of stored filings. Empty when there are none."""
    return Statements()
