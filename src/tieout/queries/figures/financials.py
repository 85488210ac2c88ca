"""A company's standard statements."""

from datetime import date
from functools import lru_cache

from tieout.db import Database
from tieout.financials import store
from tieout.financials.models import Statements
from tieout.financials.standard import derived
from tieout.queries.base import CompanyRef, SubjectQueries


class FinancialQueries(SubjectQueries):
    def financials(
        self,
        company: CompanyRef,
        *,
        years: int | None = None,
        as_of: date | None = None,
        ltm: bool = False,
    ) -> Statements:
        """With `as_of`, as known on that day. With `ltm`, twelve months to each quarter's end."""
        cik = self.company(company).cik
        statements = _read(self._db, cik, as_of, self._db.run(store.inputs, cik))
        return derived.view(statements, years=years, ltm=ltm)


@lru_cache(maxsize=64)
def _read(db: Database, cik: int, as_of: date | None, inputs: str) -> Statements:
    """Working out the ratios takes longer than the rest of a page, so recent ones are kept."""
    return db.run(store.statements, cik, as_of)
