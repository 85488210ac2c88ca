from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from tests.support.stores import contents, owned_store
from tieout.db import Database, migrate
from tieout.errors import BusyError, ConfigError


def test_processes_that_start_together_migrate_once(new_store, tieout):
    url = owned_store(new_store)
    with psycopg.connect(url) as conn:
        strictest = "default_transaction_isolation = serializable"
        conn.execute(f"ALTER DATABASE {conn.info.dbname} SET {strictest}")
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


def test_every_table_is_known_to_be_tieouts(conn, store_url):
    """Or a backup would leave it out. A migration has to say `CREATE TABLE name`."""
    query = "SELECT relid::regclass::text FROM pg_stat_user_tables"
    tables = {name for (name,) in conn.execute(query)}

    assert {*migrate.stored_tables(conn), "alembic_version"} == tables


@pytest.mark.parametrize(
    ("setup", "advice"),
    [
        ([], "have a superuser run: CREATE EXTENSION vector"),
        (
            ["CREATE SCHEMA extensions", "CREATE EXTENSION vector SCHEMA extensions"],
            "outside the user's search_path",
        ),
        (
            ["CREATE EXTENSION vector", "REVOKE CREATE ON SCHEMA public FROM pg_database_owner"],
            "Connect as the user who owns the database",
        ),
        (
            [
                "CREATE EXTENSION vector",
                "CREATE TABLE companies ()",
                "GRANT ALL ON companies TO public",
            ],
            '"companies" already exists.* a database of its own',
        ),
    ],
)
def test_an_unfit_database_is_left_as_it_was_with_advice(new_store, setup, advice):
    with closing(Database(owned_store(new_store, setup))) as db:
        before = contents(db.url)
        with pytest.raises(ConfigError, match=advice):
            migrate.upgrade(db)
        assert contents(db.url) == before


def test_a_migration_gives_way_to_a_long_transaction(store_url, conn, monkeypatch):
    monkeypatch.setattr(migrate, "_LOCK_TIMEOUT", "50ms")
    with conn.transaction():
        conn.execute("SELECT FROM jobs")
        with pytest.raises(BusyError, match="A long"), migrate.migrating(store_url) as migration:
            migration.conn.execute("ALTER TABLE jobs ADD note text")
