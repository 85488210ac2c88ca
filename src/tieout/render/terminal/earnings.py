"""The latest release, and the quarters before it."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tieout.financials.earnings import layout
from tieout.financials.earnings.layout import EarningsTable
from tieout.financials.earnings.models import Earnings
from tieout.render.terminal.guidance import print_guidance
from tieout.render.terminal.text import bullets, inert

_LABEL_WIDTH = 24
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
    texts = [table.texts(row, power) for row in table.rows]
    width = max(len(text) for cells in (table.heads, *texts) for text in cells)
    # A figure is never cut short: columns that do not fit go into a further table.
    fitting = max(1, (out.width - _LABEL_WIDTH) // (width + 1))
    fitting -= fitting % 3 if fitting > 3 and "Growth" in table.heads else 0
    out.print(Text.assemble("\n", inert(table.title, "bold"), "  ", inert(table.caption, "dim")))
    for first in range(0, len(table.heads), fitting):
        shown = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
        shown.add_column(overflow="fold")
        for head in table.heads[first : first + fitting]:
            shown.add_column(head, justify="right", no_wrap=True, min_width=width)
        heading = None
        for row, cells in zip(table.rows, texts, strict=True):
            if not cells:
                heading = row.label
            elif any(these := cells[first : first + fitting]):
                if heading:
                    shown.add_row(inert(heading), style="bold")
                heading = None
                shown.add_row(inert(row.label), *these, style="bold" if row.is_total else "")
        out.print(shown)
