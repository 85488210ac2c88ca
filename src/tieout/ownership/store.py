"""A company's ownership filings, from the store."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from tieout.core.forms import names_of
from tieout.core.periods.models import Span
from tieout.db import Connection, fetch_value
from tieout.filings import parses
from tieout.filings.edgar import reach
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
    """From what was filed between the two days.

    Unless it is given, `as_of` is the last day that the store can speak for.
    """
    every, known = listed(conn, cik), reach.of(conn, [cik])[cik]
    days = [filing.filed for filing in every]
    if known.listed_from and known.checked_at:
        days.append(known.checked_at.date())
    last_day = max(days) if days else today(conn)
    as_of = as_of or last_day
    filings = [filing for filing in every if since <= filing.filed <= as_of]
    stored = {f.parse_id: f for f in filings if f.parse_id and f.state is FilingState.STORED}
    own = [
        OwnershipFiling(report, stored[parse_id].accession, stored[parse_id].filed, parse_id)
        for parse_id, report in parses.ownership(conn, stored).items()
        if report.issuer_cik == stored[parse_id].filer
    ]
    unread = tuple(filing.filed for filing in filings if filing.parse_id is None)
    asked_for = Span(known.listed_from, last_day) if known.listed_from else None
    return replace(activity_of(own, as_of), unread=unread, listed=asked_for)
