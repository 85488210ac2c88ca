"""A company's statements as reported."""

from functools import lru_cache

from tieout.db import Database
from tieout.filings.models import Filing
from tieout.financials import store as standard
from tieout.financials.models import Split
from tieout.financials.reported import store
from tieout.financials.reported.models import (
    FilingStatements,
    Frequency,
    ReportedStatements,
    frequency_named,
)
from tieout.financials.reported.stitching import stitched
from tieout.queries.base import CompanyRef
from tieout.queries.filings import FilingQueries


class StatementQueries(FilingQueries):
    def statements(
        self,
        company: CompanyRef,
        *,
        by: str | None = None,
        years: int | None = None,
        accession: str | None = None,
    ) -> ReportedStatements:
        """Stitched by `year`, `quarter`, `ytd` or `ltm`. Or one filing's, as it prints them."""
        frequency = frequency_named(by)
        if accession:
            return self._of_filing(self.filing(company, accession), frequency, years)
        cik = self.company(company).cik
        filings, splits = _read(self._db, cik, self._db.run(standard.inputs, cik))
        return stitched(filings, frequency, years, splits)

    def _of_filing(
        self, filing: Filing, frequency: Frequency | None, years: int | None
    ) -> ReportedStatements:
        if filing.parse_id is None:
            self.parse_of(filing)  # says why it was not read
        read = self._db.run(store.of_filings, [filing])
        if frequency or years:
            return stitched(read, frequency, years)
        return ReportedStatements(read[0].statements)


@lru_cache(maxsize=8)
def _read(
    db: Database, cik: int, inputs: str
) -> tuple[list[FilingStatements], tuple[Split, ...] | None]:
    """A page or a workbook stitches the same filings in several ways."""
    return db.run(store.of_filings, db.run(store.reports, cik)), db.run(standard.splits, cik)
