"""`tieout demo`: the whole pipeline on invented companies, with no access to EDGAR."""

import os
import shlex
from collections.abc import Sequence
from contextlib import chdir, suppress
from typing import Annotated

import typer

from tieout import cli, logs
from tieout import demo as sample
from tieout.advisory.models import AdvisoryNote
from tieout.cli import up
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.research import write_report
from tieout.cli.serve import HostOption
from tieout.db import Connection, Database
from tieout.demo import loading
from tieout.demo.market import switch_on_and_feed
from tieout.errors import ConfigError
from tieout.filings import companies, watchlist
from tieout.jobs import queue
from tieout.pipeline import flow
from tieout.queries.research import ResearchQueries
from tieout.queries.shapes.research import ReportJson
from tieout.render.terminal.report import print_report
from tieout.research.report.models import Report
from tieout.research.store import Coverage
from tieout.runtime.processes import site
from tieout.runtime.processes.foreground import foreground_work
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
_TOUR = (
    "changes XMPLA --accession 0009900101-26-000003 --top 2",
    "statements XMPLA --kind income --years 3",
    "financials foreign-20-F.htm",
    "segments XMPLA --quarterly",
    "series XMPLA 'compensation actually paid'",
    "tables XMPLA --find 'operating income by segment'",
    "earnings XMPLA --all",
    "insiders XMPLA --as-of 2026-08-31",
    "letters XMPLA",
    "compare XMPLA",
    "screen 'revenue_growth > 4% and operating_margin > 10%' --annual",
    "search 'cancelled orders' --company XMPLA --limit 2",
    "ask XMPLA 'What was the compound annual growth rate of revenue from 2022 to 2025?'",
    "check memo.md --against XMPLA",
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
    """Show what Tieout does on invented companies, in a store that is kept apart from yours."""
    real = read(Settings)
    logs.configure(real.log_level or "error")
    address = _address(host, port) if serve else None
    settings = real.model_copy(update={"home": real.home / "demo", "database_url": None})
    with open_store(settings) as db:
        first = _research_sample(settings, db)
        notes = [wait_for_note(settings, db, job_id) for job_id in db.run(switch_on_and_feed)]
        if as_json:
            print_json(ReportJson.of(first))
        else:
            _print(first, notes)
            _tour(settings)
        console(stderr=True).print("All that is invented. For a real company: tieout research AAPL")
        if address:
            if identity := real.saved(IDENTITY_FILE):
                settings.save(IDENTITY_FILE, identity)
            _serve(settings, db, address, links.company(first.company.cik))


def _address(host: str, port: int | None) -> site.Address:
    if port is None:
        with suppress(ConfigError):
            return site.free_address(host, _USUAL_PORT)
    return site.free_address(host, port or 0)


def _research_sample(settings: Settings, db: Database) -> Report:
    """The first company's report, read once its insiders and peers are in the store."""
    ciks = loading.import_filings(db)
    researched = [db.run(companies.find, ticker) for ticker in sample.SAMPLE_TICKERS]
    db.run(watchlist.add, [company.cik for company in researched])
    for company in researched:
        write_report(settings, db, company, Coverage(), ask_edgar=False)
    steps = (flow.INGESTING, flow.BACKGROUND)
    with foreground_work(settings, db, [kind for step in steps for kind in step.types]) as workers:
        for job_id in db.run(_enqueue_unread, steps, ciks):
            workers.wait_for_job(job_id)
    loading.make_market(db)
    report = ResearchQueries(db).published(researched[0])
    assert report
    return report


def _enqueue_unread(conn: Connection, steps: Sequence[flow.Phase], ciks: list[int]) -> list[int]:
    due = [task for step in steps for cik in ciks for task in step.due(conn, cik)]
    return [queue.enqueue(conn, task).id for task in due]


def _tour(settings: Settings) -> None:
    """Runs the real commands on the demo's store, so that what is shown is what they print."""
    os.environ.update(_variables(settings))
    for name, content in sample.loose_files().items():
        (settings.home / name).write_bytes(content)
    with chdir(settings.home):
        for line in _TOUR:
            console().print(f"\n$ tieout {line}\n", style="bold", markup=False, soft_wrap=True)
            cli.app(shlex.split(line), standalone_mode=False)


def _variables(settings: Settings) -> dict[str, str]:
    return dict.fromkeys(_UNSET, "") | {"TIEOUT_HOME": str(settings.home)}


def _print(report: Report, notes: list[AdvisoryNote]) -> None:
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

    variables = _variables(settings) | {"TIEOUT_LOG_LEVEL": settings.log_level or "warning"}
    up.supervise(db, ("worker", "orchestrator"), address, show, variables)
