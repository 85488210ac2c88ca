"""A company's published report."""

from tieout.filings.companies import NotInStoreError
from tieout.queries.base import CompanyRef, SubjectQueries
from tieout.research import store
from tieout.research.report.models import Report


class ResearchQueries(SubjectQueries):
    def published(self, company: CompanyRef) -> Report | None:
        return self._db.run(store.report, self.company(company).cik)

    def research(self, company: CompanyRef) -> Report:
        """The latest published report."""
        found = self.company(company)
        if report := self.published(found):
            return report
        raise NotInStoreError(
            f"No report on {found.name} is published. Run `tieout research {found.symbol}`."
        )
