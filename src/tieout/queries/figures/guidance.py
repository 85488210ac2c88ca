"""A company's guidance."""

from tieout.financials.guidance import store
from tieout.financials.guidance.company import Guidance
from tieout.queries.base import CompanyRef, SubjectQueries


class GuidanceQueries(SubjectQueries):
    def guidance(self, company: CompanyRef) -> Guidance:
        """Each target's history over all stored filings, and the actual once it is reported."""
        return self._db.run(store.guidance, self.company(company).cik)
