"""`tieout up`."""

import shlex
import socket
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import typer

from tieout.cli import waiting
from tieout.cli.serve import HostOption, PortOption
from tieout.cli.store import opened
from tieout.db import Database, StoreUnavailableError
from tieout.jobs import fleet
from tieout.runtime.processes import site
from tieout.runtime.processes.signals import on_stop_signal
from tieout.runtime.processes.supervisor import Supervisor
from tieout.runtime.settings.general import Settings

app = typer.Typer()

_LOOK_EVERY = 0.1


@app.command(epilog="Example: tieout up --port 8080")
def up(port: PortOption = 8000, host: HostOption = "127.0.0.1") -> None:
    """Run everything on this machine, and restart what dies or freezes. Ctrl-C stops it all."""
    address = site.free_address(host, port)
    with opened("info") as (settings, db):
        waiting.ask_identity_once(settings)
        on_ready = partial(announce, settings, address, site.sign_in_link(settings, address, "/"))
        supervise(db, ("scheduler", "worker", "orchestrator"), address, on_ready, {})


def supervise(
    db: Database,
    processes: Sequence[str],
    address: site.Address,
    on_ready: Callable[[], None],
    variables: Mapping[str, str],
) -> None:
    """Run the site and these commands until stopped, with these variables set for them."""
    tieout = ["env", *(f"{name}={value}" for name, value in variables.items())]
    tieout += [sys.executable, "-m", "tieout"]
    commands = {"site": [*tieout, "serve", "--host", address[0], "--port", str(address[1])]}
    commands |= {name: [*tieout, name] for name in processes}

    def take_jobs_back(pid: int, cause: str) -> None:
        # Without the database, the leases lapse and a worker does the same.
        with suppress(StoreUnavailableError):
            db.run(fleet.bury, pid, cause)

    supervisor = Supervisor(commands, on_death=take_jobs_back)
    on_stop_signal(supervisor.stop)
    threading.Thread(target=_when_listening, args=(address, on_ready), daemon=True).start()
    supervisor.run()


def announce(settings: Settings, address: site.Address, link: str) -> None:
    """A log is kept and read by others, so only a terminal is shown the link."""
    if sys.stderr.isatty():
        advice = f"This link signs you in, and Ctrl-C stops it all:\n\n  {link}"
    else:
        home, (host, port) = shlex.quote(str(settings.home)), address
        command = f"TIEOUT_HOME={home} tieout signin --host {host} --port {port}"
        advice = f"For a link that signs you in, run:\n\n  {command}"
    print(f"\nThe site is up at {site.url_of(address)}. {advice}\n", file=sys.stderr, flush=True)


def _when_listening(address: site.Address, then: Callable[[], None]) -> None:
    while True:
        try:
            socket.create_connection(address).close()
        except OSError:
            time.sleep(_LOOK_EVERY)
        else:
            return then()
