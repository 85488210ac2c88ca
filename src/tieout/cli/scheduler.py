"""`tieout scheduler`."""

from typing import Annotated

import typer

from tieout.cli.store import opened
from tieout.runtime.processes import scheduler as process
from tieout.runtime.processes.probes import Pulse, probed
from tieout.runtime.processes.signals import on_stop_signal

app = typer.Typer()

# Catching up on a year offline reads some 250 daily indexes.
_LONGEST_ROUND = 3600


@app.command(epilog="Example: tieout scheduler --once")
def scheduler(
    once: Annotated[bool, typer.Option("--once", help="Do one round and exit.")] = False,
) -> None:
    """Poll EDGAR for the watchlist's new filings, and enqueue missing work."""
    with opened("error" if once else "info") as (settings, db):
        if once:
            print(f"New filings: {process.run_once(settings, db)}.")
            return
        stopping = Pulse(_LONGEST_ROUND)
        on_stop_signal(stopping.set)
        with probed(settings, db, stopping.is_beating):
            process.run(settings, db, stopping)
