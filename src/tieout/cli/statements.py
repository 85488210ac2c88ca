"""`tieout statements`: every line of the primary statements, as the company prints them."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.output import JsonFlag, console, out_option, print_json, write_file
from tieout.cli.sources import SourceArgument, files_in, read_filings
from tieout.errors import TieoutError
from tieout.financials.reported import files
from tieout.financials.reported.models import Frequency, ReportedStatements, StatementKind
from tieout.queries.shapes.statements import StatementsJson
from tieout.render.sheets.statements import statements_csv, statements_xlsx
from tieout.render.terminal.statements import print_statements

app = typer.Typer()

_YEARS_IN_A_TABLE = {Frequency.YEAR: 5}


@app.command(epilog="Example: tieout statements UNH --by quarter --kind income")
def statements(
    source: SourceArgument,
    by: Annotated[
        Frequency | None,
        typer.Option(
            help="Columns of years, quarters, years to date or last twelve months.",
            show_default="year; one filing is as printed",
        ),
    ] = None,
    kind: Annotated[StatementKind | None, typer.Option(help="Only this statement.")] = None,
    years: Annotated[
        int | None,
        typer.Option(min=1, help="How many years.", show_default="5 or 1 in a table, else all"),
    ] = None,
    filing: Annotated[
        str | None,
        typer.Option(metavar="ACCESSION", help="Only this one of a company's filings."),
    ] = None,
    out: Annotated[Path | None, out_option(".csv", ".xlsx", described=".csv or .xlsx")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a company's statements as reported, in its own order and words."""
    paths = files_in(source)
    if paths and filing:
        raise typer.BadParameter("--filing is for a company, and not for files.")
    is_as_printed = (len(paths) == 1 or filing) and not (by or years)
    if not (is_as_printed or years or out or as_json):
        years = _YEARS_IN_A_TABLE.get(by or Frequency.YEAR, 1)
    read = _from_files(paths, by, years) if paths else _stored(source[0], by, years, filing)
    name, found, cik = read
    chosen = ReportedStatements(each for each in found if kind in (None, each.kind))
    if not chosen and (out or not as_json):
        wanted = f"no {kind.label.lower()}" if kind and found else "no statements"
        raise TieoutError(
            f"{name} has {wanted}{f' by {by}' if by else ''}. They are in annual and quarterly "
            "reports, in an annual report's EX-13, and in earnings releases. "
            "`tieout ingest` fetches a company's, with `--quarters` for its earlier quarters."
        )
    if out:
        is_csv = out.suffix.lower() == ".csv"
        write_file(out, statements_csv(chosen) if is_csv else statements_xlsx(name, chosen, cik))
    if as_json:
        print_json(StatementsJson.of(chosen))
    elif not out:
        print_statements(console(), name, chosen)


def _from_files(
    paths: list[Path], by: Frequency | None, years: int | None
) -> tuple[str, ReportedStatements, int | None]:
    parsed = read_filings(paths)
    first = parsed[paths[0]]
    found = files.statements_in(parsed, by, years)
    return first.cover.company or str(paths[0]), found, first.cover.cik


def _stored(
    company: str, by: Frequency | None, years: int | None, accession: str | None
) -> tuple[str, ReportedStatements, int | None]:
    from tieout.cli.store import opened
    from tieout.queries.figures.statements import StatementQueries

    with opened() as (_, db):
        read = StatementQueries(db)
        found = read.company(company)
        return (
            found.name,
            read.statements(found, by=by, years=years, accession=accession),
            found.edgar_cik,
        )
