"""A series with the source of each value, and tables of segments and KPIs."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from tieout.core.amounts.formatting import in_full
from tieout.financials.series import display
from tieout.financials.series.models import Series, SeriesValue
from tieout.render.terminal.text import inert

_LABEL_WIDTH = 24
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
        texts = [[_text(cell) for cell in row.cells] for row in grid.rows]
        width = max(10, *(len(text) for row in texts for text in row))
        # A figure is never cut short: columns that do not fit go into a further table.
        fitting = max(1, (out.width - _LABEL_WIDTH) // (width + 1))
        for first in range(0, len(grid.periods), fitting):
            shown = slice(first, first + fitting)
            table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
            table.add_column(overflow="fold")
            for period in grid.periods[shown]:
                table.add_column(display.column_name(period).rjust(width), no_wrap=True)
            for row, cells in zip(grid.rows, texts, strict=True):
                name = f"{_OVERLAP} {row.name}" if row.is_overlapping else row.name
                padded = (inert(text.rjust(width)) for text in cells[shown])
                table.add_row(inert(name), *padded, style="bold" if row.is_total else "")
            out.print(table, "")
    legend = [f"{mark}: {meaning}." for mark, meaning in display.MARKS.items()]
    out.print(*legend, f"{_OVERLAP}: overlaps other rows. --json has each source.", style="dim")


def _text(cell: tuple[str, SeriesValue] | None) -> str:
    text, marks = (cell[0], display.marks(cell[1])) if cell else ("–", "")
    return text + marks.ljust(2 - text.endswith((")", "%")))
