"""A company's statements, standard lines, segments and KPIs together."""

from tieout.filings.companies import NotInStoreError
from tieout.financials.earnings.models import Earnings
from tieout.financials.reported.models import Frequency
from tieout.financials.workbook import Workbook
from tieout.queries.base import CompanyRef
from tieout.queries.figures.earnings import EarningsQueries
from tieout.queries.figures.financials import FinancialQueries
from tieout.queries.figures.series import SeriesQueries
from tieout.queries.figures.statements import StatementQueries
from tieout.queries.filings import FilingQueries


class WorkbookQueries(FilingQueries):
    def workbook(self, company: CompanyRef, *, years: int | None = None) -> Workbook:
        found = self.company(company)
        reported, series = StatementQueries(self._db), SeriesQueries(self._db)
        return Workbook(
            company=found,
            standard=FinancialQueries(self._db).financials(found, years=years),
            by_year=reported.statements(found, by=Frequency.YEAR, years=years),
            by_quarter=reported.statements(found, by=Frequency.QUARTER, years=years),
            segments=series.segments(found),
            kpis=series.kpis(found),
            earnings=self._earnings(found),
            filings=self.filings(found),
            years=years,
        )

    def _earnings(self, company: CompanyRef) -> Earnings | None:
        try:
            return EarningsQueries(self._db).earnings(company)
        except NotInStoreError:
            return None
