"""A company's ownership filings, from the store."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from tieout.core.forms import names_of
from tieout.db import Connection, fetch_value
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.filings.store import of_forms
from tieout.ownership.activity import activity_of
from tieout.ownership.models import InsiderActivity, OwnershipFiling


def listed(conn: Connection, cik: int) -> list[Filing]:
    """In every state, oldest first. EDGAR also lists those that it filed as another's owner."""
    return of_forms(conn, cik, lambda form: form.is_ownership)


def covered(conn: Connection, ciks: Collection[int], day: date) -> list[int]:
    """Those of the companies for which some form filed by that day has been read."""
    query = """SELECT DISTINCT cik FROM filings
               WHERE cik = ANY(%s) AND form = ANY(%s) AND state = 'stored' AND filed <= %s"""
    forms = names_of(lambda form: form.is_ownership)
    return [cik for (cik,) in conn.execute(query, [list(ciks), forms, day])]


def today(conn: Connection) -> date:
    day: date = fetch_value(conn, "SELECT current_date")
    return day


def activity(
    conn: Connection, cik: int, as_of: date | None = None, *, since: date = date.min
) -> InsiderActivity:
    """From what was filed between the two days. `as_of` is today unless it is given."""
    as_of = as_of or today(conn)
    filings = [filing for filing in listed(conn, cik) if since <= filing.filed <= as_of]
    stored = {f.parse_id: f for f in filings if f.parse_id and f.state is FilingState.STORED}
    own = [
        OwnershipFiling(report, stored[parse_id].accession, stored[parse_id].filed, parse_id)
        for parse_id, report in parses.ownership(conn, stored).items()
        if report.issuer_cik == stored[parse_id].filer
    ]
    unread = tuple(filing.filed for filing in filings if filing.parse_id is None)
    return replace(activity_of(own, as_of), unread=unread)
