"""`tieout up`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from tieout.cli import waiting
from tieout.cli.store import opened
from tieout.db import StoreUnavailableError
from tieout.jobs import fleet
from tieout.runtime.signals import on_stop_signal
from tieout.runtime.supervisor import Supervisor

app = typer.Typer()

# Each process, and the arguments of the `tieout` command that runs it.
_PROCESSES = {
    "scheduler": "scheduler",
    "worker": "worker",
}


@app.command(epilog="Example: tieout up --port 8080")
def up(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The site's port.")] = 8000,
) -> None:
    """Run everything on this machine, and restart any process that dies. Ctrl-C stops it all."""
    commands = {
        name: [sys.executable, "-m", "tieout", *arguments.format(port=port).split()]
        for name, arguments in _PROCESSES.items()
    }
    with opened("info") as (settings, db):
        waiting.ask_identity_once(settings)

        def take_jobs_back(pid: int, cause: str) -> None:
            # Without the database, the leases lapse and a worker does the same.
            with suppress(StoreUnavailableError):
                db.run(fleet.bury, pid, cause)

        supervisor = Supervisor(commands, on_death=take_jobs_back)
        on_stop_signal(supervisor.stop)
        supervisor.run()
