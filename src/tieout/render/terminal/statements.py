"""Statements as reported, with the digits of each column lined up."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tieout.financials.display import MARKS
from tieout.financials.reported.display import PrintedScale
from tieout.financials.reported.models import ReportedStatement, ReportedValue
from tieout.render.terminal.text import inert

_LABEL_WIDTH = 30
_LEAST_WIDTH = 12
_MARK_WIDTH = 2


def print_statements(out: Console, name: str, statements: Sequence[ReportedStatement]) -> None:
    out.print(inert(name, "bold"), soft_wrap=True)
    for statement in statements:
        _print_statement(out, statement)
    used = {mark for each in statements for value in each.values for mark in value.marks}
    if legend := [f"{mark}: {meaning}." for mark, meaning in MARKS.items() if mark in used]:
        out.print(*legend, "--json and --out name each value's filing or formula.", style="dim")


def _print_statement(out: Console, statement: ReportedStatement) -> None:
    scale = PrintedScale.of(statement)
    out.print()
    out.print(Text.assemble(inert(statement.title, "bold"), (f"  {scale.caption}", "dim")))
    cells = [[_cell(value, scale) for value in line.values] for line in statement.lines]
    # A figure is never cut short: columns that do not fit go into a further table.
    width = max(_LEAST_WIDTH, *(len(cell) for row in cells for cell in row))
    fitting = max(1, (out.width - _LABEL_WIDTH) // (width + 1))
    for first in range(0, len(statement.columns), fitting):
        shown = slice(first, first + fitting)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
        table.add_column(overflow="fold")
        for column in statement.columns[shown]:
            table.add_column(Text(inert(column.label).plain, justify="right"), width=width)
        for line, row in zip(statement.lines, cells, strict=True):
            label = Padding(inert(line.label), (0, 0, 0, 2 * line.level))
            figures = (cell.rjust(width) for cell in row[shown])
            table.add_row(label, *figures, style="bold" if line.is_total else "")
        out.print(table)
    if statement.foots:
        out.print("Every total foots.", style="dim")
    for remark in statement.remarks:
        out.print(inert(remark, "yellow"))


def _cell(value: ReportedValue | None, scale: PrintedScale) -> str:
    """Padded on the right so that digits line up, whatever bracket or mark follows them."""
    if value is None:
        return ""
    text = scale.format(value) + value.marks
    return text + " " * (_MARK_WIDTH - (len(text) - len(text.rstrip("%)" + "".join(MARKS)))))
