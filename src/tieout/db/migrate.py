"""Bring a store's schema up to this program's, and refuse a store that is newer."""

from pathlib import Path
from typing import cast

import psycopg

from tieout.db.database import Connection, Database, fetch_value
from tieout.errors import ConfigError

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x7469_656F_7574


def known_revisions() -> list[str]:
    """Oldest first. Read from file names, since importing Alembic would slow every command."""
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_revision(conn: Connection) -> str | None:
    if not fetch_value(conn, "SELECT to_regclass('alembic_version')"):
        return None
    revision: str | None = fetch_value(conn, "SELECT version_num FROM alembic_version")
    return revision


def refuse_newer(revision: str | None) -> None:
    known = known_revisions()
    if revision is not None and revision not in known:
        raise ConfigError(
            f"This store has schema {revision}, which is newer than this Tieout knows "
            f"({known[-1]}). Nothing was changed. Upgrade Tieout to open it."
        )


def upgrade(db: Database) -> bool:
    """Apply the missing migrations, if any. Processes that start together take turns."""
    revision = db.run(stored_revision)
    refuse_newer(revision)
    if revision == known_revisions()[-1]:
        return False
    _run_alembic(db.url)
    return True


def _run_alembic(url: str) -> None:
    from alembic import command, config
    from sqlalchemy import NullPool, create_engine

    def connect() -> Connection:
        return psycopg.connect(url, prepare_threshold=None)

    engine = create_engine("postgresql+psycopg://", creator=connect, poolclass=NullPool)
    settings = config.Config()
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        _prepare(cast(Connection, connection.connection.driver_connection))
        settings.attributes["connection"] = connection
        command.upgrade(settings, "head")


def _prepare(conn: Connection) -> None:
    conn.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
    # A migration that waits behind a long query would make every other query wait behind it.
    conn.execute("SET LOCAL lock_timeout = '30s'")
    try:
        conn.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except (psycopg.errors.InsufficientPrivilege, psycopg.errors.FeatureNotSupported) as error:
        raise ConfigError(
            f"The database has no pgvector extension ({error.diag.message_primary}). Install "
            "pgvector on the server and have a superuser run: CREATE EXTENSION vector;"
        ) from error
