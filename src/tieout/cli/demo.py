"""`tieout demo`: the whole pipeline on two invented companies, with no access to EDGAR."""

from pathlib import Path
from typing import Annotated

import typer

from tieout import logs
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.report import print_report
from tieout.cli.research import write_report
from tieout.db import Database
from tieout.filings import companies, importing
from tieout.research import export
from tieout.research.report import Report
from tieout.research.store import Coverage
from tieout.runtime import sample
from tieout.runtime.settings import Settings, read
from tieout.runtime.store import open_store

app = typer.Typer()


@app.command(epilog="Example: tieout demo --no-serve")
def demo(
    serve: Annotated[bool, typer.Option(help="Open the site afterwards.")] = True,
    as_json: JsonFlag = False,
) -> None:
    """Research two invented companies, in a store that is kept apart from yours."""
    real = read(Settings)
    logs.configure(real.log_level or "error")
    settings = real.model_copy(update={"home": real.home / "demo", "database_url": None})
    with open_store(settings) as db:
        first, *_ = _research_sample(settings, db)
        if as_json:
            print_json(export.to_json(first))
        else:
            print_report(first)
        console(stderr=True).print("That company is invented. For a real one: tieout research AAPL")


def _research_sample(settings: Settings, db: Database) -> list[Report]:
    for accession, content in sample.submissions().items():
        db.run(importing.identify(Path(f"{accession}.txt"), content, db).save)
    return [
        write_report(settings, db, db.run(companies.find, ticker), Coverage(), ask_edgar=False)
        for ticker in sample.SAMPLE_TICKERS
    ]
