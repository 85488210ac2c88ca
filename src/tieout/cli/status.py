"""`tieout status`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.inference import store as inference
from tieout.inference.models import Usage
from tieout.pipeline.status import (
    FleetOverview,
    Freshness,
    describe_pause,
    describe_poll,
    freshness,
    overview,
)

app = typer.Typer()


@app.command(epilog="Example: tieout status AAPL")
def status(
    company: Annotated[
        str | None, typer.Argument(metavar="COMPANY", help="Say whether its page is up to date.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the queue, the workers and the models' use, or what holds one company's page up."""
    with opened() as (_, db):
        if company is None:
            _print_overview(db.run(overview), as_json=as_json)
        else:
            found = db.run(companies.find, company)
            page, usage = db.run(freshness, found.cik), db.run(inference.usage, found.cik)
            _print_freshness(found, page, usage, as_json=as_json)


def _print_overview(fleet: FleetOverview, *, as_json: bool) -> None:
    if as_json:
        print_json({**asdict(fleet), "local_share": fleet.usage.local_share})
        return
    colour = None if fleet.poll.is_well else "yellow"
    console().print(describe_poll(fleet.poll), style=colour, soft_wrap=True)
    depth = [(d.type, d.status, d.count, f"{d.oldest_age:,.0f} s") for d in fleet.depth]
    _print_table(("Queue", "Status", "Jobs", "Oldest"), depth, "The queue is empty.")
    for pause in fleet.pauses:
        console().print(describe_pause(pause), style="yellow")
    workers = [(w.id, f"{w.running} of {w.slots}", ", ".join(w.types)) for w in fleet.workers]
    _print_table(("Worker", "Busy", "Serves"), workers, "No worker runs. `tieout up` starts one.")
    failures = [(job.id, job.description, job.error) for job in fleet.failures]
    _print_table(("Failed", "Job", "Cause"), failures, "No job has failed.")
    _print_usage(fleet.usage)


def _print_freshness(company: Company, page: Freshness, usage: Usage, *, as_json: bool) -> None:
    if as_json:
        about = {"cik": company.cik, "name": company.name}
        print_json({**about, **asdict(page), "usage": usage, "local_share": usage.local_share})
        return
    screen = console()
    screen.print(f"{company.name} ({company.symbol})", style="bold")
    colour = "green" if page.is_up_to_date else "yellow"
    screen.print(page.explanation, style=colour, soft_wrap=True)
    if len(page.waiting) > 1:
        screen.print(f"Other jobs queued for this page: {len(page.waiting) - 1:,}.")
    for job in page.given_up:
        if job != page.blocker:
            screen.print(f"Left out: job {job.id} ({job.description}). {job.error or 'Cancelled.'}")
    _print_usage(usage)


def _print_usage(usage: Usage) -> None:
    rows = [(r.stage, r.provider, r.calls, r.prompt_tokens, r.output_tokens) for r in usage.rows]
    headers = ("Stage", "Provider", "Calls", "Tokens in", "Tokens out")
    _print_table(headers, rows, "No model has been called.")
    if usage.local_share is not None:
        console().print(f"{usage.local_share:.1%} of calls were served locally.")


def _print_table(headers: Iterable[str], rows: Sequence[Iterable[object]], when_empty: str) -> None:
    table = Table(*headers, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    console().print(table if rows else when_empty)
