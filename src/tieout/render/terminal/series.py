"""A series with the source of each value, and tables of segments and KPIs."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from tieout.core.amounts.formatting import in_full
from tieout.financials.series import display
from tieout.financials.series.models import Series, SeriesValue
from tieout.render.terminal.figures import FigureRow, print_figures
from tieout.render.terminal.text import inert

_OVERLAP = "·"


def print_series(out: Console, matches: Sequence[Series]) -> None:
    """The first in full, and the others by name."""
    best, *others = matches
    out.print(inert(best.title, "bold"))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Period", no_wrap=True)
    table.add_column("Value", justify="right", no_wrap=True)
    table.add_column("Source", style="dim")
    for _, values in sorted(_by_length(best).items()):
        for value in values:
            cells = value.period.label, in_full(value.amount), display.provenance(value)
            table.add_row(*map(inert, cells), end_section=value is values[-1])
    out.print(table)
    if others:
        out.print("Also matching", style="bold")
    for other in others:
        last = other.values[-1]
        out.print(inert(f"  {other.title}: {in_full(last.amount)}, {last.period.label}"))


def _by_length(series: Series) -> dict[int, list[SeriesValue]]:
    """Quarters and years. Parts of a year are shown only where there is nothing else."""
    groups: dict[int, list[SeriesValue]] = {}
    for value in series.values:
        groups.setdefault(max(value.period.months, 3), []).append(value)
    return {months: values for months, values in groups.items() if months in (3, 12)} or groups


def print_grids(out: Console, grids: Sequence[display.Grid]) -> None:
    for grid in grids:
        out.print(inert(grid.title, "bold") + inert(f"  {grid.caption}"))
        print_figures(out, list(map(display.column_name, grid.periods)), list(map(_row, grid.rows)))
        out.print()
    legend = [f"{mark}: {meaning}." for mark, meaning in display.MARKS.items()]
    out.print(*legend, f"{_OVERLAP}: overlaps other rows. --json has each source.", style="dim")


def _row(row: display.GridRow) -> FigureRow:
    name = f"{_OVERLAP} {row.name}" if row.is_overlapping else row.name
    cells = [cell[0] + display.marks(cell[1]) if cell else "–" for cell in row.cells]
    return FigureRow(name, cells, "bold" if row.is_total else "")
