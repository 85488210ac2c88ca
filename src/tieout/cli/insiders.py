"""`tieout insiders`: what directors, officers and large holders bought and sold."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.parse import read_filing
from tieout.cli.sources import SourceArgument, files_in
from tieout.errors import TieoutError
from tieout.filings.naming import accession_of
from tieout.ownership.activity import activity_of
from tieout.ownership.models import InsiderActivity, OwnershipFiling
from tieout.queries.shapes.insiders import InsidersJson
from tieout.render.terminal.insiders import print_insiders

app = typer.Typer()


@app.command(epilog="Example: tieout insiders UNH --as-of 2025-05-31")
def insiders(
    source: SourceArgument,
    as_of: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="As it was known on this day."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Print every trade, what is only pay, and the holdings.")
    ] = False,
    fetch: Annotated[
        bool, typer.Option(help="First fetch the company's listed forms that are not yet read.")
    ] = True,
    as_json: JsonFlag = False,
) -> None:
    """Show what insiders bought and sold, from their Forms 3, 4 and 5."""
    day, files = as_of.date() if as_of else None, files_in(source)
    name, activity = _from_files(files, day) if files else _stored(source[0], day, fetch=fetch)
    if as_json:
        print_json(InsidersJson.of(name, activity))
    else:
        print_insiders(console(), name, activity, everything=everything)


def _from_files(paths: list[Path], as_of: date | None) -> tuple[str, InsiderActivity]:
    filings = _distinct([_filing(path) for path in paths])
    issuers = {filing.report.issuer_cik: filing.report.issuer for filing in filings}
    if len(issuers) > 1:
        first, second, *_ = issuers.values()
        raise TieoutError(f"These are about {first} and about {second}. Give one company's.")
    [name] = issuers.values()
    return name, activity_of(filings, as_of or max(filing.filed for filing in filings))


def _filing(path: Path) -> OwnershipFiling:
    parsed = read_filing(path)
    cover = parsed.cover
    if parsed.ownership is None:
        raise TieoutError(f"{path} is a {cover.form}. Give a Form 3, 4 or 5, or a company.")
    filed = cover.filed or cover.signed or cover.period_end
    if filed is None:
        raise TieoutError(f"{path} has no date. Download the filing again.")
    return OwnershipFiling(parsed.ownership, cover.accession or accession_of(path), filed)


def _distinct(filings: list[OwnershipFiling]) -> list[OwnershipFiling]:
    """A folder may hold a form twice: as XML, and in its full submission."""
    kept: list[OwnershipFiling] = []
    for filing in sorted(filings, key=lambda each: (not each.accession, date.max - each.filed)):
        if all(filing.report != other.report for other in kept):
            kept.append(filing)
    return kept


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
