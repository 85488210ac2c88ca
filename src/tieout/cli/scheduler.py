"""`tieout scheduler`."""

import threading
from typing import Annotated

import typer

from tieout.cli.store import opened
from tieout.runtime import scheduler as process
from tieout.runtime.signals import on_stop_signal

app = typer.Typer()


@app.command(epilog="Example: tieout scheduler --once")
def scheduler(
    once: Annotated[bool, typer.Option("--once", help="Do one round and exit.")] = False,
) -> None:
    """Poll EDGAR for the watchlist's new filings, and enqueue missing work."""
    with opened("error" if once else "info") as (settings, db):
        if once:
            print(f"New filings: {process.run_once(settings, db)}.")
            return
        stopping = threading.Event()
        on_stop_signal(stopping.set)
        process.run(settings, db, stopping)
