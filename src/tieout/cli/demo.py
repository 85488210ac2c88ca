"""`tieout demo`: the whole pipeline on two invented companies, with no access to EDGAR."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tieout import demo as sample
from tieout import logs
from tieout.advisory.models import Note
from tieout.cli import up
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.research import write_report
from tieout.cli.serve import HostOption
from tieout.db import Database
from tieout.demo.market import switch_on_and_feed
from tieout.errors import ConfigError
from tieout.filings import companies, importing, watchlist
from tieout.queries.shapes.research import ReportJson
from tieout.render.terminal.report import print_report
from tieout.research.report.models import Report
from tieout.research.store import Coverage
from tieout.runtime.processes import site
from tieout.runtime.processes.foreground_note import wait_for_note
from tieout.runtime.settings.edgar import IDENTITY_FILE
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.store import open_store
from tieout.web import links

app = typer.Typer()

_USUAL_PORT = 8000
# Nothing invented may reach the user's own store, topics or alert channels.
_UNSET = (
    "TIEOUT_DATABASE_URL",
    "TIEOUT_KAFKA_BROKERS",
    "TIEOUT_DISCORD_WEBHOOK_URL",
    "TIEOUT_GITHUB_REPOSITORY",
    "TIEOUT_GITHUB_TOKEN",
)


@app.command(epilog="Example: tieout demo --no-serve")
def demo(
    serve: Annotated[bool, typer.Option(help="Open the site afterwards.")] = True,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="The site's port.", show_default="8000, if it is free"),
    ] = None,
    host: HostOption = "127.0.0.1",
    as_json: JsonFlag = False,
) -> None:
    """Research two invented companies, in a store that is kept apart from yours."""
    real = read(Settings)
    logs.configure(real.log_level or "error")
    address = _address(host, port) if serve else None
    settings = real.model_copy(update={"home": real.home / "demo", "database_url": None})
    with open_store(settings) as db:
        first, *_ = _research_sample(settings, db)
        notes = [wait_for_note(settings, db, job_id) for job_id in db.run(switch_on_and_feed)]
        if as_json:
            print_json(ReportJson.of(first))
        else:
            _print(first, notes)
        console(stderr=True).print("That company is invented. For a real one: tieout research AAPL")
        if address:
            if identity := real.saved(IDENTITY_FILE):
                settings.save(IDENTITY_FILE, identity)
            _serve(settings, db, address, links.company(first.company.cik))


def _address(host: str, port: int | None) -> site.Address:
    if port is None:
        with suppress(ConfigError):
            return site.free_address(host, _USUAL_PORT)
    return site.free_address(host, port or 0)


def _research_sample(settings: Settings, db: Database) -> list[Report]:
    for accession, content in sample.submissions().items():
        db.run(importing.identify(Path(f"{accession}.txt"), content, db).save)
    invented = [db.run(companies.find, ticker) for ticker in sample.SAMPLE_TICKERS]
    db.run(watchlist.add, [company.cik for company in invented])
    return [write_report(settings, db, each, Coverage(), ask_edgar=False) for each in invented]


def _print(report: Report, notes: list[Note]) -> None:
    print_report(console(), report)
    for note in notes:
        if note.cik == report.company.cik:
            console().print("\nAdvisory note, on invented market signals", style="bold")
            console().print(f"{note.content}\n")


def _serve(settings: Settings, db: Database, address: site.Address, path: str) -> None:
    """No scheduler runs, since EDGAR has nothing on these companies."""
    link = site.sign_in_link(settings, address, path)

    def show() -> None:
        up.announce(settings, address, link)
        site.open_in_browser(link)

    variables = dict.fromkeys(_UNSET, "")
    variables["TIEOUT_HOME"] = str(settings.home)
    variables["TIEOUT_LOG_LEVEL"] = settings.log_level or "warning"
    up.supervise(db, ("worker", "orchestrator"), address, show, variables)
