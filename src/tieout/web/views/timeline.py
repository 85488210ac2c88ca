"""What happened to a company, and what is new across the watchlist."""

from dataclasses import dataclass
from datetime import date

from tieout.changes import store as changes
from tieout.changes.models import Summary
from tieout.changes.timeline import renames
from tieout.core.forms import BaseForm
from tieout.db import Connection
from tieout.filings import companies, watchlist
from tieout.filings.models import Company, Filing, FilingState
from tieout.filings.store import filings_of
from tieout.web import store

_EXHIBITS = "9.01"
_REPORTS = {BaseForm.ANNUAL: "Annual report", BaseForm.QUARTERLY: "Quarterly report"}


@dataclass(frozen=True)
class Entry:
    company: Company
    day: date
    title: str
    filing: Filing | None = None
    """None for a change of name or ticker."""
    summary: Summary | None = None

    @property
    def is_compared(self) -> bool:
        return bool(self.summary and self.summary.items)


def timeline(conn: Connection, company: Company) -> list[Entry]:
    """Newest first."""
    summaries = {summary.accession: summary for summary in changes.summaries(conn, company.cik)}
    entries = [
        Entry(company, filing.filed, _title(filing), filing, summaries.get(filing.accession))
        for filing in filings_of(conn, company.cik)
        if filing.state is not FilingState.DUPLICATE
    ]
    entries += [Entry(company, renamed.day, renamed.text) for renamed in renames(conn, company)]
    return sorted(entries, key=lambda entry: entry.day)[::-1]


def news(conn: Connection, limit: int) -> list[Entry]:
    """The watched companies' latest filings, newest first."""
    newest = store.newest_filings(conn, watchlist.watched(conn), limit)
    entries = {
        (company.cik, entry.filing.accession): entry
        for company in companies.companies(conn, {cik for cik, _ in newest})
        for entry in timeline(conn, company)
        if entry.filing
    }
    return [entries[key] for key in newest if key in entries]


def _title(filing: Filing) -> str:
    if filing.base_form is BaseForm.CURRENT:
        events = (item.title for item in filing.outline if item.item != _EXHIBITS)
        title = "; ".join(filter(None, events)) or "Current report"
    else:
        title = _REPORTS.get(filing.base_form, "Report") if filing.base_form else "Report"
        if period := filing.label.partition(" for ")[2]:
            title += f", {period.removeprefix('the ')}"
    return f"Amendment: {title}" if filing.is_amendment else title
