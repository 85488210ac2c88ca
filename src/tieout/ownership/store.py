"""A company's ownership filings, from the store."""

from dataclasses import replace
from datetime import date

from tieout.db import Connection, fetch_value
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.filings.store import of_forms
from tieout.ownership.activity import activity_of
from tieout.ownership.models import InsiderActivity, OwnershipFiling


def listed(conn: Connection, cik: int) -> list[Filing]:
    """In every state, oldest first. EDGAR also lists those that it filed as another's owner."""
    return of_forms(conn, cik, lambda form: form.is_ownership)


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
