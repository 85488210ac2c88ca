"""Ask EDGAR who a company is and which of its filings are wanted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

from tieout.core.forms import FORMS, is_read
from tieout.db import Connection
from tieout.edgar.client import Edgar
from tieout.edgar.errors import NotOnEdgarError
from tieout.edgar.models import Entry, Submissions
from tieout.errors import PermanentError
from tieout.filings import companies, scope, store
from tieout.filings.models import Company, Filing, FormerName

# What a filer without a 10-K is, by the start of a form that it does file.
_OTHER_FILERS = {
    ("20-F", "40-F", "6-K"): "It is a foreign filer and reports on Form {form}",
    ("N-", "NPORT", "485", "497"): "It is a fund and reports on Form {form}",
    ("13F",): "It is an investment manager and reports on Form {form}",
}


@dataclass(frozen=True)
class Listed:
    company: Company
    filings: Sequence[Filing]
    """All of a readable form that EDGAR was seen to list."""
    wanted: Sequence[Filing]

    def save(self, conn: Connection) -> None:
        companies.save(conn, self.company)
        store.add(conn, self.wanted)
        store.correct(conn, self.filings)
        store.mark_seen(conn, self.filings)


def list_filings(edgar: Edgar, cik: int, years: int, accession: str | None = None) -> Listed:
    """The filings of the last `years` or, given an accession, that one alone."""
    submissions = edgar.submissions(cik)
    entries: list[Entry] = []
    for page in _pages(edgar, submissions):
        entries += page
        if _is_enough(entries, years, accession):
            break
    filings = readable(entries)
    if accession:
        wanted = [_with_accession(submissions, entries, accession)]
    elif any(filing.spec.is_periodic for filing in filings):
        wanted = scope.wanted(filings, years)
    else:
        raise PermanentError(_no_reports(submissions, entries))
    return Listed(_company(submissions), filings, wanted)


def readable(entries: Iterable[Entry]) -> list[Filing]:
    unique = {(entry.cik, entry.accession): entry for entry in entries if is_read(entry.form)}
    return [Filing(**asdict(entry)) for entry in unique.values()]


def _pages(edgar: Edgar, submissions: Submissions) -> Iterator[Sequence[Entry]]:
    yield submissions.recent
    for name in submissions.older_pages:
        try:
            yield edgar.older_page(submissions.cik, name)
        except NotOnEdgarError:
            continue  # pages are renumbered as filings arrive; the report names the years it has


def _is_enough(entries: Sequence[Entry], years: int, accession: str | None) -> bool:
    if accession:
        return any(entry.accession == accession for entry in entries)
    annual = [f for f in readable(entries) if f.spec.is_annual and not f.is_amendment]
    return len(annual) >= years


def _with_accession(submissions: Submissions, entries: Sequence[Entry], accession: str) -> Filing:
    entry = next((entry for entry in entries if entry.accession == accession), None)
    if entry is None:
        raise PermanentError(f"{submissions.name} has no filing {accession} on EDGAR.")
    if not is_read(entry.form):
        *others, last = (form.name for form in FORMS)
        read = f"{', '.join(others)} or {last}"
        raise PermanentError(f"{accession} is a Form {entry.form}, not a {read}.")
    return Filing(**asdict(entry))


def _no_reports(submissions: Submissions, entries: Sequence[Entry]) -> str:
    message = f"{submissions.name} has filed no 10-K or 10-Q."
    for starts, explanation in _OTHER_FILERS.items():
        for start in starts:
            if form := next((e.form for e in entries if e.form.startswith(start)), None):
                return f"{message} {explanation.format(form=form)}, which Tieout does not read."
    return f"{message} Tieout reads only those and 8-Ks."


def _company(submissions: Submissions) -> Company:
    return Company(
        cik=submissions.cik,
        name=submissions.name,
        tickers=submissions.tickers,
        former_names=tuple(FormerName(*former) for former in submissions.former_names),
        industry=submissions.industry,
    )
