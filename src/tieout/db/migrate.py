"""Bring a store's schema up to this program's, and refuse a store that is newer."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, cast

import psycopg

from tieout.db import connections
from tieout.db.database import Connection, Database, fetch_value
from tieout.errors import BusyError, ConfigError

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x7469_656F_7574
# A migration that waits behind a long query would make every other query wait behind it.
_LOCK_TIMEOUT = "30s"


@dataclass(frozen=True)
class Migration:
    """One transaction, during which no other process changes the schema."""

    conn: Connection
    upgrade_to: Callable[[str], None]


def known_revisions() -> list[str]:
    """Oldest first. Read from file names, since importing Alembic would slow every command."""
    return [script.name[:4] for script in _scripts()]


def stored_revision(conn: Connection) -> str | None:
    if not fetch_value(conn, "SELECT to_regclass('alembic_version')"):
        return None
    revision: str | None = fetch_value(conn, "SELECT version_num FROM alembic_version")
    return revision


def stored_tables(conn: Connection) -> list[str]:
    """Tieout's tables, whatever the store's revision, and none of anyone else's."""
    query = "SELECT to_regclass(%s)"
    return [table for table in _created("TABLE") if fetch_value(conn, query, [table])]


def drop_store(conn: Connection) -> None:
    """Drop what the migrations made. Never with CASCADE, which would take what the user made."""
    for kind in ("VIEW", "TABLE", "SCHEMA"):
        conn.execute(f"DROP {kind} IF EXISTS {', '.join(_created(kind))}")
    conn.execute("DROP TABLE alembic_version")


def refuse_newer(revision: str | None, holder: str = "This store") -> None:
    known = known_revisions()
    if revision is not None and revision not in known:
        raise ConfigError(
            f"{holder} has schema {revision}, which is newer than this Tieout knows "
            f"({known[-1]}). Nothing was changed. Upgrade Tieout to open it."
        )


def upgrade(db: Database) -> bool:
    """Apply the missing migrations, if any. Processes that start together take turns."""
    revision = db.run(stored_revision)
    refuse_newer(revision)
    if revision == known_revisions()[-1]:
        return False
    with migrating(db.url) as migration:
        migration.upgrade_to("head")
    return True


@contextmanager
def migrating(url: str) -> Iterator[Migration]:
    """Commits at the end of the block. After an error the store is as it was."""
    from alembic import command, config
    from sqlalchemy import NullPool, create_engine, exc

    def connect() -> Connection:
        options: dict[str, Any] = connections.options(url) | {"autocommit": False}
        return psycopg.connect(**options, prepare_threshold=None)

    # Whoever waited for the lock must see what its holder committed, whatever the server's default.
    engine = create_engine(
        "postgresql+psycopg://",
        creator=connect,
        poolclass=NullPool,
        isolation_level="READ COMMITTED",
    )
    settings = config.Config()
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with engine.begin() as connection:
            conn = cast(Connection, connection.connection.driver_connection)
            _prepare(conn)
            settings.attributes["connection"] = connection
            yield Migration(conn, partial(command.upgrade, settings))
    except exc.DBAPIError as error:
        raise _explained(cast(psycopg.Error, error.orig)) from error
    except psycopg.Error as error:
        raise _explained(error) from error


def _scripts() -> list[Path]:
    return sorted((MIGRATIONS / "versions").glob("[0-9]*.py"))


def _created(kind: str) -> list[str]:
    scripts = "".join(script.read_text(encoding="utf-8") for script in _scripts())
    return sorted(set(re.findall(rf"CREATE {kind} ([\w.]+)", scripts)))


def _prepare(conn: Connection) -> None:
    conn.execute("SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0")
    conn.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
    refuse_newer(stored_revision(conn))
    conn.execute("SELECT set_config('lock_timeout', %s, true)", [_LOCK_TIMEOUT])
    try:
        conn.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except (psycopg.errors.InsufficientPrivilege, psycopg.errors.FeatureNotSupported) as error:
        raise ConfigError(
            f"The database has no pgvector extension ({error.diag.message_primary}). Install "
            "pgvector on the server and have a superuser run: CREATE EXTENSION vector;"
        ) from error
    if not fetch_value(conn, "SELECT to_regtype('halfvec')"):
        raise ConfigError(
            "The database's pgvector is older than 0.7, or outside the user's search_path. "
            "Install a newer one and have a superuser run: ALTER EXTENSION vector UPDATE;"
        )


def _explained(error: psycopg.Error) -> Exception:
    cause = error.diag.message_primary or str(error).partition("\n")[0]
    match error:
        case psycopg.errors.LockNotAvailable():
            return BusyError(
                f"A long transaction, such as a backup, held a table for {_LOCK_TIMEOUT}. "
                "Nothing was changed. Try again when it has ended."
            )
        case psycopg.errors.InsufficientPrivilege():
            advice = "Connect as the user who owns the database."
        case psycopg.errors.DuplicateTable():
            advice = "Give Tieout a database of its own."
        case psycopg.errors.DependentObjectsStillExist():
            advice = f"Drop what depends on it: {error.diag.message_detail}."
        case _:
            advice = "See the database's log."
    return ConfigError(f"Cannot change the schema: {cause}. Nothing was changed. {advice}")
