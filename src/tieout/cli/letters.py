"""`tieout letters`: the SEC's reviews of a company's filings."""

import typer

from tieout.cli import waiting
from tieout.cli.output import CompanyArgument, JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.filings import store
from tieout.queries.letters import LetterQueries
from tieout.queries.shapes.letters import ThreadsJson
from tieout.render.terminal.letters import print_threads

app = typer.Typer()


@app.command(epilog="Example: tieout letters AAPL")
def letters(company: CompanyArgument, as_json: JsonFlag = False) -> None:
    """Show the SEC's comment letters and the company's replies, a thread for each review."""
    with waiting.resumable(), opened() as (settings, db):
        read = LetterQueries(db)
        found = read.company(company)
        listed = db.run(store.of_forms, found.cik, lambda form: form.is_letter)
        waiting.read_background(settings, db, found.cik, listed)
        threads = read.letters(found)
    if as_json:
        print_json(ThreadsJson.of(threads))
    elif threads:
        print_threads(console(), threads)
    else:
        console().print(
            f"No letter to or from the SEC is on record for {found.symbol}. "
            f"To look further back: tieout ingest {found.symbol} --years 10"
        )
