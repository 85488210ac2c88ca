"""`tieout financials`: a company's statements, from what is stored."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.table import Table
from rich.text import Text

from tieout.cli.output import CompanyArgument, JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.financials import display, export, store
from tieout.financials.models import Period, Statements, Value

app = typer.Typer()

_YEARS_IN_A_TABLE = 5
_QUARTERS_IN_A_TABLE = 8
_LABEL_WIDTH = 24
_COLUMN_WIDTH = 11
_MARK_WIDTH = 2


def _spreadsheet(file: Path | None) -> Path | None:
    if file and file.suffix.lower() not in (".csv", ".xlsx"):
        raise typer.BadParameter("the file's name must end in .csv or .xlsx.")
    if file and not file.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {file.parent}.")
    return file


@app.command(epilog="Example: tieout financials AAPL --years 10 --out apple.xlsx")
def financials(
    company: CompanyArgument,
    years: Annotated[
        int | None,
        typer.Option(min=1, help="How many years.", show_default="5 in a table, else all"),
    ] = None,
    quarterly: Annotated[
        bool, typer.Option("--quarterly", help="Print quarters. Files and JSON have both.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(dir_okay=False, callback=_spreadsheet, help="Write a .csv or .xlsx file."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a company's income statement, balance sheet and cash flow."""
    with opened() as (_, db):
        found = db.run(companies.find, company)
        statements = db.run(store.statements, found.cik)
    if not statements.values:
        raise TieoutError(
            f"{found.name} has no XBRL figures in the store. Filings before 2009 have none; "
            f"fetch later ones with: tieout ingest {found.symbol}"
        )
    if years:
        statements = statements.last(years)
    if out:
        is_csv = out.suffix.lower() == ".csv"
        out.write_bytes(
            export.to_csv(statements) if is_csv else export.to_xlsx(statements, found.name)
        )
        console(stderr=True).print(f"Wrote {out}")
    if as_json:
        print_json(
            {
                "cik": found.cik,
                "name": found.name,
                "rows": [row._asdict() for row in export.rows(statements)],
                "breakdowns": [row._asdict() for row in export.breakdown_rows(statements)],
                "splits": statements.splits,
            }
        )
    elif not out:
        if quarterly or not statements.years:
            periods = statements.quarters[0 if years else -_QUARTERS_IN_A_TABLE :]
        else:
            periods = statements.years[0 if years else -_YEARS_IN_A_TABLE :]
        _print(found.name, statements, periods)


def _print(name: str, statements: Statements, periods: list[Period]) -> None:
    out = console()
    shown = [value for _, values in statements.lines(periods) for value in values if value]
    scale = display.Scale.fitting(shown)
    out.print(Text.assemble((name, "bold"), f"  {scale.caption(statements.currency)}"))
    # A figure is never cut short: columns that do not fit go into a further table.
    fitting = max(1, (out.width - _LABEL_WIDTH) // _COLUMN_WIDTH)
    for first in range(0, len(periods), fitting):
        out.print()
        out.print(_table(statements, periods[first : first + fitting], scale))
    used = {mark for value in shown for mark in display.marks(value)}
    legend = [f"{mark}: {meaning}." for mark, meaning in display.MARKS.items() if mark in used]
    out.print()
    out.print(*legend, "--json and --out name each value's filing or formula.", style="dim")


def _table(statements: Statements, periods: list[Period], scale: display.Scale) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    table.add_column(overflow="fold")
    for period in periods:
        table.add_column(f"{period.label}\n{period.end}", justify="right", no_wrap=True)
    for statement, lines in groupby(statements.lines(periods), lambda line: line[0].statement):
        _add_heading(table, statement.value)
        for metric, values in lines:
            table.add_row(metric.label, *(_cell(value, scale) for value in values))
            originals = [value.original if value else None for value in values]
            if any(originals):
                table.add_row(
                    "  first reported", *(_cell(v, scale) for v in originals), style="dim"
                )
    for by, parts in statements.revenue_mix(periods).items():
        _add_heading(table, f"Revenue by {by}")
        for label, amounts in parts:
            table.add_row(label, *(_figure("–" if a is None else scale.format(a)) for a in amounts))
    return table


def _add_heading(table: Table, heading: str) -> None:
    if table.row_count:
        table.add_row()
    table.add_row(Text(heading, style="bold"))


def _cell(value: Value | None, scale: display.Scale) -> Text:
    if value is None:
        return _figure("–")
    return _figure(scale.format(value.amount, value.metric.measure), display.marks(value))


def _figure(text: str, marks: str = "") -> Text:
    """Padded on the right so that digits line up, whatever brackets and marks follow them."""
    padding = _MARK_WIDTH - len(marks) - text.endswith(")")
    # Rich strips ordinary spaces from the end of a right-justified cell.
    return Text.assemble(text, (marks, "dim"), "\N{NO-BREAK SPACE}" * padding)
