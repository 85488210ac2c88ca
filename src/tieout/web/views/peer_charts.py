"""A comparison as bars: a chart for each column, and a bar for each company that it ranks."""

from dataclasses import dataclass

from tieout.core.amounts.models import Amount
from tieout.market.models import MarketColumn, PeerComparison, PeerRow

_MOST_CHARTS = 6
# In hundredths of a chart's width. Symbols stand to the left, and values to the right.
_LEFT, _WIDTH = 21, 50


@dataclass(frozen=True)
class PeerBar:
    row: PeerRow
    amount: Amount
    left: float
    width: float


@dataclass(frozen=True)
class PeerChart:
    column: MarketColumn
    bars: list[PeerBar]
    """Largest first."""
    zero: float
    median: float
    median_amount: Amount


def peer_charts(compared: PeerComparison) -> list[PeerChart]:
    charts = (_chart(compared, place, m) for place, m in enumerate(compared.medians) if m)
    return list(charts)[:_MOST_CHARTS]


def _chart(compared: PeerComparison, place: int, median: Amount) -> PeerChart:
    ranked = [(row, a) for row in compared.rows if row.ranks[place] and (a := row.amounts[place])]
    ranked.sort(key=lambda pair: -pair[1].value)
    low, high = min(0.0, float(ranked[-1][1].value)), max(0.0, float(ranked[0][1].value))

    def at(value: float) -> float:
        return round(_LEFT + _WIDTH * (value - low) / (high - low or 1), 2)

    bars = []
    for row, amount in ranked:
        left, right = sorted((at(0), at(float(amount.value))))
        bars.append(PeerBar(row, amount, left, round(right - left, 2)))
    return PeerChart(compared.columns[place], bars, at(0), at(float(median.value)), median)
