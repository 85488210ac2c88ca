"""`tieout series` and `tieout segments`: lines of figures, across a company's stored filings."""

from typing import Annotated

import typer

from tieout.cli.output import CompanyArgument, JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.errors import TieoutError
from tieout.financials.series.display import grids
from tieout.queries.figures.series import SeriesQueries
from tieout.queries.shapes.series import SegmentsJson, SeriesListJson
from tieout.render.terminal.series import print_grids, print_series

app = typer.Typer()


@app.command(epilog='Example: tieout series UNH "medical care ratio"')
def series(
    company: CompanyArgument,
    words: Annotated[list[str], typer.Argument(help="Words of a row's label, or of its segment.")],
    limit: Annotated[int, typer.Option(min=1, help="How many matches.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Follow any row or KPI through a company's filings and earnings releases."""
    asked = " ".join(words)
    with opened() as (_, db):
        read = SeriesQueries(db)
        found = read.company(company)
        matches = read.series(found, asked)[:limit]
    if as_json:
        print_json(SeriesListJson.of(matches))
    elif matches:
        print_series(console(), matches)
    else:
        raise TieoutError(
            f'No series in the stored filings of {found.name} has all of "{asked}". Try fewer '
            f'words, or look in the text with: tieout search "{asked}"'
        )


@app.command(epilog="Example: tieout segments NVDA --quarterly")
def segments(
    company: CompanyArgument,
    quarterly: Annotated[
        bool, typer.Option("--quarterly", help="Print quarters. JSON has both.")
    ] = False,
    periods: Annotated[int, typer.Option(min=1, help="How many periods to print.")] = 5,
    as_json: JsonFlag = False,
) -> None:
    """Show revenue and profit by segment, product and region, and the company's KPIs."""
    with opened() as (_, db):
        read = SeriesQueries(db)
        found = read.company(company)
        tables, kpis = read.segments(found), read.kpis(found)
    if as_json:
        print_json(SegmentsJson.of(tables, kpis))
    elif shown := grids(tables, kpis, quarterly=quarterly, most=periods) or grids(
        tables, kpis, quarterly=not quarterly, most=periods
    ):
        print_grids(console(), shown)
    else:
        raise TieoutError(
            f"No segments or KPIs were found in the stored filings of {found.name}. "
            f"Fetch more with: tieout ingest {found.symbol}"
        )
