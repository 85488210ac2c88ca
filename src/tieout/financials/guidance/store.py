"""The guidance of each stored parse. It can all be read again."""

from functools import cache

from pydantic import TypeAdapter

from tieout.core.figures import Origin
from tieout.core.fingerprint import fingerprint
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing
from tieout.financials.earnings import store as earnings
from tieout.financials.figures import store as figures
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.models import Outlook
from tieout.financials.guidance.reading import READER_VERSION, calendar_after, guidance_of
from tieout.financials.kept import may_write
from tieout.financials.sources import source_of
from tieout.parsing.models import ParsedFiling


def guidance(conn: Connection, cik: int) -> Guidance:
    """Set against the releases' results and, for what those lack, the reports' tags."""
    said = outlooks(conn, cik)
    targets = [guided for outlook in said for guided in outlook.targets]
    if not targets:
        return Guidance.of(said)
    released = (each for r in earnings.releases(conn, cik) for each in (*r.results, *r.segments))
    first_close = min(guided.period.end for guided in targets)
    reports = [f for f in _filings(conn, cik) if f.spec.is_periodic and f.filed > first_close]
    tagged = (f for f in figures.of_filings(conn, reports) if f.source.origin is Origin.TAG)
    return Guidance.of(said, [*released, *tagged])


def against_releases(conn: Connection, cik: int) -> Guidance:
    """Quicker than `guidance`, and enough to say what a release settled."""
    released = (each for release in earnings.releases(conn, cik) for each in release.results)
    return Guidance.of(outlooks(conn, cik), released)


def since(conn: Connection, filing: Filing) -> Guidance:
    """What became of a filing's guidance, without actuals. Quick for one that gives none."""
    if not (may_guide(filing) and filing.parse_id):
        return Guidance()
    [own] = _outlooks(conn, [filing])
    return (
        Guidance() if own.reported and not own.targets else Guidance.of(outlooks(conn, filing.cik))
    )


def outlooks(conn: Connection, cik: int) -> list[Outlook]:
    """Oldest first. What no job has read is read now."""
    return _outlooks(conn, _filings(conn, cik))


def _outlooks(conn: Connection, filings: list[Filing]) -> list[Outlook]:
    query = "SELECT parse_id, inputs, content FROM outlooks WHERE parse_id = ANY(%s)"
    rows = conn.execute(query, [[filing.parse_id for filing in filings]], binary=True)
    kept = {(parse_id, inputs): content for parse_id, inputs, content in rows}
    found: list[Outlook] = []
    new: dict[Filing, Outlook] = {}
    for filing in filings:
        assert filing.parse_id
        if content := kept.get((filing.parse_id, _inputs(filing))):
            found.append(_adapter().validate_json(content))
        else:
            found.append(read(filing, parses.load(conn, filing.parse_id), calendar_after(found)))
            new[filing] = found[-1]
    if new and may_write(conn, "outlooks"):
        save(conn, new)
    return found


def read(filing: Filing, parsed: ParsedFiling, calendar: FiscalCalendar | None = None) -> Outlook:
    return guidance_of(parsed, source_of(filing), calendar)


def save(conn: Connection, outlooks: dict[Filing, Outlook]) -> None:
    """Those with no calendar are left, to be read again when an earlier filing can give one."""
    conn.cursor().executemany(
        """INSERT INTO outlooks (parse_id, inputs, content) VALUES (%s, %s, %s)
           ON CONFLICT (parse_id) DO UPDATE
           SET inputs = excluded.inputs, content = excluded.content""",
        [
            (filing.parse_id, _inputs(filing), _adapter().dump_json(outlook))
            for filing, outlook in sorted(outlooks.items(), key=lambda pair: pair[0].parse_id or 0)
            if outlook.reported
        ],
    )


def may_guide(filing: Filing) -> bool:
    return filing.spec.is_periodic or filing.spec.is_current


def _filings(conn: Connection, cik: int) -> list[Filing]:
    return list(filter(may_guide, figures.stored_filings(conn, cik)))


def _inputs(filing: Filing) -> str:
    return fingerprint(READER_VERSION, filing.accession, filing.filed, length=16)


@cache
def _adapter() -> TypeAdapter[Outlook]:
    return TypeAdapter(Outlook)
