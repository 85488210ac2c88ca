import threading
from contextlib import closing

import psycopg
import pytest
from structlog.testing import capture_logs

from tests.support.lossy_proxy import lossy_proxy
from tieout import logs
from tieout.db import Database, StoreUnavailableError, fetch_value, retry


@pytest.fixture
def waits(monkeypatch):
    logs.configure("warning")
    slept = []
    monkeypatch.setattr(retry, "sleep", slept.append)
    return slept


def hang_up(conn):
    conn.execute("SELECT pg_terminate_backend(pg_backend_pid())")


def hang_up_on_the_others(conn):
    conn.execute("""
        SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()
    """)


def test_a_broken_connection_repeats_the_whole_transaction(db, conn, waits):
    conn.execute("CREATE TABLE tries (number integer)")
    numbers = iter([1, 2, 3])

    def record_try(conn):
        number = next(numbers)
        conn.execute("INSERT INTO tries VALUES (%s)", [number])
        if number < 3:
            hang_up(conn)

    with capture_logs() as lines:
        db.run(record_try)

    assert conn.execute("SELECT number FROM tries").fetchall() == [(3,)]
    assert [line["event"] for line in lines] == [
        "[pg-retry] record_try attempt 1/3",
        "[pg-retry] record_try attempt 2/3",
    ]


def test_three_retries_then_an_error_that_names_the_cause(db, waits):
    with pytest.raises(StoreUnavailableError, match="Cannot reach the database: terminating"):
        db.run(hang_up)
    assert waits == [0.25, 0.5, 1.0]


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("SELEC 1", psycopg.errors.SyntaxError),
        ("INSERT INTO job_pauses VALUES ('a', NULL, NULL)", psycopg.errors.NotNullViolation),
        ("SELECT 'connection refused'::integer", psycopg.errors.InvalidTextRepresentation),
        ("SET LOCAL statement_timeout = 1; SELECT pg_sleep(5)", psycopg.errors.QueryCanceled),
    ],
)
def test_a_faulty_statement_raises_at_once(db, waits, statement, error):
    with pytest.raises(error):
        db.run(lambda conn: conn.execute(statement))
    assert waits == []


def test_a_pool_full_of_dead_connections_costs_one_retry(db, conn, waits):
    def hold(conn, more):
        return more and db.run(hold, more - 1)

    db.run(hold, 8)
    hang_up_on_the_others(conn)

    assert db.run(fetch_value, "SELECT 1") == 1
    assert waits == [0.25]


def test_a_listener_comes_back_after_its_connection_breaks(db, conn):
    wakes = threading.Semaphore(0)
    with db.listening("news", wakes.release):
        assert wakes.acquire(timeout=30)
        hang_up_on_the_others(conn)
        assert wakes.acquire(timeout=30)
        assert not wakes.acquire(timeout=0.1)
        conn.execute("NOTIFY news")
        assert wakes.acquire(timeout=30)


def test_a_plain_proxy_is_not_taken_for_a_pooler(store_url):
    with lossy_proxy(store_url) as proxy, closing(Database(proxy.url)) as db:
        assert db.run(lambda conn: conn.prepare_threshold) is not None
