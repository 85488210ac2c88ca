"""A company's earnings releases."""

from tieout.filings.companies import NotInStoreError
from tieout.financials.earnings import store
from tieout.financials.earnings.models import Earnings
from tieout.queries.base import CompanyRef
from tieout.queries.figures.financials import FinancialQueries
from tieout.queries.figures.guidance import GuidanceQueries


class EarningsQueries(FinancialQueries, GuidanceQueries):
    def earnings(self, company: CompanyRef) -> Earnings:
        """Every stored release, its guidance, and what a later report gave otherwise."""
        found = self.company(company)
        releases = self._db.run(store.releases, found.cik)
        if not releases:
            raise NotInStoreError(
                f"{found.name} has no earnings release in the store. "
                f"Fetch its filings with: tieout ingest {found.symbol}"
            )
        values = self.financials(found).values
        return Earnings(
            releases,
            revised=tuple(value for value in values if value.released),
            guidance=self.guidance(found),
        )
