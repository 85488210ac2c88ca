"""Standard statements, and the definitions of their lines."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from tieout.core.metrics import Metric
from tieout.core.periods.models import Period
from tieout.financials import display
from tieout.financials.models import Statements, Value
from tieout.render.terminal.figures import FigureRow, print_figures
from tieout.render.terminal.text import inert

_HEADING = "bold"


def print_financials(
    out: Console, name: str, statements: Statements, periods: list[Period]
) -> None:
    shown = [value for _, values in statements.lines(periods) for value in values if value]
    scale = display.Scale.fitting(shown)
    out.print(Text.assemble(inert(name, "bold"), f"  {scale.caption(statements.currency)}"))
    heads = [f"{'LTM' if p.fiscal_period == 'LTM' else p.label}\n{p.end}" for p in periods]
    out.print()
    print_figures(out, heads, list(_rows(statements, periods, scale))[1:])
    out.print()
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


def _rows(
    statements: Statements, periods: list[Period], scale: display.Scale
) -> Iterator[FigureRow]:
    for statement, lines in groupby(statements.lines(periods), lambda line: line[0].statement):
        yield FigureRow("")
        yield FigureRow(statement.value, style=_HEADING)
        for metric, values in lines:
            yield FigureRow(metric.label, [_cell(v, scale) if v else "–" for v in values])
            firsts = [_cell(v.original, scale) if v and v.original else "" for v in values]
            yield FigureRow("first reported", firsts, "dim", level=1)


def _cell(value: Value, scale: display.Scale) -> str:
    return scale.format(value.amount, value.metric.measure) + display.marks(value)
