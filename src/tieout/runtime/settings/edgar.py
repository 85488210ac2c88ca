"""The EDGAR client that the settings describe."""

from tieout.db import Database
from tieout.edgar.client import Edgar
from tieout.filings.edgar.pace import FleetPace
from tieout.runtime.settings.general import Settings

IDENTITY_FILE = "edgar-identity"
_FETCHING_TYPES = (
    "company_ingestion",
    "filing_ingestion",
    "background_listing",
    "background_ingestion",
    "market_refresh",
)


def identity_of(settings: Settings) -> str | None:
    return settings.edgar_identity or settings.saved(IDENTITY_FILE)


def edgar_of(settings: Settings, db: Database) -> Edgar:
    return Edgar(identity_of(settings), FleetPace(db, _FETCHING_TYPES), settings.edgar_url)
