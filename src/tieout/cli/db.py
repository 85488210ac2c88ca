"""`tieout db`: the database itself."""

import subprocess
from typing import Annotated

import typer

from tieout.cli.store import opened
from tieout.db import migrate
from tieout.runtime import postgres
from tieout.runtime.settings import Settings, read

app = typer.Typer()
db = typer.Typer(no_args_is_help=True, help="Manage the database.")
app.add_typer(db, name="db", epilog="Example: tieout db psql")


@db.command(epilog="Example: tieout db upgrade")
def upgrade() -> None:
    """Bring the schema up to date. Every command also does this when it opens the store."""
    with opened() as (_, store):
        print(f"The store is at schema {store.run(migrate.stored_revision)}.")


@db.command(epilog='Example: pgcli "$(tieout db url)"')
def url() -> None:
    """Print the database's URL. An embedded server keeps running until `tieout db stop`."""
    with opened() as (settings, store):
        if settings.database_url is None:
            postgres.cluster_of(settings).pin.touch()
        print(store.url)


@db.command(
    context_settings={"ignore_unknown_options": True},
    epilog="Example: tieout db psql -c 'SELECT count(*) FROM filings'",
)
def psql(
    arguments: Annotated[list[str] | None, typer.Argument(help="Passed on to psql.")] = None,
) -> None:
    """Open psql on the store."""
    with opened() as (settings, store):
        program = postgres.cluster_of(settings).programs / "psql"
        raise typer.Exit(subprocess.call([program, "--dbname", store.url, *(arguments or ())]))


@db.command(epilog="Example: tieout db stop")
def stop() -> None:
    """Stop the embedded server."""
    settings = read(Settings)
    if not (settings.home / "postgres").exists() or postgres.stop(postgres.cluster_of(settings)):
        print("The embedded PostgreSQL is stopped.")
    else:
        print("Other commands are using the embedded PostgreSQL. It stops when they end.")
