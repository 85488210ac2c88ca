"""What happened to a company, and what is new across the watchlist."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.changes import store as changes
from tieout.changes.models import Summary
from tieout.changes.timeline import renames
from tieout.core.forms import Theme, names_of
from tieout.db import Connection
from tieout.filings import companies
from tieout.filings.models import Company, Filing, FilingState
from tieout.filings.store import of_forms
from tieout.financials.earnings import store as earnings
from tieout.financials.earnings.models import Release
from tieout.queries.base import CompanyRef, SubjectQueries


@dataclass(frozen=True)
class TimelineEvent:
    company: Company
    day: date
    """In the news, a letter has the day on which it was found, weeks after its own."""
    title: str
    filing: Filing | None = None
    """None for a change of name or ticker."""
    summary: Summary | None = None
    release: Release | None = None
    """In the news, the figures of an earnings release."""

    @property
    def is_compared(self) -> bool:
        return bool(self.summary and self.summary.items)


class TimelineQueries(SubjectQueries):
    def timeline(self, company: CompanyRef) -> list[TimelineEvent]:
        """Its filings and its changes of name and ticker, newest first."""
        return self._db.run(_timeline, self.company(company))

    def news(self, limit: int) -> list[TimelineEvent]:
        """The watched companies' latest filings and letters, newest first."""
        return self._db.run(_news, limit)


def _timeline(conn: Connection, company: Company) -> list[TimelineEvent]:
    summaries = {summary.accession: summary for summary in changes.summaries(conn, company.cik)}
    entries = [
        TimelineEvent(
            company, filing.filed, _title(filing), filing, summaries.get(filing.accession)
        )
        for filing in of_forms(conn, company.cik, lambda form: not form.is_ownership)
        if filing.state is not FilingState.DUPLICATE
    ]
    entries += [
        TimelineEvent(company, renamed.day, renamed.text) for renamed in renames(conn, company)
    ]
    return sorted(entries, key=lambda entry: entry.day)[::-1]


def _news(conn: Connection, limit: int) -> list[TimelineEvent]:
    newest = _newest_filings(conn, limit)
    entries = {
        (company.cik, entry.filing.accession): entry
        for company in companies.companies(conn, {cik for cik, _ in newest})
        for entry in _timeline(conn, company)
        if entry.filing
    }
    news = (_as_news(conn, entries[key], known) for key, known in newest.items() if key in entries)
    return sorted(news, key=lambda entry: entry.day, reverse=True)


def _as_news(conn: Connection, entry: TimelineEvent, known: date) -> TimelineEvent:
    assert entry.filing
    if earnings.is_release(entry.filing):
        return replace(entry, release=earnings.release_of(conn, entry.filing))
    return replace(entry, day=known) if entry.filing.spec.is_letter else entry


def _newest_filings(conn: Connection, limit: int) -> dict[tuple[int, str], date]:
    """The day that each became known, by CIK and accession. A report waits to be compared."""
    # The day is spelt as in the index `filings_by_day_known`.
    # PostgreSQL would answer `IN … OR IN …` by reading both tables whole.
    query = """SELECT cik, accession,
                   coalesce((announced_at AT TIME ZONE 'UTC')::date, filed) AS known
               FROM filings f JOIN watchlist USING (cik)
               WHERE state = 'stored' AND coalesce(
                   (SELECT true FROM comparisons WHERE (cik, accession) = (f.cik, f.accession)),
                   (SELECT true FROM releases WHERE (cik, accession) = (f.cik, f.accession)),
                   form = ANY(%s))
               ORDER BY known DESC, accession DESC LIMIT %s"""
    rows = conn.execute(query, [names_of(lambda form: form.is_letter), limit])
    return {(cik, accession): known for cik, accession, known in rows}


def _title(filing: Filing) -> str:
    spec = filing.spec
    if spec.is_current:
        events = (i.title for i in filing.outline if spec.item(i.item).theme is not Theme.EXHIBITS)
        title = "; ".join(filter(None, events)) or spec.title
    else:
        title = spec.title
        if period := filing.label.partition(" for ")[2]:
            title += f", {period.removeprefix('the ')}"
    return f"Amendment: {title}" if filing.is_amendment else title
