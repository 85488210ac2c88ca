"""The latest release, and the quarters before it."""

from rich.console import Console
from rich.text import Text

from tieout.financials.earnings import layout
from tieout.financials.earnings.layout import EarningsTable
from tieout.financials.earnings.models import Earnings
from tieout.render.terminal.figures import FigureRow, print_figures
from tieout.render.terminal.guidance import print_guidance
from tieout.render.terminal.text import bullets, inert

_IN_BRIEF = ("Results", "Quarters")


def print_earnings(out: Console, name: str, earnings: Earnings, *, everything: bool) -> None:
    latest = earnings.latest
    assert latest
    period = f"{latest.period.label}, ended {latest.period.end}" if latest.period else ""
    issued = f"released {latest.issued}" if latest.issued else ""
    said = (period, issued, latest.source.accession)
    out.print(Text.assemble(inert(name, "bold"), "  ", inert(" · ".join(filter(None, said)))))
    if not latest.results:
        out.print("No results could be read from it.")
    elif latest.is_preliminary:
        out.print("These are the company's estimates (p), and not its final results.")
    groups = layout.tables(earnings)
    for heading, group in groups.items():
        for table in group if everything or heading in _IN_BRIEF else ():
            _print_table(out, table)
    if earnings.revised:
        out.print("\nChanged in the later report", style="bold")
        out.print(bullets(inert(layout.revision(each)) for each in earnings.revised))
    print_guidance(out, earnings.guidance, everything=everything)
    if not everything and (more := [heading for heading in groups if heading not in _IN_BRIEF]):
        out.print(f"\n--all adds: {', '.join(more)}.", style="dim")


def _print_table(out: Console, table: EarningsTable) -> None:
    power = table.power
    rows = [
        FigureRow(row.label, table.texts(row, power), "bold" * (row.is_total or not row.cells))
        for row in table.rows
    ]
    out.print(Text.assemble("\n", inert(table.title, "bold"), "  ", inert(table.caption, "dim")))
    print_figures(out, table.heads, rows, together=3 if "Growth" in table.heads else 1)
