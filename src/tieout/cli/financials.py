"""`tieout financials`: a company's statements, from what is stored."""

from collections.abc import Iterator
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
_DATE_WIDTH = 10
_HEADING = "bold"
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
        print_json({"cik": found.cik, "name": found.name, **export.to_json(statements)})
    elif not out:
        if quarterly or not statements.years:
            periods = statements.quarters[0 if years else -_QUARTERS_IN_A_TABLE :]
        else:
            periods = statements.years[0 if years else -_YEARS_IN_A_TABLE :]
        if not periods:
            raise TieoutError(
                f"{found.name} has no quarters in the store. "
                f"Fetch its 10-Qs with: tieout ingest {found.symbol}"
            )
        _print(found.name, statements, periods)


def _print(name: str, statements: Statements, periods: list[Period]) -> None:
    out = console()
    shown = [value for _, values in statements.lines(periods) for value in values if value]
    scale = display.Scale.fitting(shown)
    out.print(Text.assemble((name, "bold"), f"  {scale.caption(statements.currency)}"))
    # A figure is never cut short: columns that do not fit go into a further table.
    width = max(_DATE_WIDTH, *(len(_cell(value, scale)) for value in shown))
    fitting = max(1, (out.width - _LABEL_WIDTH) // (width + 1))
    out.print()
    for first in range(0, len(periods), fitting):
        out.print(_table(statements, periods[first : first + fitting], scale))
    used = {mark for value in shown for mark in display.marks(value)}
    legend = [f"{mark}: {meaning}." for mark, meaning in display.MARKS.items() if mark in used]
    out.print(*legend, "--json and --out name each value's filing or formula.", style="dim")


def _table(statements: Statements, periods: list[Period], scale: display.Scale) -> Table:
    rows = list(_rows(statements, periods, scale))
    width = max(_DATE_WIDTH, *(len(cell) for _, cells, _ in rows for cell in cells))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    table.add_column(overflow="fold")
    for period in periods:
        table.add_column(f"{period.label:>{width}}\n{period.end!s:>{width}}", no_wrap=True)
    for label, cells, style in rows:
        # Rich would strip the spaces after a figure if it did the justifying.
        table.add_row(label, *(cell.rjust(width) for cell in cells), style=style)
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
    for by, parts in statements.revenue_mix(periods).items():
        yield f"Revenue by {by}", [], _HEADING
        for label, amounts in parts:
            yield label, [_figure("–" if a is None else scale.format(a)) for a in amounts], ""
        yield "", [], ""


def _cell(value: Value, scale: display.Scale) -> str:
    return _figure(scale.format(value.amount, value.metric.measure), display.marks(value))


def _figure(text: str, marks: str = "") -> str:
    """Padded on the right so that digits line up, whatever bracket or mark follows them."""
    after_digits = len(marks) + text.endswith((")", "%")) + text.endswith("%)")
    return text + marks + " " * (_MARK_WIDTH - after_digits)
