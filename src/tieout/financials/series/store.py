"""A stored company's series."""

from datetime import date

from tieout.db import Connection
from tieout.financials import store as standard
from tieout.financials.figures.store import figures
from tieout.financials.series.building import filed, series_of
from tieout.financials.series.models import SeriesList


def series(conn: Connection, cik: int, as_of: date | None = None) -> SeriesList:
    """From all its stored filings, under the calendar and the splits of its statements."""
    statements = standard.statements(conn, cik, as_of)
    known = (f for f in figures(conn, cik) if not as_of or filed(f)[0] <= as_of)
    return series_of(known, statements.calendar, statements.splits)
