"""The statements of each stored parse, so that its tables are read only once."""

from collections.abc import Sequence

from tieout.collector import collector_paused
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing
from tieout.financials.figures.store import may_write, source_of, stored_filings
from tieout.financials.reported import packing
from tieout.financials.reported.models import FilingStatements
from tieout.financials.reported.reading import READER_VERSION, statements_of
from tieout.parsing.models import ParsedFiling


def reports(conn: Connection, cik: int) -> list[Filing]:
    """Its annual and quarterly reports, oldest first."""
    return [filing for filing in stored_filings(conn, cik) if filing.spec.is_periodic]


@collector_paused()
def of_filings(conn: Connection, filings: Sequence[Filing]) -> list[FilingStatements]:
    """What no job has stored yet is read now."""
    query = "SELECT parse_id, packed FROM statements WHERE parse_id = ANY(%s) AND reader = %s"
    rows = conn.execute(query, [[f.parse_id for f in filings], READER_VERSION], binary=True)
    stored: dict[int, bytes] = dict(rows.fetchall())
    missing = sorted({f.parse_id for f in filings if f.parse_id} - stored.keys())
    read = {parse_id: packed_statements(parses.load(conn, parse_id)) for parse_id in missing}
    if read and may_write(conn, "statements"):
        save(conn, read)
    stored |= read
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


def packed_statements(parsed: ParsedFiling) -> bytes:
    return packing.pack(statements_of(parsed))


def unread(conn: Connection, cik: int) -> list[int]:
    """The parses of its reports that have no statements stored, or those of an older reader."""
    wanted = {filing.parse_id for filing in reports(conn, cik) if filing.parse_id}
    query = "SELECT parse_id FROM statements WHERE parse_id = ANY(%s) AND reader = %s"
    return sorted(wanted - {row[0] for row in conn.execute(query, [list(wanted), READER_VERSION])})


def save(conn: Connection, packed: dict[int, bytes]) -> None:
    conn.cursor().executemany(
        """INSERT INTO statements (parse_id, reader, packed) VALUES (%s, %s, %s)
           ON CONFLICT (parse_id) DO UPDATE
           SET reader = excluded.reader, packed = excluded.packed""",
        [(parse_id, READER_VERSION, each) for parse_id, each in sorted(packed.items())],
    )
