"""Standard statements, with the digits of each column lined up."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tieout.core.metrics import Metric
from tieout.core.periods.models import Period
from tieout.financials import display
from tieout.financials.models import Statements, Value
from tieout.render.terminal.text import inert

_LABEL_WIDTH = 24
_DATE_WIDTH = 10
_HEADING = "bold"
_MARK_WIDTH = 2


def print_financials(
    out: Console, name: str, statements: Statements, periods: list[Period]
) -> None:
    shown = [value for _, values in statements.lines(periods) for value in values if value]
    scale = display.Scale.fitting(shown)
    out.print(Text.assemble(inert(name, "bold"), f"  {scale.caption(statements.currency)}"))
    # A figure is never cut short: columns that do not fit go into a further table.
    width = max(_DATE_WIDTH, *(len(_cell(value, scale)) for value in shown))
    fitting = max(1, (out.width - _LABEL_WIDTH) // (width + 1))
    out.print()
    for first in range(0, len(periods), fitting):
        out.print(_table(statements, periods[first : first + fitting], scale))
    used = {mark for value in shown for mark in display.marks(value)}
    legend = [f"{mark}: {meaning}." for mark, meaning in display.MARKS.items() if mark in used]
    out.print(*legend, "--json and --out name each value's filing or formula.", style="dim")
    out.print("`tieout metrics` defines each line.", style="dim")


def print_metrics(out: Console, metrics: Iterable[Metric]) -> None:
    for statement, lines in groupby(metrics, lambda metric: metric.statement):
        out.print(statement.value, style=_HEADING)
        for metric in lines:
            out.print(Text.assemble("  ", metric.label, "  ", (metric.key, "cyan")))
            out.print(Padding(metric.definition, (0, 0, 0, 4), expand=False))
            if metric.formula:
                out.print(Padding(Text(f"= {metric.formula}", "dim"), (0, 0, 0, 4), expand=False))
        out.print()


def _table(statements: Statements, periods: list[Period], scale: display.Scale) -> Table:
    rows = list(_rows(statements, periods, scale))
    width = max(_DATE_WIDTH, *(len(cell) for _, cells, _ in rows for cell in cells))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    table.add_column(overflow="fold")
    for period in periods:
        name = "LTM" if period.fiscal_period == "LTM" else period.label
        table.add_column(f"{name:>{width}}\n{period.end!s:>{width}}", no_wrap=True)
    for label, cells, style in rows:
        # Rich would strip the spaces after a figure if it did the justifying.
        table.add_row(inert(label), *(cell.rjust(width) for cell in cells), style=style)
    return table


def _rows(
    statements: Statements, periods: list[Period], scale: display.Scale
) -> Iterator[tuple[str, list[str], str]]:
    """Label, cells and style."""
    for statement, lines in groupby(statements.lines(periods), lambda line: line[0].statement):
        yield statement.value, [], _HEADING
        for metric, values in lines:
            yield metric.label, [_cell(v, scale) if v else _figure("–") for v in values], ""
            firsts = [_cell(v.original, scale) if v and v.original else "" for v in values]
            if any(firsts):
                yield "  first reported", firsts, "dim"
        yield "", [], ""


def _cell(value: Value, scale: display.Scale) -> str:
    return _figure(scale.format(value.amount, value.metric.measure), display.marks(value))


def _figure(text: str, marks: str = "") -> str:
    """Padded on the right so that digits line up, whatever bracket or mark follows them."""
    after_digits = len(marks) + text.endswith((")", "%", "x")) + text.endswith(("%)", "x)"))
    return text + marks + " " * (_MARK_WIDTH - after_digits)
