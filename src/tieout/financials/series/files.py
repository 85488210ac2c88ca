"""Series from plain files. It needs no store."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from tieout.core.figures import Figure
from tieout.financials.figures.highlights import highlights_of
from tieout.financials.figures.reading import figures_of
from tieout.financials.files import source_of_file
from tieout.financials.models import Statements
from tieout.financials.series.building import series_of
from tieout.financials.series.models import SeriesList
from tieout.parsing.models import ParsedFiling


def series_in(
    filings: Mapping[Path, ParsedFiling], statements: Statements, as_of: date | None = None
) -> SeriesList:
    """Under the calendar and the splits of their statements. A file with no date is left out."""
    figures: list[Figure] = []
    for path, parsed in filings.items():
        source = source_of_file(path, parsed)
        if source.filed and source.filed <= (as_of or date.max):
            figures += (*figures_of(parsed, source), *highlights_of(parsed, source))
    return series_of(figures, statements.calendar, statements.splits)
