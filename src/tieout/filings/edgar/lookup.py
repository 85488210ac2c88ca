"""From what a user types to a company on EDGAR."""

from datetime import timedelta
from functools import cached_property

from tieout.db import Database
from tieout.edgar.client import Edgar
from tieout.edgar.errors import NotOnEdgarError
from tieout.edgar.models import Listing
from tieout.errors import PermanentError
from tieout.filings import companies
from tieout.filings.edgar import state
from tieout.filings.models import Company
from tieout.filings.naming import Directory, as_cik, looks_like_ticker, ticker_key

_TICKERS_KEEP = timedelta(days=1)


class UnknownCompanyError(PermanentError):
    """No company goes by that ticker, name or CIK."""


class Lookup:
    """Looks in the store first, so a known company needs no network."""

    def __init__(self, db: Database, edgar: Edgar) -> None:
        self._db = db
        self._edgar = edgar

    def company(self, typed: str) -> Company:
        stored = self._db.run(companies.matching, typed)
        if stored and not _is_former_ticker(typed, stored):
            return stored
        if (cik := as_cik(typed)) is not None:
            return self._with_cik(cik)
        # A ticker that one company gave up may belong to another by now.
        if listing := self.directory.find(typed):
            listed = Company(listing.cik, listing.name, (listing.ticker,))
            return self._db.run(companies.company, listing.cik) or listed
        if stored:
            return stored
        what = f"has the ticker {typed}" if looks_like_ticker(typed) else f"is called {typed}"
        advice = self.directory.did_you_mean(typed) or "A delisted one is reached by its CIK."
        raise UnknownCompanyError(f"No company {what}. {advice}")

    def new_holder(self, cik: int) -> Listing | None:
        """The company that now has a ticker by which the store knows this one."""
        stored = self._db.run(companies.company, cik)
        tickers = [*stored.tickers, *(t.name for t in stored.former_tickers)] if stored else []
        holders = filter(None, (self.directory.with_ticker(ticker) for ticker in tickers))
        return next((holder for holder in holders if holder.cik != cik), None)

    def _with_cik(self, cik: int) -> Company:
        try:
            submissions = self._edgar.submissions(cik)
        except NotOnEdgarError:
            raise UnknownCompanyError(f"No company on EDGAR has the CIK {cik}.") from None
        return Company(cik, submissions.name, submissions.tickers)

    @cached_property
    def directory(self) -> Directory:
        listings = self._db.run(state.tickers, _TICKERS_KEEP)
        if not listings:
            listings = self._edgar.tickers()
            self._db.run(state.remember_tickers, listings)
        return Directory(listings)


def _is_former_ticker(typed: str, company: Company) -> bool:
    return any(ticker_key(typed) == ticker_key(former.name) for former in company.former_tickers)
