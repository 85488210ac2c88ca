"""The geometry of the charts. A template draws it as SVG."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tieout.core.amounts.words import SCALE_NAMES
from tieout.core.metrics import Measure
from tieout.core.periods.models import Period
from tieout.financials import display
from tieout.financials.models import Statements, Value

_CHARTS = {
    "Revenue": ("revenue", "net_income"),
    "Margins": ("gross_margin", "operating_margin", "net_margin"),
    "Cash flow": ("operating_cash_flow", "free_cash_flow"),
}
_UNITS = [(10**power, f" {SCALE_NAMES[power]}s") for power in (9, 6, 3)]
_MOST_STEPS = 5
_MOST_LABELS = 5
_BARS_SHARE = 0.74


@dataclass(frozen=True)
class Frame:
    width: int = 360
    height: int = 190
    right: int = 326
    top: int = 10
    bottom: int = 168


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    value: Value
    text: str


@dataclass(frozen=True)
class Series:
    label: str
    stretches: tuple[tuple[Point, ...], ...]
    """A period with no value breaks the line, which would otherwise invent one."""


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    series: tuple[Series, ...]
    levels: tuple[tuple[float, str], ...]
    labels: tuple[tuple[float, str], ...]
    zero: float
    bar_width: float
    """0 for a chart of lines."""
    frame: Frame


def charts(statements: Statements, periods: Sequence[Period]) -> list[Chart]:
    drawn = []
    for title, metrics in _CHARTS.items():
        rows = [[statements.get(metric, period) for period in periods] for metric in metrics]
        if rows := [row for row in rows if any(row)]:
            drawn.append(chart(title, rows, periods, statements.currency))
    return drawn


def chart(
    title: str, rows: list[list[Value | None]], periods: Sequence[Period], currency: str
) -> Chart:
    frame = Frame()
    values = [value for row in rows for value in row if value]
    is_ratio = values[0].metric.measure is Measure.RATIO
    levels = _levels([float(value.amount) for value in values])
    slot = frame.right / len(periods)
    bar_width = 0 if is_ratio else min(slot * _BARS_SHARE / len(rows), 28)

    def y(amount: float) -> float:
        height = (amount - levels[0]) / (levels[-1] - levels[0])
        return round(frame.bottom - height * (frame.bottom - frame.top), 1)

    def point(value: Value, column: int, position: int) -> Point:
        x = (column + 0.5) * slot + (position - len(rows) / 2) * bar_width
        text = display.in_words(value.amount, value.metric.measure, currency)
        return Point(round(x, 1), y(float(value.amount)), value, text)

    def series(position: int, row: list[Value | None]) -> Series:
        groups = groupby(enumerate(row), lambda cell: cell[1] is None)
        stretches = [
            tuple(point(value, column, position) for column, value in cells if value)
            for is_missing, cells in groups
            if not is_missing
        ]
        return Series(stretches[0][0].value.metric.label, tuple(stretches))

    size, unit = (0.01, "Percent of revenue") if is_ratio else _unit(levels, currency)
    labelled = range(len(periods) - 1, -1, -math.ceil(len(periods) / _MOST_LABELS))
    return Chart(
        title,
        unit,
        tuple(series(position, row) for position, row in enumerate(rows)),
        tuple((y(level), f"{level / size:,g}".replace("-", "−")) for level in levels),
        tuple((round((n + 0.5) * slot, 1), _short(periods[n])) for n in labelled),
        y(0),
        round(bar_width, 1),
        frame,
    )


def _levels(amounts: Sequence[float]) -> list[float]:
    """Round values for the grid, which take in every amount and zero."""
    low, high = min(0, *amounts), max(0, *amounts)
    least_step = (high - low) / _MOST_STEPS or 1
    power = 10 ** math.floor(math.log10(least_step))
    step = next(power * size for size in (1, 2, 2.5, 5, 10) if power * size >= least_step)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _unit(levels: Sequence[float], currency: str) -> tuple[float, str]:
    step = levels[1] - levels[0]
    size, words = next(((size, words) for size, words in _UNITS if step >= size), (1, ""))
    return size, currency + words


def _short(period: Period) -> str:
    return re.sub(r"FY\d\d(?=\d\d)", "FY", period.label)
