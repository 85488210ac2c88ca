"""Statements as reported."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from tieout.financials.display import MARKS
from tieout.financials.reported.display import PrintedScale
from tieout.financials.reported.models import ReportedStatement
from tieout.render.terminal.figures import FigureRow, print_figures
from tieout.render.terminal.text import inert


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
    rows = []
    for line in statement.lines:
        cells = [scale.format(value) + value.marks if value else "" for value in line.values]
        style = "bold" if line.is_total else ""
        rows.append(FigureRow(line.label, cells if any(cells) else (), style, line.level))
    print_figures(out, [column.label for column in statement.columns], rows)
    if statement.foots:
        out.print("Every total foots.", style="dim")
    for remark in statement.remarks:
        out.print(inert(remark, "yellow"))
