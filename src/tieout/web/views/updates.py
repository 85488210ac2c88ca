"""What has happened on the watchlist, and how much of it a browser has yet to show."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from tieout.db import Connection
from tieout.filings.models import Company
from tieout.financials.guidance import store as guidance
from tieout.financials.guidance.company import Guidance
from tieout.ownership.news import InsiderNews
from tieout.queries.timeline import TimelineEvent

MOST_UPDATES = 30
_SEEN = re.compile(r"([0-9]{1,6})((?:\.[0-9a-f]{1,8})*)")


@dataclass(frozen=True, kw_only=True)
class Update:
    """One filing: a report, an event or a release, or else an insider's purchases."""

    company: Company
    day: date
    accession: str
    event: TimelineEvent | None = None
    buying: InsiderNews | None = None

    @property
    def key(self) -> str:
        return f"{zlib.crc32(f'{self.company.cik} {self.accession}'.encode()):x}"


@dataclass(frozen=True)
class SeenUpdates:
    """The updates themselves and not a time, since a filing may be read long after its day."""

    keys: frozenset[str]
    oldest: date
    """Any before this day had already given way to later ones."""

    @classmethod
    def of(cls, updates: Sequence[Update]) -> "SeenUpdates":
        oldest = updates[-1].day if len(updates) >= MOST_UPDATES else date.min
        return cls(frozenset(update.key for update in updates), oldest)

    @classmethod
    def read(cls, text: str) -> "SeenUpdates | None":
        found = _SEEN.fullmatch(text)
        if not found:
            return None
        return cls(frozenset(found[2].split(".")[1:]), date.fromordinal(max(int(found[1]), 1)))

    def __str__(self) -> str:
        return ".".join([str(self.oldest.toordinal()), *sorted(self.keys)])

    def __contains__(self, update: Update) -> bool:
        return update.key in self.keys or update.day < self.oldest


def latest(events: Iterable[TimelineEvent], purchases: Iterable[InsiderNews]) -> list[Update]:
    """Newest first."""
    found = [
        Update(company=it.company, day=it.day, accession=it.filing.accession, event=it)
        for it in events
        if it.filing
    ]
    found += [
        Update(company=it.company, day=it.filing.filed, accession=it.filing.accession, buying=it)
        for it in purchases
        if it.filing.accession
    ]
    return sorted(found, key=lambda update: update.day, reverse=True)[:MOST_UPDATES]


def guidance_by_cik(conn: Connection, updates: Iterable[Update]) -> dict[int, Guidance]:
    """Of the companies with a release among them."""
    ciks = {update.company.cik for update in updates if update.event and update.event.release}
    return {cik: guidance.against_releases(conn, cik) for cik in ciks}
