"""What EDGAR's lists say."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Listing:
    cik: int
    ticker: str
    name: str


@dataclass(frozen=True)
class ListingEntry:
    """A filing as a list names it. Feeds and indexes know no period or document."""

    cik: int
    accession: str
    form: str
    filed: date
    period_end: date | None = None
    document: str = ""


@dataclass(frozen=True)
class OlderPage:
    """A part of a company's list that EDGAR keeps in a file of its own."""

    name: str
    first_day: date
    last_day: date
    count: int


@dataclass(frozen=True)
class Submissions:
    cik: int
    name: str
    industry: str
    tickers: tuple[str, ...]
    former_names: tuple[tuple[str, date | None], ...]
    """Each with the day it was last used."""
    recent: tuple[ListingEntry, ...]
    older_pages: tuple[OlderPage, ...]
    """Newest first."""


@dataclass(frozen=True)
class Attachment:
    type: str
    name: str
