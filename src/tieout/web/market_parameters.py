"""A screen or a comparison as an address states it, for the pages and the API alike."""

from datetime import date
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from tieout.errors import PermanentError
from tieout.market.models import PeerReview, ScreenResult, WorkedValue
from tieout.queries.service import Queries


class _Parameters(BaseModel):
    """A date is text, since a form sends its empty fields too."""

    annual: bool = Field(False, description="The last fiscal year, and not twelve months.")
    as_of: str = Field("", description="Only what had been filed by this day, such as 2020-03-31.")

    @property
    def day(self) -> date | None:
        try:
            return date.fromisoformat(self.as_of.strip()) if self.as_of.strip() else None
        except ValueError:
            raise PermanentError(
                f"{self.as_of[:40]!r} is no date. Write it like 2020-03-31."
            ) from None


class _TableParameters(_Parameters):
    show: list[str] = Field([], description="Columns. Repeat it, or put semicolons between them.")

    @property
    def columns(self) -> list[str]:
        return [part.strip() for text in self.show for part in text.split(";") if part.strip()]


class ScreenParameters(_TableParameters):
    condition: str = Field("", description="Such as revenue_growth > 0.2.")
    sort: str = Field("", description="Largest first; a minus turns it. By default, revenue.")
    watchlist: bool = False
    industry: str = Field("", max_length=100, description="An SEC industry code's start, or words.")
    currency: str = Field("USD", max_length=3, description="That of the sums in the condition.")
    limit: int | None = Field(None, ge=1)

    def order_by(self, expression: str) -> str:
        """Which way the rows are sorted by it, if they are."""
        orders = {expression: "descending", f"-({expression})": "ascending"}
        return orders.get(self.sort.strip() or "revenue", "")

    def sorted_by(self, expression: str) -> dict[str, object]:
        """The same screen, largest first or, if it is so already, smallest first."""
        is_turned = self.order_by(expression) == "descending"
        sort = f"-({expression})" if is_turned else expression
        return self.model_dump(exclude_defaults=True) | {"sort": sort}

    def run(self, read: Queries, limit: int | None = None) -> ScreenResult:
        return read.screen(
            self.condition,
            show=self.columns,
            sort=self.sort.strip() or None,
            annual=self.annual,
            as_of=self.day,
            watchlist=self.watchlist,
            industry=self.industry.strip() or None,
            currency=self.currency or "USD",
            limit=self.limit or limit,
        )


class CompareParameters(_TableParameters):
    companies: str = Field("", max_length=2000, description="Tickers or CIKs, between commas.")

    def run(self, read: Queries, *first: int) -> PeerReview:
        named = self.companies.replace(",", " ").split()
        return read.compare(*first, *named, show=self.columns, annual=self.annual, as_of=self.day)


class WorkingParameters(_Parameters):
    expression: str
    end: date | None = Field(None, description="Of the twelve months. By default, the latest.")

    def run(self, read: Queries, cik: int) -> WorkedValue:
        return read.working(cik, self.expression, annual=self.annual, as_of=self.day, end=self.end)


ScreenTerms = Annotated[ScreenParameters, Query()]
CompareTerms = Annotated[CompareParameters, Query()]
WorkingTerms = Annotated[WorkingParameters, Query()]
