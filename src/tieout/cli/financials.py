"""`tieout financials`: a company's statements, from what is stored."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.output import CompanyArgument, JsonFlag, console, out_option, print_json, write_file
from tieout.cli.store import opened
from tieout.errors import TieoutError
from tieout.queries.financials import FinancialQueries
from tieout.queries.shapes.financials import FinancialsJson
from tieout.render.sheets.financials import financials_csv, financials_xlsx
from tieout.render.terminal.financials import print_financials

app = typer.Typer()

_YEARS_IN_A_TABLE = 5
_QUARTERS_IN_A_TABLE = 8
_SPREADSHEETS = {".csv": financials_csv, ".xlsx": financials_xlsx}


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
    out: Annotated[Path | None, out_option(*_SPREADSHEETS, described=".csv or .xlsx")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a company's income statement, balance sheet and cash flow."""
    with opened() as (_, db):
        read = FinancialQueries(db)
        found = read.company(company)
        statements = read.financials(found, years=years)
    if not statements.values:
        raise TieoutError(
            f"{found.name} has no XBRL figures in the store. Filings before 2009 have none; "
            f"fetch later ones with: tieout ingest {found.symbol}"
        )
    if out:
        write_file(out, _SPREADSHEETS[out.suffix.lower()](found, statements))
    if as_json:
        print_json(FinancialsJson.of(found, statements))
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
        print_financials(console(), found.name, statements, periods)
