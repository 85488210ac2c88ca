"""The figures of each stored parse, so that its tables are read only once."""

from tieout.core.figures import Figure, FigureSource, Origin
from tieout.core.fingerprint import fingerprint
from tieout.core.forms import form_spec
from tieout.core.metrics import METRICS
from tieout.db import Connection, fetch_value
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.filings.store import filings_of, of_forms
from tieout.financials.figures import packing
from tieout.financials.figures.highlights import highlights_of
from tieout.financials.figures.pay import pay_figures
from tieout.financials.figures.reading import READER_VERSION, figures_of
from tieout.parsing.models import ParsedFiling

_READER = fingerprint(READER_VERSION, [(m.key, m.wordings, m.recipes) for m in METRICS], length=12)


def figures(conn: Connection, cik: int) -> list[Figure]:
    """Of all the company's stored filings, oldest first."""
    return of_filings(conn, _with_figures(conn, cik))


def of_filings(conn: Connection, filings: list[Filing]) -> list[Figure]:
    """Those of tags and tables, and a release's highlights. What no job has read is read now."""
    query = "SELECT parse_id, packed FROM figures WHERE parse_id = ANY(%s) AND reader = %s"
    rows = conn.execute(query, [[filing.parse_id for filing in filings], _READER], binary=True)
    packed: dict[int, bytes] = dict(rows)
    unread = sorted({f.parse_id for f in filings if f.parse_id} - packed.keys())
    read = {parse_id: packed_figures(parses.load(conn, parse_id)) for parse_id in unread}
    if read and may_write(conn, "figures"):
        save(conn, read)
    packed |= read
    return [
        figure
        for filing in filings
        if filing.parse_id
        for figure in packing.unpack(packed[filing.parse_id], source_of(filing))
    ]


def stored_filings(conn: Connection, cik: int) -> list[Filing]:
    filings = (f for f in filings_of(conn, cik) if f.parse_id and f.state is FilingState.STORED)
    return sorted(filings, key=lambda filing: (filing.filed, filing.accession))


def _with_figures(conn: Connection, cik: int) -> list[Filing]:
    proxies = of_forms(conn, cik, lambda form: form.has_pay_table)
    filings = [*stored_filings(conn, cik), *(f for f in proxies if f.state is FilingState.STORED)]
    return sorted(filings, key=lambda filing: (filing.filed, filing.accession))


def source_of(filing: Filing) -> FigureSource:
    return FigureSource(
        origin=Origin.TABLE,
        accession=filing.accession,
        form=filing.form,
        filed=filing.filed,
        parse_id=filing.parse_id,
    )


def packed_figures(parsed: ParsedFiling) -> bytes:
    anywhere = FigureSource(origin=Origin.TABLE)
    if form_spec(parsed.cover.form).is_secondhand:
        return packing.pack(pay_figures(parsed, anywhere))
    return packing.pack([*figures_of(parsed, anywhere), *highlights_of(parsed, anywhere)])


def unread(conn: Connection, cik: int) -> list[int]:
    """The company's parses that have no figures, or those of an older reader."""
    wanted = {filing.parse_id for filing in _with_figures(conn, cik) if filing.parse_id}
    query = "SELECT parse_id FROM figures WHERE parse_id = ANY(%s) AND reader = %s"
    return sorted(wanted - {row[0] for row in conn.execute(query, [list(wanted), _READER])})


def save(conn: Connection, packed: dict[int, bytes]) -> None:
    conn.cursor().executemany(
        """INSERT INTO figures (parse_id, reader, packed) VALUES (%s, %s, %s)
           ON CONFLICT (parse_id) DO UPDATE
           SET reader = excluded.reader, packed = excluded.packed""",
        [(parse_id, _READER, figures) for parse_id, figures in sorted(packed.items())],
    )


def may_write(conn: Connection, table: str) -> bool:
    query = """SELECT NOT current_setting('transaction_read_only')::bool
                      AND has_table_privilege(%(table)s, 'INSERT')
                      AND has_table_privilege(%(table)s, 'UPDATE')"""
    return bool(fetch_value(conn, query, {"table": table}))
