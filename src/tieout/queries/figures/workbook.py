"""A company's statements, standard lines, segments and KPIs together."""

from tieout.filings.companies import NotInStoreError
from tieout.financials.earnings.models import Earnings
from tieout.financials.reported.models import Frequency
from tieout.financials.workbook import Workbook
from tieout.queries.base import CompanyRef
from tieout.queries.figures.earnings import EarningsQueries
from tieout.queries.figures.series import SeriesQueries
from tieout.queries.figures.statements import StatementQueries


class WorkbookQueries(EarningsQueries, SeriesQueries, StatementQueries):
    def workbook(self, company: CompanyRef, *, years: int | None = None) -> Workbook:
        found = self.company(company)
        return Workbook(
            company=found,
            standard=self.financials(found, years=years),
            by_year=self.statements(found, by=Frequency.YEAR, years=years),
            by_quarter=self.statements(found, by=Frequency.QUARTER, years=years),
            segments=self.segments(found),
            kpis=self.kpis(found),
            earnings=self._earnings(found),
            filings=self.filings(found),
            years=years,
        )

    def _earnings(self, company: CompanyRef) -> Earnings | None:
        try:
            return self.earnings(company)
        except NotInStoreError:
            return None
