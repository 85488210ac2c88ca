"""`tieout worker`."""

from typing import Annotated

import typer

from tieout.cli import job_types
from tieout.cli.store import opened
from tieout.runtime.processes.probes import probed
from tieout.runtime.processes.signals import on_stop_signal
from tieout.runtime.processes.workers import worker_of

app = typer.Typer()


@app.command(epilog="Example: tieout worker --type content_generation,diff_summary --slots 2")
def worker(
    until_idle: Annotated[
        bool, typer.Option("--until-idle", help="Exit when no job is due or running.")
    ] = False,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", help="Serve only these types of job. Repeat it, or use commas."),
    ] = None,
    except_types: Annotated[
        list[str] | None, typer.Option("--except-type", help="Serve every type but these.")
    ] = None,
    slots: Annotated[
        int | None,
        typer.Option(min=1, max=64, help="Jobs at once. By default TIEOUT_WORKER_SLOTS."),
    ] = None,
) -> None:
    """Take jobs and run them."""
    served = set(job_types.named(types) or job_types.known()) - set(job_types.named(except_types))
    if not served:
        raise typer.BadParameter("that leaves no type of job to serve.")
    with opened("info") as (settings, db):
        sized = settings.model_copy(update={"worker_slots": slots or settings.worker_slots})
        with worker_of(sized, db, served) as process, probed(settings, db, process.is_turning):
            on_stop_signal(process.stop)
            process.run(until_idle)
