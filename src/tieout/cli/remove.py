"""`tieout remove`: take a company out of the store."""

import sys
from typing import Annotated

import typer

from tieout.cli.output import console
from tieout.cli.store import opened
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.pipeline import removal

app = typer.Typer()


@app.command(epilog="Example: tieout remove AAPL")
def remove(
    typed: Annotated[str, typer.Argument(metavar="COMPANY", help="A ticker, a CIK or a name.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete a stored company, with its filings, research, answers, advisory notes and jobs."""
    with opened() as (_, db):
        company = db.run(companies.find, typed)
        what = f"{company.symbol} ({company.name}), with {db.run(removal.held, company.cik)}"
        if not (yes or sys.stdin.isatty()):
            raise TieoutError(f"This would delete {what}. To go ahead, add --yes.")
        if not yes:
            typer.confirm(f"Delete {what}?", abort=True)
        db.run(removal.remove, company)
    console().print(f"Removed {what}.")
