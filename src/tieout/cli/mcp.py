"""`tieout mcp`: the store as tools for an assistant."""

from importlib.util import find_spec

import typer

from tieout.cli.store import opened
from tieout.errors import ConfigError
from tieout.runtime.client import client_of

app = typer.Typer()


@app.command(epilog="Example: tieout mcp, named as the command of a server in an MCP client")
def mcp() -> None:
    """Serve the Model Context Protocol on standard input and output."""
    if find_spec("mcp") is None:
        raise ConfigError(
            "The MCP server needs the optional extra `mcp`. In the checkout, run "
            "`uv sync --extra mcp` or `pip install '.[mcp]'`."
        )
    from tieout.mcp import server

    with opened() as (settings, db), client_of(settings, db) as store:
        server(store).run()
