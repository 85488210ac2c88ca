"""What the queries of every subject have: the store, and the company that a name means."""

from typing import TYPE_CHECKING, TypeAlias

from tieout.db import Database
from tieout.filings import companies
from tieout.filings.models import Company

if TYPE_CHECKING:
    from tieout.search.searcher import Searcher

CompanyRef: TypeAlias = str | int | Company
"""A ticker, a name, a CIK, or a company that was already found."""


class SubjectQueries:
    """A command makes only the subject that it needs, so that it loads no other's code."""

    def __init__(self, db: Database, searcher: "Searcher | None" = None) -> None:
        self._db = db
        self._searcher = searcher

    def company(self, company: CompanyRef) -> Company:
        if isinstance(company, Company):
            return company
        return self._db.run(companies.find, str(company))
