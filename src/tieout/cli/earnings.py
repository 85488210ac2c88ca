"""`tieout earnings`: a company's earnings releases, as data."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.output import JsonFlag, console, out_option, print_json, write_file
from tieout.cli.sources import SourceArgument, files_in, read_filings
from tieout.errors import TieoutError
from tieout.financials.earnings.models import Earnings
from tieout.financials.earnings.reading import holds_release, in_order, read_release
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.reading import outlooks_of
from tieout.queries.shapes.earnings import EarningsJson
from tieout.render.sheets.cells import FilingLinks
from tieout.render.sheets.earnings import earnings_sheets
from tieout.render.sheets.writer import to_xlsx
from tieout.render.terminal.earnings import print_earnings

app = typer.Typer()


@app.command(epilog="Example: tieout earnings NVDA --all")
def earnings(
    source: SourceArgument,
    everything: Annotated[
        bool, typer.Option("--all", help="Also print segments, KPIs, bridges and past guidance.")
    ] = False,
    out: Annotated[Path | None, out_option(".xlsx", described=".xlsx")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the results and guidance in a company's earnings releases."""
    files = files_in(source)
    name, found = _from_files(files) if files else _stored(source[0])
    if out:
        write_file(out, to_xlsx(earnings_sheets(found, FilingLinks(None))))
    if as_json:
        print_json(EarningsJson.of(name, found))
    elif not out:
        print_earnings(console(), name, found, everything=everything)


def _from_files(paths: list[Path]) -> tuple[str, Earnings]:
    filings = read_filings(paths)
    for path, filing in filings.items():
        if not holds_release(filing):
            raise TieoutError(
                f"{path} is a {filing.cover.form} with no earnings release. "
                "For a report's figures, run: tieout financials"
            )
        if filing.missing_exhibits:
            raise TieoutError(
                f"{path}: the release is in an exhibit, which this file lacks. "
                "Give the exhibit, or the filing's full submission .txt."
            )
    if len({filing.cover.cik for filing in filings.values()} - {None}) > 1:
        raise TieoutError("These releases are of different companies. Give those of one.")
    names = (filing.cover.company for filing in filings.values())
    releases = in_order(read_release(filing) for filing in filings.values())
    actuals = (figure for each in releases for figure in (*each.results, *each.segments))
    guidance = Guidance.of(outlooks_of(filings.values()), actuals)
    return next(filter(None, names), paths[0].name), Earnings(releases, guidance=guidance)


def _stored(company: str) -> tuple[str, Earnings]:
    from tieout.cli.store import opened
    from tieout.queries.figures.earnings import EarningsQueries

    with opened() as (_, db):
        read = EarningsQueries(db)
        found = read.company(company)
        return found.name, read.earnings(found)
