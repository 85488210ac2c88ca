"""The `insiders` tool."""

import datetime
from typing import Annotated

from pydantic import Field

from tieout.mcp.companies import CompanyName
from tieout.ownership import layout, totals, wording
from tieout.ownership.models import InsiderTrade, TradeKind
from tieout.queries.service import Queries
from tieout.queries.shapes import DecimalText, Shape
from tieout.queries.shapes.insiders import BuyingClusterJson, InsiderPeriodJson

_MOST_TRADES = 25
_MOST_CLUSTERS = 3
_LONGEST_TEXT = 120


class BriefTradeJson(Shape):
    date: datetime.date
    owner: str
    role: str
    kind: TradeKind
    shares: DecimalText | None
    value: DecimalText | None
    share_of_holding: DecimalText | None
    accession: str | None


class BriefInsidersJson(Shape):
    as_of: datetime.date
    summary: list[str]
    periods: list[InsiderPeriodJson]
    clusters: list[BuyingClusterJson]
    trades: list[BriefTradeJson]
    """Purchases and sales, newest first."""
    trades_left_out: int


def insiders(
    read: Queries,
    company: CompanyName,
    owner: Annotated[str, Field(max_length=200, description="Only trades by this name.")] = "",
    as_of: Annotated[datetime.date | None, Field(description="Else the latest known.")] = None,
) -> BriefInsidersJson:
    """Insiders' buying and selling, told apart from their pay: totals, clusters and latest trades.

    Values are in dollars, and null where a filing gives no price.
    """
    activity = read.insiders(company, as_of)
    words = owner.casefold().split()
    trades = [
        trade
        for trade in layout.newest_trades(activity, with_pay=False)
        if all(word in trade.first.owner.casefold() for word in words)
    ]
    return BriefInsidersJson(
        as_of=activity.as_of,
        summary=[sentence.text for sentence in wording.in_brief(activity)],
        periods=[InsiderPeriodJson.of(totals.last_months(activity, n)) for n in totals.MONTHS],
        clusters=[BuyingClusterJson.of(each) for each in activity.clusters[-_MOST_CLUSTERS:]],
        trades=[_brief(trade) for trade in trades[:_MOST_TRADES]],
        trades_left_out=len(trades[_MOST_TRADES:]),
    )


def _brief(trade: InsiderTrade) -> BriefTradeJson:
    first = trade.first
    return BriefTradeJson(
        date=first.day,
        owner=first.owner[:_LONGEST_TEXT],
        role=first.role[:_LONGEST_TEXT],
        kind=first.kind,
        shares=trade.shares,
        value=trade.value,
        share_of_holding=trade.share_of_holding,
        accession=first.filing.accession,
    )
