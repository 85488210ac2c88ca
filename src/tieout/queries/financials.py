"""A company's standard statements."""

from functools import lru_cache

from tieout.db import Connection, Database
from tieout.filings.store import filings_of
from tieout.financials import store
from tieout.financials.models import Statements
from tieout.queries.base import CompanyRef, SubjectQueries


class FinancialQueries(SubjectQueries):
    def financials(self, company: CompanyRef, *, years: int | None = None) -> Statements:
        cik = self.company(company).cik
        statements = _built(self._db, cik, self._db.run(_inputs, cik))
        return statements.last(years) if years else statements


def _inputs(conn: Connection, cik: int) -> tuple[object, ...]:
    return store.stamp(conn, cik), *filings_of(conn, cik)


@lru_cache(maxsize=64)
def _built(db: Database, cik: int, inputs: tuple[object, ...]) -> Statements:
    """Building them takes ten times as long as the rest of a page, so recent ones are kept."""
    return db.run(store.statements, cik)
