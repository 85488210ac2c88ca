"""Screens over the market, companies side by side, and warning signs."""

from collections.abc import Sequence
from datetime import date

from tieout.db import Connection
from tieout.filings import store as filings
from tieout.filings.companies import NotInStoreError
from tieout.filings.models import Company, Filing
from tieout.market import peers, screening, store, terms
from tieout.market.figures import figures_of
from tieout.market.loading import refreshing
from tieout.market.models import MarketCompany, PeerReview, Screen, ScreenResult, WorkedValue
from tieout.queries.base import CompanyRef, SubjectQueries

_IN_SHORT = ("revenue", "revenue_growth", "net_margin", "return_on_equity")
_LOAD = "Load the market with `tieout market load`."


class MarketQueries(SubjectQueries):
    def screen(
        self,
        condition: str,
        *,
        show: Sequence[str] = (),
        sort: str | None = None,
        annual: bool = False,
        as_of: date | None = None,
        watchlist: bool = False,
        industry: str | None = None,
        currency: str = "USD",
        limit: int | None = None,
    ) -> ScreenResult:
        """The companies for which the condition holds, largest first by `sort` or by revenue."""
        asked = Screen(
            condition=condition,
            show=_several(show),
            sort=sort,
            annual=annual,
            as_of=as_of,
            watchlist=watchlist,
            industry=industry,
            currency=currency.upper(),
            limit=limit,
        )
        refreshing.take_in_stored(self._db)
        found = self._db.run(screening.screen, asked)
        if not (found.screened or found.stopped or found.is_whole_market):
            raise NotInStoreError(f"There are no companies to screen. {_LOAD}")
        return found

    def compare(
        self,
        *companies: CompanyRef,
        show: Sequence[str] = (),
        annual: bool = False,
        as_of: date | None = None,
    ) -> PeerReview:
        """Side by side, with the first company's warning signs. For one, peers are proposed."""
        peers.check_count(companies)
        found = list(dict.fromkeys(map(self.market_company, companies)))
        return self._db.run(peers.compare, found, _several(show), annual=annual, as_of=as_of)

    def peers(self, company: CompanyRef) -> PeerReview | None:
        """A short comparison, with the signs. None until a loaded market has the company."""
        if not self._db.run(store.is_loaded):
            return None
        try:
            return self.compare(company, show=_IN_SHORT)
        except NotInStoreError:
            return None

    def working(
        self,
        company: CompanyRef,
        expression: str,
        *,
        annual: bool = False,
        as_of: date | None = None,
        end: date | None = None,
    ) -> WorkedValue:
        """A value of a screen or a comparison, with its sources. `end` is that of its period."""
        asked, found = terms.read(expression), self.market_company(company)
        [figures] = self._db.run(figures_of, [found], [asked], self._db.run(store.day_known, as_of))
        if end is None:
            return figures.value(asked, figures.latest([asked], annual=annual))
        for period in figures.twelve_months((), annual=False):
            if period.end == end:
                return figures.value(asked, period)
        raise NotInStoreError(f"{found.name} had reported no twelve months that end on {end}.")

    def cited_filings(self, company: MarketCompany, worked: WorkedValue) -> list[Filing]:
        """As they are stored or, since most are not, as far as the value names them."""
        stored = {f.accession: f for f in self._db.run(filings.all_filings_of, company.cik)}
        named = (
            Filing(company.cik, each.accession, each.form, each.filed) for each in worked.cited
        )
        return [stored.get(filing.accession, filing) for filing in dict.fromkeys(named)]

    def market_company(self, company: CompanyRef) -> MarketCompany:
        """Any company whose figures the market has, researched or not."""
        refreshing.take_in_stored(self._db)
        return self._db.run(_find, str(company.cik if isinstance(company, Company) else company))


def _find(conn: Connection, typed: str) -> MarketCompany:
    cik = store.cik_of(conn, typed)
    if found := store.companies(conn, [cik] if cik else []):
        return found[0]
    near = "" if cik else store.directory(conn).did_you_mean(typed)
    only = "It has those that file XBRL statements." if store.is_loaded(conn) else _LOAD
    raise NotInStoreError(f"The market has no figures for {typed}. {near or only}")


def _several(expressions: Sequence[str]) -> tuple[str, ...]:
    return (expressions,) if isinstance(expressions, str) else tuple(expressions)
