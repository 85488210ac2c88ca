"""A company's figures, and the series, segments and KPIs that they make."""

from datetime import date
from functools import lru_cache

from tieout.core.figures import Figure
from tieout.db import Database
from tieout.financials import store as standard
from tieout.financials.figures import store as figures
from tieout.financials.series import store
from tieout.financials.series.finding import matching
from tieout.financials.series.kpis import kpis_of
from tieout.financials.series.models import SegmentTable, SeriesList
from tieout.financials.series.segments import segments_of
from tieout.queries.base import CompanyRef, SubjectQueries


class SeriesQueries(SubjectQueries):
    def figures(self, company: CompanyRef) -> list[Figure]:
        """Every number in the tags and tables of its stored filings, oldest filing first."""
        return self._db.run(figures.figures, self.company(company).cik)

    def series(self, company: CompanyRef, words: str | None = None) -> SeriesList:
        """Those that the words name, best match first. With no words, all."""
        cik = self.company(company).cik
        every = _built(self._db, cik, self._db.run(standard.inputs, cik))
        return SeriesList(every) if words is None else matching(every, words)

    def segments(self, company: CompanyRef, *, as_of: date | None = None) -> list[SegmentTable]:
        """Revenue and profit by segment, product and geography; with `as_of`, as known then."""
        if as_of:
            return segments_of(self._db.run(store.series, self.company(company).cik, as_of))
        return segments_of(self.series(company))

    def kpis(self, company: CompanyRef) -> SeriesList:
        """The measures outside its statements that it leads with and repeats."""
        return kpis_of(self.series(company))


@lru_cache(maxsize=4)
def _built(db: Database, cik: int, inputs: str) -> SeriesList:
    """A company's series hold all its figures, so only a few are kept."""
    return db.run(store.series, cik)
