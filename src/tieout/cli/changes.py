"""`tieout changes`: what changed in a company's latest filing."""

from typing import Annotated

import typer

from tieout.changes.export import stored_to_json
from tieout.changes.latest import comparison_of
from tieout.cli.output import CompanyArgument, JsonFlag
from tieout.cli.redline import DEFAULT_TOP, AllFlag, OutOption, SideBySideFlag, TopOption, View
from tieout.cli.store import opened
from tieout.filings import companies

app = typer.Typer()


@app.command(epilog="Example: tieout changes AAPL --form 10-K")
def changes(
    company: CompanyArgument,
    form: Annotated[str | None, typer.Option(help="The latest of this form: 10-K or 10-Q.")] = None,
    accession: Annotated[str | None, typer.Option(help="This filing, not the latest.")] = None,
    top: TopOption = DEFAULT_TOP,
    everything: AllFlag = False,
    out: OutOption = None,
    side_by_side: SideBySideFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what changed in a company's latest 10-K or 10-Q, most important first."""
    view = View(as_json, out, side_by_side, top, everything)
    with opened() as (_, db):
        found = db.run(companies.find, company)
        stored = comparison_of(db, found, form, accession)
    earlier = " and ".join(filing.label for filing in stored.earlier) or "no earlier filing"
    subtitle = f"{stored.filing.label}, compared with {earlier}"
    view.show(stored.comparison, found.name, subtitle, stored_to_json(stored))
