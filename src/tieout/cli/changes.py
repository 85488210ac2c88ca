"""`tieout changes`: what changed in a company's latest filing, or over the years."""

from collections.abc import Sequence
from typing import Annotated

import typer

from tieout.changes.models import TimelineEntry
from tieout.cli.output import CompanyArgument, JsonFlag, console, print_json
from tieout.cli.redline import (
    DEFAULT_TOP,
    AllFlag,
    OutOption,
    RedlineView,
    SideBySideFlag,
    TopOption,
)
from tieout.cli.store import opened
from tieout.filings.models import Company
from tieout.queries.changes import ChangeQueries
from tieout.queries.shapes.changes import ChangeHistoryJson, HistoryEntryJson, StoredComparisonJson
from tieout.render.terminal.changes import print_history

app = typer.Typer()


@app.command(epilog="Example: tieout changes AAPL --form 10-K")
def changes(
    company: CompanyArgument,
    form: Annotated[str | None, typer.Option(help="The latest of this form, such as 10-K.")] = None,
    accession: Annotated[str | None, typer.Option(help="This filing, not the latest.")] = None,
    against: Annotated[
        str | None, typer.Option(help="Compare with the filing that has this accession.")
    ] = None,
    history: Annotated[
        bool, typer.Option("--history", help="List every filing, with how much of it changed.")
    ] = False,
    top: TopOption = DEFAULT_TOP,
    everything: AllFlag = False,
    out: OutOption = None,
    side_by_side: SideBySideFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what changed in a company's latest periodic report, most important first."""
    view = RedlineView(as_json, out, side_by_side, top, everything)
    if form and accession:
        raise typer.BadParameter("--form and --accession each choose the filing. Give one.")
    if history and (form or accession or against or out):
        raise typer.BadParameter("--history lists all filings, and takes no option but --json.")
    with opened() as (_, db):
        read = ChangeQueries(db)
        found = read.company(company)
        if history:
            _show_history(found, read.change_history(found), as_json=as_json)
            return
        stored = read.changes(found, form=form, accession=accession, against=against)
        caption = read.redline_caption(stored)
    view.show(stored.comparison, caption, StoredComparisonJson.of_stored(stored))


def _show_history(company: Company, entries: Sequence[TimelineEntry], *, as_json: bool) -> None:
    if as_json:
        timeline = [HistoryEntryJson.of(entry) for entry in entries]
        print_json(ChangeHistoryJson(cik=company.cik, timeline=timeline))
    else:
        print_history(console(), company, entries)
