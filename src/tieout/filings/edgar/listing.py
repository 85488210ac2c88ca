"""Ask EDGAR who a company is and which of its filings are wanted."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import date

from tieout.core.forms import form_spec, is_amendment, is_read
from tieout.db import Connection, Database
from tieout.edgar.client import Edgar
from tieout.edgar.models import ListingEntry, Submissions
from tieout.errors import PermanentError, TieoutError
from tieout.filings import companies, scope, store
from tieout.filings.edgar import history, reach
from tieout.filings.edgar.history import FilingHistory
from tieout.filings.edgar.listing_gaps import ListingGap
from tieout.filings.models import Company, Filing, FormerName

# What a filer without a report is, by the start of a form that it does file.
_OTHER_FILERS = {
    ("N-", "NPORT", "485", "497"): "It is a fund and reports on Form {form}",
    ("13F",): "It is an investment manager and reports on Form {form}",
}
_REPORTS = "10-K, 10-Q, 20-F or 40-F"
_MOST_EVENTS_ALONE = 20


@dataclass(frozen=True)
class FilingList:
    company: Company
    filings: Sequence[Filing]
    """All of a readable form that EDGAR was seen to list."""
    wanted: Sequence[Filing]
    since: date | None = None
    """The day from which insiders' forms are all among those. None if they were not looked for."""

    def save(self, conn: Connection) -> None:
        companies.save(conn, self.company)
        self.save_filings(conn)

    def save_filings(self, conn: Connection) -> None:
        store.add(conn, self.wanted)
        store.correct(conn, self.filings)
        store.mark_seen(conn, self.filings)
        if self.since:
            reach.extend_back(conn, self.company.cik, self.since)


def back_to(
    db: Database, edgar: Edgar, cik: int, years: int, before: date = date.max
) -> FilingHistory:
    """The company's list, as far back as that many annual reports from before a day."""

    def is_enough(entries: Sequence[ListingEntry]) -> bool:
        return has_years((entry for entry in entries if entry.filed < before), years)

    return history.read(db, edgar, cik, is_enough)


def has_years(entries: Iterable[ListingEntry], years: int) -> bool:
    annual = {
        e.accession for e in entries if form_spec(e.form).is_annual and not is_amendment(e.form)
    }
    return len(annual) >= years


def last_years(
    own: FilingHistory, years: int, inherited: Iterable[Filing], *, with_quarters: bool = False
) -> FilingList:
    """`inherited` are a predecessor's. A filing that the two made together is the company's own."""
    filings = list({f.accession: f for f in (*inherited, *readable(own.entries))}.values())
    if any(filing.spec.is_periodic for filing in filings):
        wanted = scope.wanted(filings, years, with_quarters=with_quarters)
        return FilingList(_company(own.submissions), filings, wanted, scope.first_day(wanted))
    _refuse_partial(own)
    # A company that has just listed has given its results only in releases.
    events = [f for f in filings if f.spec.is_current and not f.spec.is_background]
    other_kind = _other_kind(own.entries)
    if other_kind or not events:
        cause = other_kind or "Tieout needs one, or an 8-K, to start from."
        raise PermanentError(f"{own.submissions.name} has filed no {_REPORTS}. {cause}")
    events.sort(key=lambda filing: filing.filed)
    return FilingList(_company(own.submissions), filings, events[-_MOST_EVENTS_ALONE:])


def background(db: Database, edgar: Edgar, cik: int, years: int) -> FilingList:
    """No other form is in it, since a poll takes what has been listed for no news."""
    own = back_to(db, edgar, cik, years)
    filings = readable(own.entries)
    wanted = scope.wanted(filings, years)
    return FilingList(
        _company(own.submissions),
        [filing for filing in filings if filing.spec.is_background],
        [filing for filing in wanted if filing.spec.is_background],
        scope.first_day(wanted),
    )


def one_filing(db: Database, edgar: Edgar, cik: int, accession: str) -> FilingList:
    """No other filing is in it, for the same reason."""

    def is_listed(entries: Sequence[ListingEntry]) -> bool:
        return any(entry.accession == accession for entry in entries)

    own = history.read(db, edgar, cik, is_listed)
    if not is_listed(own.entries):
        _refuse_partial(own)
    wanted = [_with_accession(own.submissions, own.entries, accession)]
    return FilingList(_company(own.submissions), wanted, wanted)


def gaps(listed: FilingHistory) -> list[ListingGap]:
    return [
        ListingGap(
            subject=page.name,
            text=f"EDGAR does not have its list of the filings of {listed.submissions.name} from "
            f"{page.first_day} to {page.last_day}, so any from then are missing.",
        )
        for page in listed.missing_pages
    ]


def readable(entries: Iterable[ListingEntry]) -> list[Filing]:
    unique = {(entry.cik, entry.accession): entry for entry in entries if is_read(entry.form)}
    return [Filing(**asdict(entry)) for entry in unique.values()]


def _refuse_partial(own: FilingHistory) -> None:
    """What a list with a page missing lacks may yet have been filed."""
    if missing := gaps(own):
        raise TieoutError(f"{missing[0].text} Try again later.")


def _with_accession(
    submissions: Submissions, entries: Sequence[ListingEntry], accession: str
) -> Filing:
    entry = next((entry for entry in entries if entry.accession == accession), None)
    if entry is None:
        raise PermanentError(f"{submissions.name} has no filing {accession} on EDGAR.")
    if not is_read(entry.form):
        raise PermanentError(f"{accession} is a Form {entry.form}, which Tieout does not read.")
    return Filing(**asdict(entry))


def _other_kind(entries: Sequence[ListingEntry]) -> str:
    for starts, explanation in _OTHER_FILERS.items():
        for start in starts:
            if form := next((e.form for e in entries if e.form.startswith(start)), None):
                return f"{explanation.format(form=form)}, which Tieout does not read."
    return ""


def _company(submissions: Submissions) -> Company:
    return Company(
        cik=submissions.cik,
        name=submissions.name,
        tickers=submissions.tickers,
        former_names=tuple(FormerName(*former) for former in submissions.former_names),
        industry=submissions.industry,
    )
