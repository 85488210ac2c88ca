"""`tieout serve`."""

from typing import Annotated

import typer

from tieout.cli.store import opened
from tieout.runtime.processes import site

app = typer.Typer()

PortOption = Annotated[int, typer.Option(min=1, max=65535, help="The site's port.")]
HostOption = Annotated[
    str, typer.Option(help="The address to listen on. Beyond loopback, set TIEOUT_ALLOWED_HOSTS.")
]


@app.command(epilog="Example: tieout serve --port 8080")
def serve(port: PortOption = 8000, host: HostOption = "127.0.0.1") -> None:
    """Serve the site, the JSON API and the admin routes."""
    with site.listen(host, port) as listener, opened("info") as (settings, db):
        site.serve(settings, db, listener)
