"""The tables that the terminal and the site both show, as text."""

from dataclasses import dataclass
from decimal import Decimal

from tieout.ownership import totals
from tieout.ownership.activity import trades_in
from tieout.ownership.models import InsiderActivity, InsiderHolding, InsiderTrade, TradeKind
from tieout.ownership.totals import InsiderTotal
from tieout.ownership.wording import dollars, percent, shares

NET = "Net open-market buying"
TOTAL_HEADS = tuple(
    head for months in totals.MONTHS for head in (f"{months} months, shares", "Value")
)
TRADE_HEADS = ("Shares", "Price", "Value", "Of holding")
NO_PRICE = "no price"


@dataclass(frozen=True)
class TotalRow:
    label: str
    cells: tuple[str, ...]
    is_net: bool = False


def total_rows(activity: InsiderActivity) -> list[TotalRow]:
    """Open-market trading and its net, and then whatever else there was."""
    periods = [totals.last_months(activity, months) for months in totals.MONTHS]

    def row(kind: TradeKind) -> TotalRow:
        return TotalRow(kind.label, _cells([period.total(kind) for period in periods]))

    kinds = periods[-1].by_kind
    return [
        *(row(kind) for kind in kinds if kind.is_open_market),
        TotalRow(NET, _cells([period.net for period in periods]), is_net=True),
        *(row(kind) for kind in kinds if not kind.is_open_market),
    ]


def newest_trades(activity: InsiderActivity, *, with_pay: bool) -> list[InsiderTrade]:
    return trades_in(t for t in activity.transactions if with_pay or t.kind.is_trade)[::-1]


def holdings(activity: InsiderActivity, *, with_derivatives: bool) -> list[InsiderHolding]:
    return [h for h in activity.holdings if h.shares and (with_derivatives or not h.is_derivative)]


def how_owned(holding: InsiderHolding) -> str:
    return "Directly" if holding.is_direct else holding.nature or "Indirectly"


def kind_of(trade: InsiderTrade) -> str:
    first = trade.first
    label = (
        f"{first.kind.label} ({first.code})" if first.kind is TradeKind.OTHER else first.kind.label
    )
    if first.is_planned and first.kind is TradeKind.PURCHASE:
        label += ", 10b5-1 plan"
    return f"{label}: {first.security}" if first.is_derivative else label


def trade_cells(trade: InsiderTrade) -> tuple[str, ...]:
    sign = {True: "+", False: "-", None: ""}[trade.first.is_acquired]
    return (
        "" if trade.shares is None else sign + shares(trade.shares),
        _price(trade.price),
        NO_PRICE
        if trade.value is None and trade.first.kind.is_trade
        else dollars(trade.value or None),
        percent(trade.share_of_holding),
    )


def _price(price: Decimal | None) -> str:
    return f"${price:,.{2 if price >= 1 else 4}f}" if price else ""


def _cells(found: list[InsiderTotal]) -> tuple[str, ...]:
    return tuple(text for total in found for text in _shares_and_value(total))


def _shares_and_value(total: InsiderTotal) -> tuple[str, str]:
    if not total.transactions:
        return "—", "—"
    is_traded = total.transactions[0].kind.is_trade
    value = NO_PRICE if total.value is None and is_traded else dollars(total.value or None)
    return shares(total.shares), value
