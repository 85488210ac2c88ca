"""Series as a reader wants them, in the terminal and on the site alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tieout.core.amounts.formatting import in_cell, in_full, in_words
from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.financials.display import Scale
from tieout.financials.series.models import SegmentTable, Series, SeriesValue, columns_of

MARKS = {"d": "derived", "r": "restated or reclassified"}


@dataclass(frozen=True)
class GridRow:
    name: str
    series: Series
    cells: tuple[tuple[str, SeriesValue] | None, ...]
    is_total: bool = False
    is_overlapping: bool = False


@dataclass(frozen=True)
class Grid:
    """Series as the rows of a table of years or quarters."""

    title: str
    caption: str
    periods: Sequence[Period]
    rows: tuple[GridRow, ...]


def grids(
    segments: Iterable[SegmentTable], kpis: Sequence[Series], *, quarterly: bool, most: int | None
) -> list[Grid]:
    """Each with its latest periods, and the rows that have a value in them."""

    def periods(series: Iterable[Series]) -> list[Period]:
        return columns_of(series, quarterly=quarterly)[-most if most else 0 :]

    found = [_of_segments(table, periods(table.parts)) for table in segments]
    found.append(_of_kpis(kpis, periods(kpis)))
    return [grid for grid in found if grid.rows]


def revenue_grids(segments: Iterable[SegmentTable], periods: list[Period]) -> list[Grid]:
    """To stand under statements that have these columns."""
    revenues = (table for table in segments if table.is_revenue)
    return [_of_segments(table, periods) for table in revenues if any(map(table.parts_in, periods))]


def _of_segments(table: SegmentTable, periods: list[Period]) -> Grid:
    scale = Scale.of(value.value for part in table.parts for value in part.values)
    rows = (
        GridRow(
            name=name,
            series=series,
            cells=tuple(
                (in_cell(value.amount, scale.power, scale.places), value) if value else None
                for value in map(series.at, periods)
            ),
            is_total=series is table.total,
            is_overlapping=series.id in table.overlapping,
        )
        for name, series in table.rows
    )
    caption = scale.caption(table.parts[0].currency or "").partition(",")[0].strip()
    return Grid(table.title, caption, periods, tuple(row for row in rows if any(row.cells)))


def _of_kpis(kpis: Sequence[Series], periods: list[Period]) -> Grid:
    rows = (
        GridRow(
            name=series.title,
            series=series,
            cells=tuple((_brief(v), v) if v else None for v in map(series.at, periods)),
        )
        for series in kpis
    )
    return Grid("Key measures", "", periods, tuple(row for row in rows if any(row.cells)))


def _brief(value: SeriesValue) -> str:
    is_large = abs(value.value) >= 10**6 and value.amount.unit is not Unit.PERCENT
    return in_words(value.amount) if is_large else in_full(value.amount)


def marks(value: SeriesValue) -> str:
    return "d" * value.is_derived + "r" * bool(value.earlier)


def provenance(value: SeriesValue) -> str:
    """Where a value comes from and what was done to it, in a sentence or three."""
    source = value.figure.source
    said = [] if value.is_derived else [f"In the {source.form} filed {source.filed}."]
    said += [f"{value.working}."] if value.working else []
    said += [
        f"Was {in_full(figure.amount)} in the {figure.source.form} filed {figure.source.filed}."
        for figure in value.earlier
    ]
    return " ".join(said)


def column_name(period: Period) -> str:
    """A balance, or a count for a quarter's last month, stands under its day."""
    return period.label if period.months > 1 else str(period.end)
