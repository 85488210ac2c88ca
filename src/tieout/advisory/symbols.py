"""From what a user types to the symbol that a note is about."""

from functools import cached_property

from tieout.advisory import store
from tieout.advisory.messages import checked_symbol
from tieout.db import Connection
from tieout.edgar.models import Listing
from tieout.errors import PermanentError
from tieout.filings import companies
from tieout.filings.edgar import state
from tieout.filings.naming import Directory, looks_like_ticker, ticker_key


class BadSymbolError(PermanentError):
    """The text cannot be a symbol."""


def key_of(typed: str) -> str:
    """The one spelling under which a symbol is stored: `brk.b` is `BRK-B`."""
    try:
        return ticker_key(checked_symbol(typed))
    except ValueError as error:
        raise BadSymbolError(f"{typed[:40]!r} is not a symbol: {error}.") from None


class SymbolFinder:
    """Knows the feed's symbols, the stored companies, and the SEC's list if it was ever fetched."""

    def __init__(self, conn: Connection) -> None:
        self._conn = conn

    def symbol(self, typed: str) -> str:
        """A symbol of the feed stays as it is, and so does one that nobody has heard of yet."""
        key = ticker_key(typed)
        if self._is_known(key):
            return key
        if listing := self._directory.find(typed):
            return ticker_key(listing.ticker)
        if _is_written_as_a_name(typed):
            advice = self._directory.did_you_mean(typed) or "Give its ticker, in capitals."
            raise BadSymbolError(f"No company in the store is called {typed[:40]}. {advice}")
        return key_of(typed)

    def _is_known(self, key: str) -> bool:
        tracked = store.tracked(self._conn, key)
        if tracked.signal or tracked.recommendation:
            return True
        company = companies.matching(self._conn, key)
        return company is not None and key in map(ticker_key, company.tickers)

    @cached_property
    def _directory(self) -> Directory:
        stored = companies.companies(self._conn)
        listings = [Listing(c.cik, ticker, c.name) for c in stored for ticker in c.tickers]
        return Directory([*listings, *state.tickers(self._conn)])


def _is_written_as_a_name(typed: str) -> bool:
    is_words = typed.replace(" ", "").isalpha()
    return is_words and not typed.isupper() and not looks_like_ticker(typed.lower())
