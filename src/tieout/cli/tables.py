"""`tieout tables`: any table of a filing, as data."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.output import JsonFlag, console, out_option, print_json, write_file
from tieout.cli.sources import SourceArgument, files_in, read_filings
from tieout.errors import TieoutError
from tieout.parsing.tables.finding import matching, with_id
from tieout.parsing.tables.models import Table
from tieout.queries.shapes.tables import TablesJson
from tieout.render.sheets.tables import table_csv, tables_xlsx
from tieout.render.terminal.tables import print_list, print_table

app = typer.Typer()

_MOST_PRINTED = 3


@app.command(epilog='Example: tieout tables AAPL --find "net sales by category" --out sales.xlsx')
def tables(
    source: SourceArgument,
    find: Annotated[
        str, typer.Option(metavar="WORDS", help="Only tables with all these words, best first.")
    ] = "",
    table_id: Annotated[int | None, typer.Option("--id", help="Only this table.")] = None,
    filing: Annotated[
        str | None,
        typer.Option(
            metavar="ACCESSION",
            help="Which of a company's filings.",
            show_default="the newest with a match",
        ),
    ] = None,
    out: Annotated[Path | None, out_option(".csv", ".xlsx", described=".csv or .xlsx")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List, find and export the tables of a filing."""
    if files := files_in(source):
        if filing:
            raise typer.BadParameter("--filing is for a company, and not for files.")
        found = {
            str(path): matching(each.tables, find) for path, each in read_filings(files).items()
        }
        names = {name: name for name in found}
    else:
        found, names = _stored(source[0], find, filing)
    if table_id is not None:
        found = {name: [with_id(each, table_id)] for name, each in found.items()}
    chosen = [(name, table) for name, each in found.items() for table in each]
    if not chosen and (out or not as_json):
        raise TieoutError("No table has all of those words." if find else "It has no tables.")
    if out:
        _write(out, [table for _, table in chosen])
    if as_json:
        print_json(TablesJson.of(chosen))
    elif not out:
        for name, each in found.items():
            _print(names[name], each, is_narrowed=bool(find) or table_id is not None)


def _stored(
    company: str, find: str, accession: str | None
) -> tuple[dict[str, list[Table]], dict[str, str]]:
    """The tables, and what to call their filing, each by its accession."""
    from tieout.cli.store import opened
    from tieout.queries.figures.tables import TableQueries

    with opened() as (_, db):
        found = TableQueries(db).tables(company, find, accession=accession)
    key = found.filing.accession
    return {key: found.tables}, {key: f"{found.filing.label}, {key}"}


def _write(out: Path, chosen: list[Table]) -> None:
    if out.suffix.lower() == ".xlsx":
        write_file(out, tables_xlsx(chosen))
    elif len(chosen) == 1:
        write_file(out, table_csv(chosen[0]))
    else:
        ids = ", ".join(str(table.id) for table in chosen[:8])
        raise TieoutError(
            f"A .csv holds one table, and there are {len(chosen)}. "
            f"Choose one with --id ({ids}), or write them all to an .xlsx."
        )


def _print(name: str, found: list[Table], is_narrowed: bool) -> None:
    out = console()
    print_list(out, name, found)
    if is_narrowed:
        out.print()
        for table in found[:_MOST_PRINTED]:
            print_table(out, table)
    if not is_narrowed or len(found) > _MOST_PRINTED:
        out.print("Show one with --id, and export it with --out.", style="dim")
