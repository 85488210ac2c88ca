"""`tieout signin`."""

import typer

from tieout.cli.serve import HostOption, PortOption
from tieout.runtime.processes import site
from tieout.runtime.settings.general import Settings, read

app = typer.Typer()


@app.command(epilog="Example: tieout signin --port 8080")
def signin(port: PortOption = 8000, host: HostOption = "127.0.0.1") -> None:
    """Print a link that signs you in to the site at that address. It works for 24 hours."""
    print(site.sign_in_link(read(Settings), (host, port), "/"))
