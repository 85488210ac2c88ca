"""`tieout financials`: a company's statements, from the store or from files."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.output import AsOfOption, JsonFlag, console, out_option, print_json, write_file
from tieout.cli.sources import SourceArgument, files_in, read_filings, store_of
from tieout.core.periods.models import Period
from tieout.errors import TieoutError
from tieout.filings.models import Company
from tieout.financials import files
from tieout.financials.models import Statements
from tieout.financials.reported import files as reported_files
from tieout.financials.reported.models import Frequency
from tieout.financials.reported.stitching import stitched
from tieout.financials.series.display import revenue_grids
from tieout.financials.series.files import series_in
from tieout.financials.series.kpis import kpis_of
from tieout.financials.series.models import SeriesList
from tieout.financials.series.segments import segments_of
from tieout.financials.standard import derived
from tieout.financials.workbook import Workbook
from tieout.parsing.models import ParsedFiling
from tieout.queries.shapes.financials import FinancialsJson
from tieout.render.sheets.financials import financials_csv
from tieout.render.sheets.workbook import workbook_xlsx
from tieout.render.terminal.financials import print_financials
from tieout.render.terminal.series import print_grids

if TYPE_CHECKING:
    from tieout.queries.figures.workbook import WorkbookQueries

app = typer.Typer()

_YEARS_IN_A_TABLE = 5
_QUARTERS_IN_A_TABLE = 8


@app.command(epilog="Example: tieout financials AAPL --years 10 --out apple.xlsx")
def financials(
    ctx: typer.Context,
    source: SourceArgument,
    years: Annotated[
        int | None,
        typer.Option(min=1, help="How many years.", show_default="5 in a table, else all"),
    ] = None,
    quarterly: Annotated[
        bool, typer.Option("--quarterly", help="Print quarters. Files and JSON have both.")
    ] = False,
    ltm: Annotated[
        bool, typer.Option("--ltm", help="Twelve months to the end of each quarter instead.")
    ] = False,
    as_of: AsOfOption = None,
    out: Annotated[Path | None, out_option(".csv", ".xlsx", described=".csv or .xlsx")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a company's income statement, balance sheet and cash flow."""
    paths = files_in(source)
    filings = read_filings(path for path in paths if not files.is_company_facts(path))
    read = None if paths else _stored(ctx)
    if read:
        found = read.company(source[0])
        whole = read.financials(found, as_of=as_of)
    else:
        found, whole = _from_files(filings, paths, as_of)
    statements = derived.view(whole, years=years, ltm=ltm)
    fetch = "give them as files" if paths else f"fetch them with: tieout ingest {found.symbol}"
    if not whole.values:
        filed_by = f" filed by {as_of}" if as_of else ""
        raise TieoutError(
            f"{found.name} has no XBRL figures{filed_by} in the {'files' if paths else 'store'}. "
            f"Annual and quarterly reports have them from 2009 on; {fetch}"
        )
    periods = _shown(statements, quarterly=quarterly and not ltm, everything=bool(years))
    if not periods and (ltm or not (out or as_json)):
        lacking = "twelve months in a row" if ltm else "quarters"
        raise TieoutError(
            f"{found.name} has no {lacking}. They need its quarterly reports; {fetch}"
        )
    series = series_in(filings, whole, as_of)
    segments = [] if ltm else read.segments(found, as_of=as_of) if read else segments_of(series)
    if out and out.suffix.lower() == ".csv":
        write_file(out, financials_csv(found, statements, segments))
    elif out:
        book = Workbook(company=found, standard=statements, segments=segments, years=years)
        # The other sheets are of years and quarters, as they stand today.
        if not (ltm or as_of):
            book = read.workbook(found, years=years) if read else _with_files(book, filings, series)
        write_file(out, workbook_xlsx(book))
    if as_json:
        print_json(FinancialsJson.of(found, statements, segments))
    elif not out:
        print_financials(console(), found.name, statements, periods)
        if grids := revenue_grids(segments, periods):
            console().print()
            print_grids(console(), grids)


def _shown(statements: Statements, *, quarterly: bool, everything: bool) -> list[Period]:
    if quarterly or not statements.years:
        return statements.quarters[0 if everything else -_QUARTERS_IN_A_TABLE :]
    return statements.years[0 if everything else -_YEARS_IN_A_TABLE :]


def _from_files(
    filings: dict[Path, ParsedFiling], paths: list[Path], as_of: date | None
) -> tuple[Company, Statements]:
    company, values = files.read(filings, list(filter(files.is_company_facts, paths)))
    return company, derived.completed(values.known_on(as_of) if as_of else values.latest)


def _with_files(book: Workbook, filings: dict[Path, ParsedFiling], series: SeriesList) -> Workbook:
    read, splits = reported_files.of_files(filings), book.standard.splits or None
    return replace(
        book,
        by_year=stitched(read, Frequency.YEAR, book.years, splits),
        by_quarter=stitched(read, Frequency.QUARTER, book.years, splits),
        kpis=kpis_of(series),
    )


def _stored(ctx: typer.Context) -> "WorkbookQueries":
    from tieout.queries.figures.workbook import WorkbookQueries

    return WorkbookQueries(store_of(ctx))
