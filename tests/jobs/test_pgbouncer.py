"""The whole queue through a real pgbouncer in transaction mode, where one is installed."""

import os
import shutil
import socket
import subprocess
from contextlib import closing

import psycopg
import pytest

from tests.support.ledger import (
    Post,
    assert_each_committed_once,
    eventually,
    has_unfinished,
    reaches,
)
from tieout.db import Database, migrate
from tieout.jobs import queue

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")]


@pytest.fixture
def pooled_url(server_url, home):
    """Makes the URL of a store into one that goes through pgbouncer."""
    server = psycopg.conninfo.conninfo_to_dict(server_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = home / "pgbouncer.ini"
    config.write_text(
        f"[databases]\n* = host={server['host']} user={server['user']}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
    )
    as_owner = ["--user", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([PGBOUNCER, "--quiet", *as_owner, config]) as process:
        yield lambda url: psycopg.conninfo.make_conninfo(url, host="127.0.0.1", port=port)
        process.kill()


def test_migrations(pooled_url, new_store):
    with closing(Database(pooled_url(new_store(template="template0")))) as db:
        assert migrate.upgrade(db)
        assert db.run(migrate.stored_revision) == migrate.known_revisions()[-1]


def test_workers_share_three_server_connections(pooled_url, store_url, conn, start_worker):
    url = pooled_url(store_url)
    doomed = start_worker(through=url, lease=3)
    reaches(conn, queue.enqueue(conn, Post(0, "hang once")).id, "in_progress")
    doomed.kill()
    for _ in range(2):
        start_worker(through=url, slots=4, lease=3)
    with closing(Database(url)) as db:
        for number in range(1, 200):
            db.run(queue.enqueue, Post(number))
    eventually(lambda: not has_unfinished(conn))

    assert_each_committed_once(conn, range(200))
    assert conn.execute("SELECT max(retry_count) FROM jobs").fetchone() == (0,)
