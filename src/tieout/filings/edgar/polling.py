"""Notice new filings with a few requests, however long the watchlist is.

The latest-filings feed is quick but reaches back only a day. The daily index is a day late but
complete, so it repairs what the feed missed and catches up after days offline.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.core.forms import FORMS, FormSpec
from tieout.db import Connection, Database, fetch_value
from tieout.edgar.client import FEED_PAGE_SIZE, Edgar
from tieout.edgar.models import ListingEntry
from tieout.filings import store, watchlist
from tieout.filings.edgar import reach, state
from tieout.filings.edgar.listing import readable
from tieout.filings.models import Filing

_DEEPEST_FEED_PAGE = 60
# An index is built overnight. One that is still missing after this long is a holiday's.
_INDEX_DELAY = timedelta(days=2)
_INDEX_CURSOR = "indexed through"


@dataclass(frozen=True)
class Announcements:
    """Filings that EDGAR announced, and how far that takes one of the cursors."""

    entries: Sequence[ListingEntry]
    cursor: str
    position: str

    def save(self, conn: Connection) -> list[Filing]:
        """List the watched companies' new filings, and return them."""
        following = watchlist.listed(conn)
        new = store.mark_seen(conn, readable(e for e in self.entries if e.cik in following))
        reaches = reach.of(conn, {filing.cik for filing in new})
        # An older one is no news. The listing that follows decides whether it is wanted.
        recent = [f for f in new if f.filed >= (reaches[f.cik].listed_from or date.min)]
        store.add(conn, recent)
        store.mark_announced(conn, recent)
        state.remember(conn, self.cursor, self.position)
        return new


def announcements(db: Database, edgar: Edgar) -> Iterator[Announcements]:
    """Save each batch before asking for the next, so that an outage loses no progress."""
    yield from daily_indexes(db, edgar, _INDEX_CURSOR)
    for form in (form for form in FORMS if form.is_polled):
        cursor = f"newest {form.name}"
        if entries := _feed_since(edgar, form, db.run(state.recall, cursor)):
            yield Announcements(entries, cursor, entries[0].accession)


def _feed_since(edgar: Edgar, form: FormSpec, last_seen: str | None) -> list[ListingEntry]:
    entries: list[ListingEntry] = []
    for number in range(_DEEPEST_FEED_PAGE):
        page = edgar.latest_filings(form.name, number, is_ownership=form.is_ownership)
        entries += page
        caught_up = last_seen is None or any(entry.accession == last_seen for entry in page)
        if caught_up or len(page) < FEED_PAGE_SIZE:
            break
    return entries


def daily_indexes(db: Database, edgar: Edgar, cursor: str) -> Iterator[Announcements]:
    """Each day's since the cursor, which the caller moves."""
    today: date = db.run(fetch_value, "SELECT (now() AT TIME ZONE 'America/New_York')::date")
    through = db.run(state.recall, cursor)
    if through is None:
        yield Announcements((), cursor, str(today - timedelta(days=1)))
        return
    day = date.fromisoformat(through)
    while (day := day + timedelta(days=1)) < today:
        is_weekend = day.isoweekday() > 5
        entries = [] if is_weekend else edgar.daily_index(day)
        if entries is None and today - day <= _INDEX_DELAY:
            return
        yield Announcements(entries or (), cursor, str(day))
