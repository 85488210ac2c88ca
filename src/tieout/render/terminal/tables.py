"""A filing's tables: a list of them, or each as it is printed."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from tieout.core.amounts.words import SCALE_NAMES
from tieout.parsing.tables.models import Table
from tieout.render.terminal.text import inert

_LABEL_WIDTH = 30
_WIDEST_CELL = 24


def print_list(out: Console, source: str, tables: Sequence[Table]) -> None:
    out.print(inert(source, "bold"), soft_wrap=True)
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in ("Id", "Item", "Size"):
        grid.add_column(name, justify="right", no_wrap=True)
    grid.add_column("Title", no_wrap=True, max_width=max(20, out.width - 28))
    for table in tables:
        size = f"{len(table.rows)}×{len(table.columns)}"
        grid.add_row(str(table.id), table.item or "", size, inert(_title(table)))
    out.print(grid)


def print_table(out: Console, table: Table) -> None:
    scales = {cell.amount.scale.adjusted() for cell in table.cells if cell.amount}
    named = " and ".join(f"{name}s" for power, name in SCALE_NAMES.items() if power in scales)
    remark = f"  Table {table.id}" + (f", in {named}" if named else "")
    out.print(Text.assemble(inert(_title(table), "bold"), (remark, "dim")))
    # A figure is never cut short: columns that do not fit go into a further grid.
    widest = max((len(cell.text) for cell in table.cells), default=0)
    width = min(max(widest, 10), _WIDEST_CELL)
    fitting = max(1, (out.width - _LABEL_WIDTH) // (width + 3))
    columns = range(len(table.columns))
    for first in columns[::fitting]:
        out.print(_grid(table, columns[first : first + fitting], width))
        out.print()


def _title(table: Table) -> str:
    labels = (row.label for row in table.rows if row.label)
    return table.title or next(labels, "")


def _grid(table: Table, columns: range, width: int) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    grid.add_column(overflow="fold")
    for at in columns:
        header = inert(table.columns[at].header)
        grid.add_column(header, justify="right", width=width, overflow="fold")
    for row in table.rows:
        texts = (" ".join(cell.text for cell in row.cells if cell.column == at) for at in columns)
        label = inert("  " * row.level + row.label)
        grid.add_row(label, *map(inert, texts), style="bold" if row.is_total else "")
    return grid
