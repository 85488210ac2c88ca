"""`tieout watch`: the companies that the scheduler follows."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli import waiting
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.errors import PermanentError
from tieout.filings import companies, symbol_lists, watchlist
from tieout.filings.edgar.lookup import Lookup, UnknownCompanyError
from tieout.filings.models import Company
from tieout.pipeline import schedule
from tieout.runtime.settings.edgar import edgar_of

app = typer.Typer()
watch = typer.Typer(no_args_is_help=True, help="Choose the companies that the scheduler follows.")
app.add_typer(watch, name="watch", epilog="Example: tieout watch add AAPL NVDA")

_COMPANIES = typer.Argument(metavar="COMPANY", help="Tickers, CIKs or names.")


@watch.command(epilog="Example: tieout watch add --file positions.csv")
def add(
    typed: Annotated[list[str] | None, _COMPANIES] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="A list of symbols, or a CSV with a symbol column."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Follow companies. Unknown ones are named, and the rest are added."""
    if not typed and not file:
        raise typer.BadParameter("name a company, or give --file.")
    wanted = [*(typed or ()), *(_symbols_in(file) if file else ())]
    found: dict[int, Company] = {}
    unknown = []
    with opened() as (settings, db):
        waiting.ask_identity_once(settings)
        with closing(edgar_of(settings, db)) as edgar:
            lookup = Lookup(db, edgar)
            for each in wanted:
                try:
                    company = lookup.company(each)
                    found.setdefault(company.cik, company)
                except UnknownCompanyError as error:
                    console(stderr=True).print(str(error), soft_wrap=True)
                    unknown.append(each)
        db.run(schedule.follow, list(found.values()))
    if as_json:
        print_json({"companies": [_as_json(c) for c in found.values()], "unknown": unknown})
    else:
        for company in found.values():
            console().print(f"Following {company.symbol} ({company.name})")
    if not found:
        raise typer.Exit(1)


@watch.command(epilog="Example: tieout watch remove AAPL")
def remove(typed: Annotated[list[str], _COMPANIES]) -> None:
    """Stop following companies. Their filings and research stay."""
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


def _symbols_in(file: Path) -> list[str]:
    if file.stat().st_size > symbol_lists.LARGEST_LIST:
        raise PermanentError(f"{file} is over the limit of {symbol_lists.LARGEST_LIST >> 20} MB.")
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise PermanentError(f"{file} is not UTF-8 text. Save it as CSV or plain text in UTF-8.")
    if symbols := symbol_lists.symbols(text):
        return symbols
    raise PermanentError(f"{file} lists no symbols.")


def _as_json(company: Company) -> dict[str, object]:
    return {"cik": company.cik, "ticker": next(iter(company.tickers), None), "name": company.name}
