"""`tieout db`: the database itself."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, BinaryIO, cast

import typer
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tieout.cli.store import opened
from tieout.db import migrate
from tieout.errors import TieoutError
from tieout.runtime import backup as backups
from tieout.runtime.embedded import postgres
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.store import database_url

app = typer.Typer()
db = typer.Typer(no_args_is_help=True, help="Manage the database.")
app.add_typer(db, name="db", epilog="Example: tieout db psql")


@db.command(epilog="Example: tieout db upgrade")
def upgrade() -> None:
    """Bring the schema up to date. Other commands also do this when they open the store."""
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
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="ARGUMENTS", help="Passed on to psql.")
    ] = None,
) -> None:
    """Open psql on the store."""
    with opened() as (settings, store):
        program = postgres.cluster_of(settings).programs / "psql"
        # Every user of the machine can read a command line, so the password goes apart.
        address = conninfo_to_dict(store.url)
        password = address.pop("password", None)
        variables = os.environ | ({"PGPASSWORD": str(password)} if password else {})
        command = [str(program), "--dbname", make_conninfo("", **address), *(arguments or ())]
        raise typer.Exit(subprocess.call(command, env=variables))


@db.command(epilog="Example: tieout db backup monday.backup")
def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A new file, or - for standard output.")
    ],
) -> None:
    """Write the whole store to one file. It may be in use meanwhile."""
    if str(file) == "-" and sys.stdout.isatty():
        raise TieoutError(
            "A backup is binary, and a terminal would spoil it. Redirect it to a file, "
            "and give `docker compose exec` the flag -T."
        )
    with (
        nullcontext(sys.stdout.buffer) if str(file) == "-" else _new_file(file) as target,
        database_url(read(Settings)) as location,
    ):
        manifest = backups.write(location, target)
    print(f"Backed up {_contents(manifest)}.", file=sys.stderr)


@db.command(epilog="Example: tieout db restore monday.backup")
def restore(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup, or - for standard input.")
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete all that the store holds now.")
    ] = False,
) -> None:
    """Fill an empty store from a backup. If anything fails, nothing changes."""
    with (
        nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as source,
        database_url(read(Settings)) as location,
    ):
        manifest = backups.restore(location, source, replace=replace)
    print(f"Restored {_contents(manifest)}.", file=sys.stderr)


@db.command(epilog="Example: tieout db stop")
def stop() -> None:
    """Stop the embedded server."""
    settings = read(Settings)
    if not (settings.home / "postgres").exists() or postgres.stop(postgres.cluster_of(settings)):
        print("The embedded PostgreSQL is stopped.")
    else:
        print("Other commands are using the embedded PostgreSQL. It stops when they end.")


@contextmanager
def _new_file(file: Path) -> Iterator[BinaryIO]:
    """It is private, and has its name only once it is whole."""
    if file.exists():
        raise TieoutError(f"{file} exists already. Name a new file.")
    if not file.parent.is_dir():
        raise TieoutError(f"There is no folder {file.parent}. Make it, or name another file.")
    with tempfile.NamedTemporaryFile(dir=file.parent, suffix=".part", delete=False) as part:
        try:
            yield cast(BinaryIO, part)
            part.flush()
            os.fsync(part)
            Path(part.name).rename(file)
        finally:
            Path(part.name).unlink(missing_ok=True)


def _contents(manifest: backups.Manifest) -> str:
    return (
        f"the store as of {manifest.taken_at:%Y-%m-%d %H:%M %Z} (companies: "
        f"{manifest.rows_of('companies'):,}, filings: {manifest.rows_of('filings'):,}, "
        f"schema: {manifest.revision})"
    )
