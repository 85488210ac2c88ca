"""The figures of each stored parse, so that its tables are read only once."""

from tieout.core.figures import Figure, FigureSource, Origin
from tieout.core.fingerprint import fingerprint
from tieout.core.forms import form_spec
from tieout.core.metrics import METRICS
from tieout.db import Connection
from tieout.filings.models import Filing, FilingState
from tieout.filings.store import filings_of, of_forms
from tieout.financials.figures import packing
from tieout.financials.figures.highlights import highlights_of
from tieout.financials.figures.pay import pay_figures
from tieout.financials.figures.reading import READER_VERSION, figures_of
from tieout.financials.kept import KeptReadings
from tieout.financials.sources import source_of
from tieout.parsing.models import ParsedFiling

_READER = fingerprint(READER_VERSION, [(m.key, m.wordings, m.recipes) for m in METRICS], length=12)


def figures(conn: Connection, cik: int) -> list[Figure]:
    """Of all the company's stored filings, oldest first."""
    return of_filings(conn, _with_figures(conn, cik))


def of_filings(conn: Connection, filings: list[Filing]) -> list[Figure]:
    """Those of tags and tables, and a release's highlights. What no job has read is read now."""
    packed = KEPT.of(conn, filings)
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


def packed_figures(parsed: ParsedFiling) -> bytes:
    anywhere = FigureSource(origin=Origin.TABLE)
    if form_spec(parsed.cover.form).is_secondhand:
        return packing.pack(pay_figures(parsed, anywhere))
    return packing.pack([*figures_of(parsed, anywhere), *highlights_of(parsed, anywhere)])


KEPT = KeptReadings("figures", _READER, packed_figures)


def unread(conn: Connection, cik: int) -> set[int]:
    return KEPT.unread(conn, _with_figures(conn, cik))
