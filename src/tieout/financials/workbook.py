"""Everything that a company's workbook holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from tieout.filings.models import Company, Filing
from tieout.financials.earnings.models import Earnings
from tieout.financials.models import Statements
from tieout.financials.reported.models import ReportedStatement
from tieout.financials.series.models import SegmentTable, Series


@dataclass(frozen=True, kw_only=True)
class Workbook:
    company: Company
    standard: Statements
    by_year: Sequence[ReportedStatement] = ()
    by_quarter: Sequence[ReportedStatement] = ()
    segments: Sequence[SegmentTable] = ()
    kpis: Sequence[Series] = ()
    earnings: Earnings | None = None
    filings: Sequence[Filing] = ()
    """Those that are stored, for links to their documents."""
    years: int | None = None
    """How many of the latest years it is cut to."""
