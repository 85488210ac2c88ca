"""The statements of each stored parse, so that its tables are read only once."""

from collections.abc import Sequence

from tieout.collector import collector_paused
from tieout.db import Connection
from tieout.filings.models import Filing
from tieout.financials.figures.store import stored_filings
from tieout.financials.kept import KeptReadings
from tieout.financials.reported import packing
from tieout.financials.reported.models import FilingStatements
from tieout.financials.reported.reading import READER_VERSION, statements_of
from tieout.financials.sources import source_of

KEPT = KeptReadings(
    "statements", READER_VERSION, lambda parsed: packing.pack(statements_of(parsed))
)


def reports(conn: Connection, cik: int) -> list[Filing]:
    """Its annual and quarterly reports, oldest first."""
    return [filing for filing in stored_filings(conn, cik) if filing.spec.is_periodic]


@collector_paused()
def of_filings(conn: Connection, filings: Sequence[Filing]) -> list[FilingStatements]:
    """What no job has stored yet is read now."""
    stored = KEPT.of(conn, filings)
    return [
        FilingStatements(
            accession=filing.accession,
            form=filing.form,
            filed=filing.filed,
            fiscal_year=filing.fiscal_year,
            statements=packing.unpack(stored[filing.parse_id], source_of(filing)),
        )
        for filing in filings
        if filing.parse_id
    ]


def unread(conn: Connection, cik: int) -> set[int]:
    return KEPT.unread(conn, reports(conn, cik))
