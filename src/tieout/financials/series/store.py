"""A stored company's series."""

from tieout.db import Connection
from tieout.financials import store as standard
from tieout.financials.figures.store import figures
from tieout.financials.series.building import series_of
from tieout.financials.series.models import SeriesList


def series(conn: Connection, cik: int) -> SeriesList:
    """From all its stored filings, under the calendar and the splits of its statements."""
    statements = standard.statements(conn, cik)
    return series_of(figures(conn, cik), statements.calendar, statements.splits)
