"""The `screen` and `compare` tools."""

from datetime import date
from typing import Annotated

from pydantic import Field

from tieout.queries.service import Queries
from tieout.queries.shapes.market import PeerReviewJson, ScreenJson

_Show = Annotated[
    list[str] | None, Field(description="Columns: metrics or expressions.", max_length=12)
]
_Annual = Annotated[bool, Field(description="The last fiscal year, and not twelve months.")]
_AsOf = Annotated[date | None, Field(description="Only what had been filed by this day.")]


def screen(
    read: Queries,
    condition: Annotated[
        str, Field(description="Such as: revenue_growth > 0.2 and cagr(free_cash_flow, 3) > 0.1")
    ],
    show: _Show = None,
    sort: Annotated[str | None, Field(description="Largest first; a minus turns it.")] = None,
    industry: Annotated[str | None, Field(description="An SIC code's start, or words.")] = None,
    watchlist: bool = False,
    annual: _Annual = False,
    as_of: _AsOf = None,
    limit: Annotated[int, Field(ge=1, le=100)] = 25,
) -> ScreenJson:
    """Find companies across the market by their last twelve months. Ratios are fractions."""
    result = read.screen(
        condition,
        show=show or (),
        sort=sort,
        industry=industry,
        watchlist=watchlist,
        annual=annual,
        as_of=as_of,
        limit=limit,
    )
    return ScreenJson.of(result)


def compare(
    read: Queries,
    companies: Annotated[
        list[str],
        Field(description="Tickers, CIKs or names. For one, peers are proposed.", max_length=20),
    ],
    show: _Show = None,
    annual: _Annual = False,
    as_of: _AsOf = None,
) -> PeerReviewJson:
    """Companies side by side, and the first one's warning signs: reasons to look, not findings."""
    review = PeerReviewJson.of(
        read.compare(*companies, show=show or (), annual=annual, as_of=as_of)
    )
    signs = [s if s.is_raised else s.model_copy(update={"working": []}) for s in review.signs]
    return review.model_copy(update={"signs": signs})
