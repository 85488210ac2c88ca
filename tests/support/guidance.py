"""The guidance of small invented releases, as lines that a test can compare."""

from datetime import date

from tests.support.figures import release
from tieout.core.figures import FigureSource, Origin
from tieout.financials.guidance.reading import guidance_of


def source_of(quarter, year):
    filed = date(year + quarter // 4, quarter % 4 * 3 + 1, 25)
    return FigureSource(origin=Origin.SENTENCE, accession=f"{year}-Q{quarter}", filed=filed)


def outlook(*parts, quarter=2, year=2025):
    """Of a release of that quarter's results."""
    return guidance_of(release(*parts, quarter=quarter, year=year), source_of(quarter, year))


def lines(*parts, **when):
    return [
        f"{guided.period.label} {guided.label}: {guided.bounds}"
        + (f" (was {guided.prior})" if guided.prior else "")
        for guided in outlook(*parts, **when).targets
    ]
