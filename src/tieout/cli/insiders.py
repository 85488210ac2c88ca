"""`tieout insiders`: what directors, officers and large holders bought and sold."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.output import AsOfOption, JsonFlag, console, print_json
from tieout.cli.sources import SourceArgument, files_in, read_filings
from tieout.ownership.files import activity_in
from tieout.ownership.models import InsiderActivity
from tieout.queries.shapes.insiders import InsidersJson
from tieout.render.terminal.insiders import print_insiders

app = typer.Typer()


@app.command(epilog="Example: tieout insiders UNH --as-of 2025-05-31")
def insiders(
    source: SourceArgument,
    as_of: AsOfOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Print every trade, what is only pay, and the holdings.")
    ] = False,
    fetch: Annotated[
        bool, typer.Option(help="First fetch the company's listed forms that are not yet read.")
    ] = True,
    as_json: JsonFlag = False,
) -> None:
    """Show what insiders bought and sold, from their Forms 3, 4 and 5."""
    files = files_in(source)
    name, activity = _from_files(files, as_of) if files else _stored(source[0], as_of, fetch=fetch)
    if as_json:
        print_json(InsidersJson.of(name, activity))
    else:
        print_insiders(console(), name, activity, everything=everything)


def _from_files(paths: list[Path], as_of: date | None) -> tuple[str, InsiderActivity]:
    activity = activity_in(read_filings(paths), as_of)
    return activity.filings[-1].report.issuer, activity


def _stored(company: str, as_of: date | None, *, fetch: bool) -> tuple[str, InsiderActivity]:
    from tieout.cli import waiting
    from tieout.cli.store import opened
    from tieout.ownership import store
    from tieout.queries.insiders import InsiderQueries

    with waiting.resumable(), opened() as (settings, db):
        read = InsiderQueries(db)
        found = read.company(company)
        if fetch:
            waiting.read_background(settings, db, found.cik, db.run(store.listed, found.cik))
        return found.name, read.insiders(found, as_of)
