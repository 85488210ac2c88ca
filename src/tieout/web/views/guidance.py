"""The geometry of guided ranges against actuals. A template draws it as SVG."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount
from tieout.core.amounts.ranges import Bounds
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.history import GuidanceHistory
from tieout.render.charts import PlotArea, ValueAxis, period_labels

_MOST_CHARTS = 6
_MOST_PERIODS = 10
_THINNEST = 2.0
_OPEN_END = 14.0


@dataclass(frozen=True)
class Band:
    top: float
    height: float


@dataclass(frozen=True, kw_only=True)
class GuidedColumn:
    x: float
    text: str
    last: Band | None
    first: Band | None
    """Only where the guidance has moved since."""
    actual: float | None


@dataclass(frozen=True, kw_only=True)
class GuidanceChart:
    title: str
    unit: str
    columns: tuple[GuidedColumn, ...]
    levels: tuple[tuple[float, str], ...]
    labels: tuple[tuple[float, str], ...]
    frame: PlotArea


def guidance_charts(guidance: Guidance) -> list[GuidanceChart]:
    """One for each of the whole company's measures that has an actual, by quarter or by year."""
    series = defaultdict[tuple[str, int], list[GuidanceHistory]](list)
    for history in guidance.histories:
        if not history.guided.figure.scope:
            series[history.guided.label, history.guided.period.months].append(history)
    drawn = [each for each in series.values() if any(history.outcome for history in each)]
    drawn.sort(key=lambda each: (each[0].guided.metric != "revenue", -len(each)))
    return [_chart(each[:_MOST_PERIODS][::-1]) for each in drawn[:_MOST_CHARTS]]


def _chart(histories: Sequence[GuidanceHistory]) -> GuidanceChart:
    stated = (step.bounds for history in histories for step in (history.first, history.last))
    amounts = [end for bounds in stated if bounds for end in bounds.ends]
    amounts += [history.outcome.actual.amount for history in histories if history.outcome]
    # Nothing here has a length from zero, and an axis from zero would flatten every range.
    axis = ValueAxis.over([float(amount.value) for amount in amounts])
    slot = axis.frame.right / len(histories)

    def at(amount: Amount) -> float:
        return axis.y(amount.value)

    def band(bounds: Bounds | None) -> Band | None:
        if bounds is None:
            return None
        top = at(bounds.high) if bounds.high else at(bounds.ends[0]) - _OPEN_END
        bottom = at(bounds.low) if bounds.low else top + _OPEN_END
        height = max(bottom - top, _THINNEST)
        return Band(round((top + bottom - height) / 2, 1), round(height, 1))

    columns = tuple(
        GuidedColumn(
            x=round((place + 0.5) * slot, 1),
            text=_described(history),
            last=band(history.last.bounds),
            first=band(history.first.bounds) if history.has_moved else None,
            actual=at(history.outcome.actual.amount) if history.outcome else None,
        )
        for place, history in enumerate(histories)
    )
    size, unit = axis.unit(amounts[0])
    return GuidanceChart(
        title=histories[-1].guided.label,
        unit=unit,
        columns=columns,
        levels=axis.labels(size),
        labels=period_labels([history.guided.period for history in histories], slot),
        frame=axis.frame,
    )


def _described(history: GuidanceHistory) -> str:
    outcome = history.outcome
    actual = f". Actual {in_full(outcome.actual.amount)}, {outcome}" if outcome else ""
    return f"{history}{actual}."
