import gzip
import io
import os
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from tests.support.pipeline import work
from tests.support.stores import contents, owned_store
from tieout.db import Database, migrate
from tieout.errors import TieoutError
from tieout.jobs import fleet, outbox
from tieout.pipeline.company import IngestCompany
from tieout.runtime import backup

AWKWARD = "\\.\nZürich\t“1”\r\n\\N"


@pytest.fixture
def filled_url(db, conn, edgar):
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file_annual(1234, 2023)
    edgar.file_annual(1234, 2024, "Tariffs on steel may raise our costs.")
    work(db, edgar, IngestCompany(1234, 2))
    return db.url


@pytest.fixture
def pauses_url(conn, store_url):
    """A store with little in it, which is quick to make."""
    conn.execute(
        "INSERT INTO job_pauses VALUES ('backfill', '2030-02-01 03:04:05.6Z', %s)", [AWKWARD]
    )
    return store_url


def backed_up(url):
    target = io.BytesIO()
    backup.write(url, target)
    return target.getvalue()


def restore(url, content, **options):
    return backup.restore(url, io.BytesIO(content), **options)


def edited(content, old, new):
    plain = gzip.decompress(content)
    assert old in plain
    return gzip.compress(plain.replace(old, new, 1))


def test_a_researched_store_comes_back_whole_for_a_user_who_is_no_superuser(filled_url, new_store):
    source, target = contents(filled_url), owned_store(new_store)

    restore(target, backed_up(filled_url))

    assert all(source[name] for name in ("public.documents", "public.passages", "public.pages"))
    assert contents(target) == source


def test_values_survive_servers_that_write_them_differently(pauses_url, new_store):
    target = new_store()
    european = psycopg.conninfo.make_conninfo(
        pauses_url, options="-c datestyle=SQL,DMY -c timezone=Asia/Tokyo", client_encoding="LATIN1"
    )

    restore(target, backed_up(european))

    assert contents(target) == contents(pauses_url)


def test_ids_carry_on_past_rows_that_were_pruned(conn, store_url, new_store):
    for _ in range(3):
        outbox.publish(conn, "tick", {})
    conn.execute("DELETE FROM events")
    target = new_store()

    restore(target, backed_up(store_url))

    with psycopg.connect(target) as restored:
        outbox.publish(restored, "tick", {})
        assert restored.execute("SELECT id FROM events").fetchall() == [(4,)]


def test_a_backup_holds_one_moment_of_a_store_in_use(pauses_url, conn, new_store):
    before, target = contents(pauses_url), new_store()

    class Meddling(io.BytesIO):
        def write(self, data):
            conn.execute("UPDATE job_pauses SET reason = 'changed meanwhile'")
            return super().write(data)

    written = Meddling()
    backup.write(pauses_url, written)
    restore(target, written.getvalue())

    assert contents(target) == before != contents(pauses_url)


def test_a_backup_that_loses_its_connection_says_so(store_url, conn):
    class Cutting(io.BytesIO):
        def write(self, data):
            conn.execute("""
                SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity
                WHERE datname = current_database() AND application_name = 'tieout'
            """)
            return super().write(data)

    with pytest.raises(TieoutError, match=r"The backup failed: .*connection"):
        backup.write(store_url, Cutting())


@pytest.mark.parametrize(
    ("statement", "table"),
    [
        ("INSERT INTO event_cursors VALUES ('kafka', 7)", "event_cursors"),
        ("UPDATE llm_advisory.runtime_config SET enabled = false", "llm_advisory.runtime_config"),
    ],
)
def test_data_is_replaced_only_when_asked(pauses_url, new_store, statement, table):
    target, content = new_store(), backed_up(pauses_url)
    with psycopg.connect(target) as conn:
        conn.execute(statement)
    before = contents(target)

    with pytest.raises(TieoutError, match=f"already has data, in {table}\\. .* --replace"):
        restore(target, content)
    assert contents(target) == before

    restore(target, content, replace=True)
    assert contents(target) == contents(pauses_url)


def test_the_users_own_tables_and_views_are_never_dropped(pauses_url, conn):
    conn.execute("CREATE TABLE positions AS SELECT 100 AS shares")
    content = backed_up(pauses_url)
    restore(pauses_url, content, replace=True)
    assert conn.execute("SELECT * FROM positions").fetchall() == [(100,)]

    conn.execute("CREATE VIEW my_pauses AS SELECT * FROM job_pauses")
    with pytest.raises(TieoutError, match=r"Nothing was changed.* view my_pauses"):
        restore(pauses_url, content, replace=True)
    assert conn.execute("SELECT reason FROM my_pauses").fetchall() == [(AWKWARD,)]


def test_a_store_is_not_restored_under_its_workers_but_their_backup_is(store_url, conn, new_store):
    fleet.check_in(conn, "worker-1", ["backfill"], slots=1, lease=600)
    content, target = backed_up(store_url), new_store()

    with pytest.raises(TieoutError, match="Workers are using this store"):
        restore(store_url, content, replace=True)

    restore(target, content)
    with psycopg.connect(target) as restored:
        assert fleet.live_workers(restored) == []


def test_a_spoilt_backup_changes_nothing(pauses_url):
    content, before = backed_up(pauses_url), contents(pauses_url)
    newest = migrate.known_revisions()[-1].encode()
    plain = gzip.decompress(content)
    spoilt = [
        (b"", "not a backup"),
        (b"PGDMP\x01\x0f", "not a backup"),
        (plain, "unpacking it"),
        (gzip.compress(b'{"format": "another"}\n'), "not a backup"),
        (content[:-12], "damaged or cut short"),
        (content[:-8] + bytes(4) + content[-4:], "CRC check failed"),
        (gzip.compress(plain[:-3]), "it ends within"),
        (content * 2, "goes on after its last table"),
        (edited(content, b"2030-02-01", b"2030-22-01"), "out of range"),
        (edited(content, b'"job_pauses"', b'"positions"'), "in job_pauses, positions"),
        (edited(content, b'"reason"', b'"reason\\") --"'), "does not exist"),
        (edited(content, b'"%s"' % newest, b'"9999"'), "This backup has schema 9999.* newer"),
    ]

    for bad, message in spoilt:
        with pytest.raises(TieoutError, match=message):
            restore(pauses_url, bad, replace=True)
    assert contents(pauses_url) == before


def test_a_newer_store_is_neither_backed_up_nor_replaced(pauses_url, conn):
    content = backed_up(pauses_url)
    conn.execute("UPDATE alembic_version SET version_num = '9999'")
    before = contents(pauses_url)

    with pytest.raises(TieoutError, match="This store has schema 9999"):
        backed_up(pauses_url)
    with pytest.raises(TieoutError, match="This store has schema 9999"):
        restore(pauses_url, content, replace=True)
    assert contents(pauses_url) == before


def test_an_older_store_is_backed_up_as_it_is_and_upgraded_as_it_is_restored(new_store):
    old, target = new_store(template="template0"), new_store()
    with migrate.migrating(old) as migration:
        migration.upgrade_to("0001")
        migration.conn.execute("INSERT INTO event_cursors VALUES ('kafka', 7)")

    restore(target, backed_up(old))

    assert contents(old)["public.alembic_version"] == [{"version_num": "0001"}]
    assert contents(target)["public.event_cursors"] == [{"reader": "kafka", "position": 7}]
    with closing(Database(target)) as db:
        assert not migrate.upgrade(db)


def test_the_command_leaves_no_file_when_it_fails_and_overwrites_none(tieout, new_store, tmp_path):
    file, empty = tmp_path / "monday.backup", new_store(template="template0")

    failed = tieout("db", "backup", file, TIEOUT_DATABASE_URL=empty)
    assert (failed.returncode, list(tmp_path.iterdir())) == (1, [])
    assert failed.stderr.startswith("There is no store to back up.")

    file.write_text("last week's")
    assert "exists already" in tieout("db", "backup", file, TIEOUT_DATABASE_URL=empty).stderr
    assert file.read_text() == "last week's"


@pytest.mark.slow
def test_a_store_moves_to_the_embedded_server_by_file_and_back_by_pipe(
    tieout, filled_url, new_store, home, tmp_path
):
    file, target = tmp_path / "monday.backup", owned_store(new_store)

    written = tieout("db", "backup", file, TIEOUT_DATABASE_URL=filled_url)
    assert "companies: 1, filings: 2" in written.stderr
    assert file.stat().st_mode & 0o777 == 0o600
    assert tieout("db", "restore", file, TIEOUT_HOME=home).returncode == 0

    command = [sys.executable, "-m", "tieout", "db"]
    embedded = os.environ | {"TIEOUT_HOME": str(home)}
    piped = subprocess.check_output([*command, "backup", "-"], env=embedded)
    outside = embedded | {"TIEOUT_DATABASE_URL": target}
    subprocess.run([*command, "restore", "-"], input=piped, env=outside, check=True)

    assert contents(target) == contents(filled_url)
