"""Passages of the stored filings."""

from tieout.queries.base import CompanyRef, SubjectQueries
from tieout.search.models import Filters, Results
from tieout.search.searcher import Searcher


class SearchQueries(SubjectQueries):
    def search(
        self,
        query: str,
        company: CompanyRef | None = None,
        *,
        form: str | None = None,
        item: str | None = None,
        year: int | None = None,
        accession: str | None = None,
        limit: int = 10,
    ) -> Results:
        """Best first. By keyword alone, if these queries were given no searcher."""
        cik = self.company(company).cik if company else None
        filters = Filters(cik=cik, accession=accession, form=form, item=item, year=year)
        return (self._searcher or Searcher(self._db, None)).search(query, filters, limit)
