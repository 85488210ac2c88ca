"""A company's list of filings on EDGAR, read back only as far as it is needed.

The busiest filers have dozens of older pages. What each lists is kept as it arrives, so a job that
is interrupted carries on, and a later one fetches little. It is kept by filing and not by page,
since EDGAR cuts and numbers the pages anew as filings arrive.
"""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass

from tieout.db import Connection, Database, fetch_all
from tieout.edgar.client import Edgar
from tieout.edgar.errors import NotOnEdgarError
from tieout.edgar.models import ListingEntry, OlderPage, Submissions

_COLUMNS = "cik, accession, form, filed, period_end, document"


@dataclass(frozen=True)
class FilingHistory:
    submissions: Submissions
    entries: Sequence[ListingEntry]
    missing_pages: Sequence[OlderPage]
    """Those that were needed, and that EDGAR names but does not have."""


def read(
    db: Database, edgar: Edgar, cik: int, is_enough: Callable[[Sequence[ListingEntry]], bool]
) -> FilingHistory:
    history = _walk(db, edgar, edgar.submissions(cik), is_enough)
    if history.missing_pages:  # they may have been numbered anew meanwhile
        return _walk(db, edgar, edgar.submissions(cik), is_enough)
    return history


def _walk(
    db: Database,
    edgar: Edgar,
    submissions: Submissions,
    is_enough: Callable[[Sequence[ListingEntry]], bool],
) -> FilingHistory:
    entries, missing = list(submissions.recent), []
    for page in submissions.older_pages:
        if is_enough(entries):
            break
        newer = {entry.accession for entry in entries if entry.filed <= page.last_day}
        listed = [e for e in db.run(_kept, submissions.cik, page) if e.accession not in newer]
        if not _is_all_of(page, listed):
            try:
                listed = edgar.older_page(submissions.cik, page.name)
                db.run(_keep, listed)
            except NotOnEdgarError:
                missing.append(page)
        entries += listed
    return FilingHistory(submissions, entries, missing)


def _is_all_of(page: OlderPage, kept: Sequence[ListingEntry]) -> bool:
    days = {entry.filed for entry in kept}
    return len(kept) >= page.count > 0 and {page.first_day, page.last_day} <= days


def _kept(conn: Connection, cik: int, page: OlderPage) -> list[ListingEntry]:
    query = f"SELECT {_COLUMNS} FROM older_entries WHERE cik = %s AND filed BETWEEN %s AND %s"
    return fetch_all(conn, ListingEntry, query, [cik, page.first_day, page.last_day])


def _keep(conn: Connection, entries: Sequence[ListingEntry]) -> None:
    conn.cursor().executemany(
        f"""INSERT INTO older_entries ({_COLUMNS}) VALUES (%s, %s, %s, %s, %s, %s)
            ON CONFLICT DO NOTHING""",
        [astuple(entry) for entry in sorted(entries, key=lambda entry: entry.accession)],
    )
