import importlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine

import tieout as package
from tieout.db import migrate
from tieout.db.schema import metadata
from tieout.errors import ConfigError


def test_migrations_and_models_agree(store_url):
    for file in Path(package.__file__).parent.glob("*/tables.py"):
        importlib.import_module(f"tieout.{file.parent.name}.tables")
    engine = create_engine(
        "postgresql+psycopg://", creator=lambda: psycopg.connect(store_url), poolclass=NullPool
    )
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_schemas": True})
        assert compare_metadata(context, metadata) == []


def test_processes_that_start_together_migrate_once(new_store, tieout):
    url = new_store(template="template0")
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: tieout("db", "upgrade", TIEOUT_DATABASE_URL=url), range(3)))

    assert [run.returncode for run in runs] == [0, 0, 0]
    with psycopg.connect(url) as conn:
        assert migrate.stored_revision(conn) == migrate.known_revisions()[-1]


def test_a_newer_store_is_refused_untouched(db, conn):
    conn.execute("UPDATE alembic_version SET version_num = '9999'")

    with pytest.raises(ConfigError, match="newer than this Tieout"):
        migrate.upgrade(db)
    assert migrate.stored_revision(conn) == "9999"
