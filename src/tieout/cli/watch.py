"""`tieout watch`: the companies that the scheduler follows."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli import waiting
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.filings import companies, watchlist
from tieout.filings.edgar.lookup import Lookup, UnknownCompanyError
from tieout.filings.models import Company
from tieout.filings.symbol_lists import files, matching
from tieout.filings.symbol_lists.models import UnclearEntry
from tieout.pipeline import schedule
from tieout.runtime.settings.edgar import edgar_of

app = typer.Typer()
watch = typer.Typer(no_args_is_help=True, help="Choose the companies that the scheduler follows.")
app.add_typer(watch, name="watch", epilog="Example: tieout watch add AAPL NVDA")

_COMPANIES = typer.Argument(metavar="COMPANY", help="Tickers, CIKs or names.")
_NOTHING_NAMED = "name a company, or give --file."


@watch.command(epilog="Example: tieout watch add --file positions.csv")
def add(
    typed: Annotated[list[str] | None, _COMPANIES] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="A list of symbols or names: text, CSV or .xlsx."
        ),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(help="The file's column of symbols: its header, or its number from 1."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Follow companies. What is unknown or unclear is listed, and the rest are added."""
    if not file and (column or not typed):
        raise typer.BadParameter("--column needs --file." if column else _NOTHING_NAMED)
    entries = files.read(file, column) if file else []
    with opened() as (settings, db):
        waiting.ask_identity_once(settings)
        with closing(edgar_of(settings, db)) as edgar:
            lookup = Lookup(db, edgar)
            listed = matching.wanted(entries, lookup.directory) if entries else []
            names = [*(typed or ()), *(each for each in listed if isinstance(each, str))]
            found, unknown = _look_up(names, lookup)
        db.run(schedule.follow, found)
    unclear = [each for each in listed if isinstance(each, UnclearEntry)]
    for entry in unclear:
        print(f"Not following {entry.text[:80]!r}. {entry.reason}", file=sys.stderr)
    if as_json:
        print_json({"companies": [*map(_as_json, found)], "unknown": unknown, "unclear": unclear})
    else:
        for company in found:
            console().print(f"Following {company.symbol} ({company.name})")
    if not found:
        raise typer.Exit(1)


@watch.command(epilog="Example: tieout watch remove AAPL")
def remove(typed: Annotated[list[str], _COMPANIES]) -> None:
    """Stop following companies. Their filings and research stay, until `tieout remove`."""
    with opened() as (_, db):
        for company in [db.run(companies.find, each) for each in typed]:
            was = (
                "No longer following" if db.run(watchlist.remove, company.cik) else "Not following"
            )
            console().print(f"{was} {company.symbol} ({company.name})")


@watch.command("list", epilog="Example: tieout watch list --json")
def list_(as_json: JsonFlag = False) -> None:
    """Show the companies that are followed."""
    with opened() as (_, db):
        followed = db.run(companies.companies, db.run(watchlist.watched))
    if as_json:
        print_json({"companies": [_as_json(company) for company in followed]})
        return
    for company in followed:
        console().print(f"{company.symbol:<10} {company.name}")
    if not followed:
        print("No company is followed. Add one with `tieout watch add AAPL`.")


def _look_up(names: list[str], lookup: Lookup) -> tuple[list[Company], list[str]]:
    """The companies, each once, and the names that no company goes by."""
    found: dict[int, Company] = {}
    unknown = []
    for name in names:
        try:
            company = lookup.company(name)
            found.setdefault(company.cik, company)
        except UnknownCompanyError as error:
            print(error, file=sys.stderr)
            unknown.append(name)
    return list(found.values()), unknown


def _as_json(company: Company) -> dict[str, object]:
    return {"cik": company.cik, "ticker": next(iter(company.tickers), None), "name": company.name}
