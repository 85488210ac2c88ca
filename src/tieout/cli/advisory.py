"""`tieout note` and `tieout orchestrator`."""

import sys
from typing import Annotated

import typer

from tieout.advisory import service, shapes
from tieout.advisory.models import WriteNote
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.errors import TieoutError
from tieout.runtime.processes.probes import Pulse, probed
from tieout.runtime.processes.signals import on_stop_signal
from tieout.runtime.settings.advisory import base_policy

app = typer.Typer()

_LONGEST_ROUND = 300


@app.command(epilog="Example: LLM_ENABLED=true LLM_WORKER_ENABLED=true tieout note AAPL")
def note(
    symbol: Annotated[
        str,
        typer.Argument(metavar="SYMBOL", help="A ticker, a name, or any symbol of your feed."),
    ],
    remove: Annotated[
        bool, typer.Option("--remove", help="Delete the symbol and its advisory notes.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a short advisory note from the symbol's latest signal and its company's filings."""
    from tieout.cli.waiting import waits_told
    from tieout.runtime.processes.foreground_note import wait_for_note

    with opened() as (settings, db):
        if remove:
            if not db.run(service.remove, symbol):
                raise TieoutError(f"{symbol} has no advisory note, signal or request to remove.")
            print(f"Removed {symbol} and its advisory notes.", file=sys.stderr)
            return
        job = db.run(service.request_now, base_policy(), symbol)
        with (
            console(stderr=True).status(f"Writing an advisory note on {symbol}"),
            waits_told(db, [WriteNote.type]),
        ):
            written = wait_for_note(settings, db, job.id)
    if as_json:
        print_json(shapes.whole(written))
    else:
        screen = console()
        screen.print(written.content, soft_wrap=not screen.is_terminal)
        console(stderr=True).print(written.byline, style="dim")


@app.command(epilog="Example: TIEOUT_KAFKA_BROKERS=localhost:9092 tieout orchestrator")
def orchestrator() -> None:
    """Run the advisory service's triggers, its staleness scan and its Kafka bridge."""
    from tieout.runtime.processes import orchestrator as process

    with opened("info") as (settings, db):
        stopping = Pulse(_LONGEST_ROUND)
        on_stop_signal(stopping.set)
        with probed(settings, db, stopping.is_beating):
            process.run(settings, db, stopping)
