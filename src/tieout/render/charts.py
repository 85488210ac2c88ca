"""The geometry of the charts. A template draws it as SVG."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import Self

from tieout.core import metrics
from tieout.core.amounts.formatting import in_words
from tieout.core.amounts.models import Amount
from tieout.core.amounts.words import SCALE_NAMES
from tieout.core.periods.models import Period
from tieout.financials.models import Statements

Amounts = Sequence[Amount | None]

_CHARTS = {
    "Revenue": ("revenue", "net_income"),
    "Margins": ("gross_margin", "operating_margin", "net_margin"),
    "Cash flow": ("operating_cash_flow", "free_cash_flow"),
}
_UNITS = [(10**power, f" {SCALE_NAMES[power]}s") for power in (9, 6, 3)]
_YEARS_CHARTED = 10
_MOST_STEPS = 5
_MOST_LABELS = 5
_BARS_SHARE = 0.74


@dataclass(frozen=True)
class PlotArea:
    width: int = 360
    height: int = 190
    right: int = 322
    top: int = 10
    bottom: int = 168


@dataclass(frozen=True)
class ValueAxis:
    levels: tuple[float, ...]
    """Round values for the grid, lowest first."""
    frame: PlotArea = field(default_factory=PlotArea)

    @classmethod
    def over(cls, values: Sequence[float]) -> Self:
        low, high = min(values), max(values)
        least_step = (high - low or abs(high)) / _MOST_STEPS or 1
        power = 10 ** math.floor(math.log10(least_step))
        step = next(power * size for size in (1, 2, 2.5, 5, 10) if power * size >= least_step)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        return cls(tuple(n * step for n in range(first, last + 1)))

    def y(self, value: float | Decimal) -> float:
        height = (float(value) - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return round(self.frame.bottom - height * (self.frame.bottom - self.frame.top), 1)

    def unit(self, like: Amount) -> tuple[float, str]:
        """What the labels count in, and its name."""
        if like.is_rate:
            return 0.01, "Percent"
        reach = max(map(abs, self.levels))
        size, words = next(((size, words) for size, words in _UNITS if reach >= size), (1, ""))
        return size, (like.currency or "") + words

    def labels(self, size: float) -> tuple[tuple[float, str], ...]:
        return tuple((self.y(at), f"{at / size:,g}".replace("-", "−")) for at in self.levels)


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    period: Period
    text: str


@dataclass(frozen=True)
class ChartLine:
    label: str
    stretches: tuple[tuple[Point, ...], ...]
    """A period with no value breaks the line, which would otherwise invent one."""


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    series: tuple[ChartLine, ...]
    levels: tuple[tuple[float, str], ...]
    labels: tuple[tuple[float, str], ...]
    zero: float
    bar_width: float
    """0 for a chart of lines."""
    frame: PlotArea


def of_the_years(statements: Statements) -> list[Chart]:
    """Those that stand beside a report. A company with no year yet has its quarters."""
    return charts(statements, (statements.years or statements.quarters)[-_YEARS_CHARTED:])


def charts(statements: Statements, periods: Sequence[Period]) -> list[Chart]:
    drawn = []
    for title, keys in _CHARTS.items():
        rows: dict[str, Amounts] = {}
        for metric in map(metrics.get, keys):
            values = [statements.get(metric.key, period) for period in periods]
            unit = metric.measure.unit
            currency = None if metric.measure.is_pure else statements.currency
            if any(values):
                rows[metric.label] = [
                    Amount(v.amount, unit, currency) if v else None for v in values
                ]
        if rows:
            drawn.append(chart(title, rows, periods, rates_of="Percent of revenue"))
    return drawn


def chart(
    title: str, rows: Mapping[str, Amounts], periods: Sequence[Period], rates_of: str = "Percent"
) -> Chart:
    """Bars, or lines for rates. Some row has an amount. One with none still keeps its colour."""
    amounts = [amount for row in rows.values() for amount in row if amount]
    is_ratio = amounts[0].is_rate
    values = [float(amount.value) for amount in amounts]
    # A bar's length starts at zero. A line has none, and an axis from zero would flatten it.
    axis = ValueAxis.over(values if is_ratio else [0, *values])
    slot = axis.frame.right / len(periods)
    bar_width = 0 if is_ratio else min(slot * _BARS_SHARE / len(rows), 28)

    def point(amount: Amount, column: int, position: int) -> Point:
        x = (column + 0.5) * slot + (position - len(rows) / 2) * bar_width
        return Point(round(x, 1), axis.y(amount.value), periods[column], in_words(amount))

    def series(position: int, label: str) -> ChartLine:
        groups = groupby(enumerate(rows[label]), lambda cell: cell[1] is None)
        stretches = [
            tuple(point(amount, column, position) for column, amount in cells if amount)
            for is_missing, cells in groups
            if not is_missing
        ]
        return ChartLine(label, tuple(stretches))

    size, unit = axis.unit(amounts[-1])
    return Chart(
        title=title,
        unit=rates_of if is_ratio else unit,
        series=tuple(series(position, label) for position, label in enumerate(rows)),
        levels=axis.labels(size),
        labels=period_labels(periods, slot),
        zero=axis.y(0),
        bar_width=round(bar_width, 1),
        frame=axis.frame,
    )


def period_labels(periods: Sequence[Period], slot: float) -> tuple[tuple[float, str], ...]:
    """A few, evenly spaced back from the last."""
    labelled = range(len(periods) - 1, -1, -math.ceil(len(periods) / _MOST_LABELS))
    return tuple((round((n + 0.5) * slot, 1), _short_label(periods[n])) for n in labelled)


def _short_label(period: Period) -> str:
    if not period.fiscal_period and period.months == 3 and period.end.month % 3 == 0:
        return f"Q{period.end.month // 3} {period.end.year}"
    if period.fiscal_period in ("LTM", ""):
        return f"{period.end:%b %Y}"
    return re.sub(r"FY\d\d(?=\d\d)", "FY", period.label)
