"""The charts of insiders' trading."""

from datetime import date
from itertools import pairwise

from tieout.core.amounts.models import Amount, Unit
from tieout.core.periods.models import DAY, Period
from tieout.ownership import totals
from tieout.ownership.models import SALES, InsiderActivity, TradeKind
from tieout.ownership.totals import InsiderPeriod
from tieout.render.charts import Chart, chart

_PERIODS_CHARTED = 12
_MONTHS_IN_A_BAR = {"Trades by month": 1, "Trades by calendar quarter": 3}
_SIGNS = {TradeKind.PURCHASE: 1, **dict.fromkeys(SALES, -1)}


def insider_charts(activity: InsiderActivity) -> list[Chart]:
    """Buying is above the line and selling below. A chart with no priced trade is left out."""
    drawn = []
    for title, months in _MONTHS_IN_A_BAR.items():
        periods = _calendar_periods(activity, months)
        rows = {kind.label: [_bar(period, kind) for period in periods] for kind in _SIGNS}
        # A kind with no trade keeps its place only so that those after it keep their colours.
        while rows and not any(next(reversed(rows.values()))):
            rows.popitem()
        if rows:
            drawn.append(chart(title, rows, [Period.unlabelled(p.span) for p in periods]))
    return drawn


def _calendar_periods(activity: InsiderActivity, months: int) -> list[InsiderPeriod]:
    """The last months or quarters, oldest first, but none from before the first transaction."""
    as_of = activity.as_of
    month_end = totals.months_before(
        date(as_of.year, 12, 31), (12 - as_of.month) // months * months
    )
    ends = [totals.months_before(month_end, n * months) for n in range(_PERIODS_CHARTED, -1, -1)]
    first = min((each.day for each in activity.transactions), default=as_of)
    return [
        totals.between(activity, before + DAY, end, months)
        for before, end in pairwise(ends)
        if end >= first
    ]


def _bar(period: InsiderPeriod, kind: TradeKind) -> Amount | None:
    value = period.total(kind).priced_value
    return Amount(value * _SIGNS[kind], Unit.MONEY, "USD") if value else None
