"""What a company's insiders bought, sold and hold."""

from datetime import date

from tieout.filings import watchlist
from tieout.filings.companies import NotInStoreError
from tieout.ownership import news, store
from tieout.ownership.models import InsiderActivity
from tieout.ownership.news import InsiderNews
from tieout.queries.base import CompanyRef, SubjectQueries


class InsiderQueries(SubjectQueries):
    def insiders(self, company: CompanyRef, as_of: date | None = None) -> InsiderActivity:
        """Every transaction and holding in its Forms 3, 4 and 5, as last known or on a day."""
        found = self.company(company)
        activity = self._db.run(store.activity, found.cik, as_of)
        if not activity.filings and not activity.unread:
            by = f" that was filed by {as_of}" if as_of else ""
            raise NotInStoreError(
                f"{found.name} has no Form 3, 4 or 5 in the store{by}. "
                f"List its filings with: tieout ingest {found.symbol}"
            )
        return activity

    def insider_news(self, limit: int) -> list[InsiderNews]:
        """The watched companies' latest open-market purchases and discretionary sales."""
        return self._db.run(news.latest, self._db.run(watchlist.watched), limit)
