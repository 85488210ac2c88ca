"""Insiders' trading as named figures, for answers and screens."""

from dataclasses import dataclass
from decimal import Decimal

from tieout.core.amounts.models import Amount, Unit
from tieout.core.periods.models import Span
from tieout.ownership.models import SALES, InsiderTransaction, TradeKind
from tieout.ownership.totals import InsiderPeriod, InsiderTotal

_NET = "insider_net_buying"
_BUYERS = "insider_buyers"
_CLUSTERS = "insider_clusters"
_DOLLARS = {
    "insider_buying": ("Insiders' open-market buying", (TradeKind.PURCHASE,)),
    "insider_selling": ("Insiders' open-market selling", SALES),
    "insider_discretionary_selling": (
        "Insiders' discretionary selling",
        (TradeKind.DISCRETIONARY_SALE,),
    ),
    "insider_planned_selling": ("Insiders' selling under 10b5-1 plans", (TradeKind.PLANNED_SALE,)),
    "insider_tax_withholding": (
        "Insiders' shares withheld or sold for tax",
        (TradeKind.TAX_WITHHELD, TradeKind.TAX_SALE),
    ),
}
LABELS = {
    _NET: "Insiders' net open-market buying",
    **{key: label for key, (label, _) in _DOLLARS.items()},
    _BUYERS: "Insiders who bought on the open market",
    _CLUSTERS: "Clusters of insiders' buys",
}


@dataclass(frozen=True, kw_only=True)
class InsiderFigure:
    key: str
    """One of `LABELS`."""
    months: int
    span: Span
    amount: Amount | None
    """None if a row has no price, or the filings of that time are not all read."""
    transactions: tuple[InsiderTransaction, ...]

    @property
    def label(self) -> str:
        return f"{LABELS[self.key]}, {self.months} months to {self.span.end}"


def unit_of(key: str) -> Unit:
    return Unit.NUMBER if key in (_BUYERS, _CLUSTERS) else Unit.MONEY


def figure_in(period: InsiderPeriod, key: str) -> InsiderFigure:
    amount: Amount | None
    if key == _BUYERS:
        total = period.total(TradeKind.PURCHASE)
        amount = Amount(Decimal(total.insiders), Unit.NUMBER)
    elif key == _CLUSTERS:
        total = InsiderTotal(tuple(row for each in period.clusters for row in each.purchases))
        amount = Amount(Decimal(len(period.clusters)), Unit.NUMBER)
    else:
        total = period.net if key == _NET else period.total(*_DOLLARS[key][1])
        amount = None if total.value is None else Amount(total.value, Unit.MONEY, "USD")
    return InsiderFigure(
        key=key,
        months=period.months,
        span=period.span,
        amount=amount if period.is_whole else None,
        transactions=total.transactions,
    )
