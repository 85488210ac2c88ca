"""A company's filings and its changes of name and ticker, in the order they happened."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date

from tieout.changes import store
from tieout.changes.models import TimelineEntry
from tieout.db import Connection
from tieout.filings.editions import editions
from tieout.filings.models import Company, FormerName
from tieout.filings.naming import name_key, ticker_key
from tieout.filings.store import covers_of, filings_of


def timeline(conn: Connection, company: Company) -> list[TimelineEntry]:
    """Oldest first."""
    summaries = {each.accession: each for each in store.summaries(conn, company.cik)}
    entries = list(renames(conn, company))
    for edition in editions(filings_of(conn, company.cik)):
        for filing in (edition.original, *edition.amendments):
            amends = "" if filing is edition.original else f", amending the {edition.original.form}"
            summary = summaries.get(filing.accession)
            entries.append(TimelineEntry(filing.filed, filing.label + amends, filing, summary))
    return sorted(entries, key=lambda entry: entry.day)


def renames(conn: Connection, company: Company) -> Iterator[TimelineEntry]:
    covers = covers_of(conn, company.cik)
    names = _ends(company.former_names, {day: name for day, name, _ in covers if name}, name_key)
    later = [*(name for _, name in names), company.name][1:]
    for (day, name), successor in zip(names, later, strict=True):
        yield TimelineEntry(day, f"Changed its name from {name} to {successor}")

    # EDGAR keeps no history of tickers, so the filings' covers are the only record of old ones.
    shown = {day: ticker for day, _, ticker in covers if ticker}
    known = {ticker_key(t) for t in (*company.tickers, *(t.name for t in company.former_tickers))}
    unlisted = {t for t in shown.values() if company.tickers and ticker_key(t) not in known}
    former = [*company.former_tickers, *(FormerName(ticker, None) for ticker in unlisted)]
    now = f"; it trades as {company.symbol}" if company.tickers else ""
    for day, ticker in _ends(former, shown, ticker_key):
        yield TimelineEntry(day, f"Stopped using the ticker {ticker}{now}")


def _ends(
    former: Sequence[FormerName], shown: Mapping[date, str], key: Callable[[str], str]
) -> list[tuple[date, str]]:
    """When each was given up: as recorded or, if sooner, when the covers stopped showing it."""
    ends = []
    for alias in former:
        last_use = max((day for day in shown if key(shown[day]) == key(alias.name)), default=None)
        since = [day for day in shown if last_use and day > last_use]
        if end := min(filter(None, (alias.until, *since)), default=None):
            ends.append((end, alias.name))
    return sorted(ends)
