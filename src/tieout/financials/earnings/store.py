"""Keep what was read from each release. It can all be read again from the parses."""

from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache

from pydantic import TypeAdapter

from tieout.core.fingerprint import fingerprint
from tieout.core.forms import Theme
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.filings.store import filings_of
from tieout.financials.earnings.models import Release
from tieout.financials.earnings.reading import VERSION, in_order, read_release
from tieout.financials.figures.reading import READER_VERSION
from tieout.financials.sources import source_of
from tieout.parsing.models import ParsedFiling


def is_release(filing: Filing) -> bool:
    themes = (filing.spec.item(each.item).theme for each in filing.outline)
    return filing.state is FilingState.STORED and Theme.RESULTS_RELEASE in themes


def inputs(filing: Filing) -> str:
    """Changes whenever what is read from it might."""
    return fingerprint(VERSION, READER_VERSION, filing.parse_id, filing.filed, length=16)


def read(filing: Filing, parsed: ParsedFiling) -> Release:
    return read_release(parsed, source_of(filing))


def save(conn: Connection, filing: Filing, release: Release) -> bool:
    """Returns whether that changed anything."""
    saved = conn.execute(
        """INSERT INTO releases (cik, accession, inputs, content) VALUES (%s, %s, %s, %s)
           ON CONFLICT (cik, accession)
           DO UPDATE SET inputs = excluded.inputs, content = excluded.content
           WHERE releases.content <> excluded.content OR releases.inputs <> excluded.inputs""",
        [filing.cik, filing.accession, inputs(filing), _adapter().dump_json(release)],
    )
    return saved.rowcount > 0


def unread(conn: Connection, cik: int) -> list[Filing]:
    """The releases that today's code has not read, oldest first."""
    kept = set(conn.execute("SELECT accession, inputs FROM releases WHERE cik = %s", [cik]))
    listed = filter(is_release, filings_of(conn, cik))
    return [filing for filing in listed if (filing.accession, inputs(filing)) not in kept]


def releases(conn: Connection, cik: int, as_of: date | None = None) -> tuple[Release, ...]:
    """Oldest first. Those that no job has reached yet are read from their parses."""
    listed = filter(is_release, filings_of(conn, cik))
    return in_order(of_filings(conn, [f for f in listed if f.filed <= (as_of or date.max)]))


def release_of(conn: Connection, filing: Filing) -> Release:
    return of_filings(conn, [filing])[0]


def of_filings(conn: Connection, filings: Sequence[Filing]) -> list[Release]:
    query = """SELECT accession, inputs, content FROM releases
               WHERE cik = ANY(%s) AND accession = ANY(%s)"""
    wanted = [list({f.cik for f in filings}), [f.accession for f in filings]]
    kept = {(row[0], row[1]): row[2] for row in conn.execute(query, wanted, binary=True)}

    def release(filing: Filing) -> Release:
        assert filing.parse_id is not None
        content = kept.get((filing.accession, inputs(filing)))
        return _decoded(content) if content else read(filing, parses.load(conn, filing.parse_id))

    return list(map(release, filings))


@lru_cache(maxsize=256)
def _decoded(content: bytes) -> Release:
    """Every reading of a company's statements asks for all of its releases."""
    return _adapter().validate_json(content)


@cache
def _adapter() -> TypeAdapter[Release]:
    return TypeAdapter(Release)
