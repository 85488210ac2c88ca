import os
import socket
import subprocess
import sys
from contextlib import closing, suppress

import httpx2
import pytest

from tests.support.ledger import eventually
from tests.support.lossy_proxy import lossy_proxy
from tieout.db import Database
from tieout.errors import ConfigError
from tieout.jobs import fleet
from tieout.runtime.processes.probes import Pulse, probed
from tieout.runtime.settings.general import Settings


@pytest.fixture
def address():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"127.0.0.1:{free.getsockname()[1]}"


def status(address, path):
    with suppress(httpx2.ConnectError):
        return httpx2.get(f"http://{address}{path}", timeout=30).status_code


def test_without_its_database_a_process_is_alive_but_not_ready(store_url, address):
    with (
        lossy_proxy(store_url) as proxy,
        closing(Database(proxy.url)) as db,
        probed(Settings(probe_address=address), db, lambda: True),
    ):
        assert (status(address, "/health"), status(address, "/health/live")) == (200, 200)
        proxy.is_down = True
        assert (status(address, "/health"), status(address, "/health/live")) == (503, 200)


def test_a_store_of_another_schema_is_not_ready(db, conn, address):
    conn.execute("UPDATE alembic_version SET version_num = '9999'")
    with probed(Settings(probe_address=address), db, lambda: True):
        assert "schema 9999" in httpx2.get(f"http://{address}/health").json()["cause"]


def test_a_loop_that_no_longer_comes_round_is_not_alive(db, address):
    pulse = Pulse(longest_turn=0)
    with probed(Settings(probe_address=address), db, pulse.is_beating):
        assert status(address, "/health/live") == 503
        pulse.set()
        pulse.wait(3600)
        assert status(address, "/health/live") == 200


def test_a_port_in_use_is_named(db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(probe_address=f"127.0.0.1:{taken.getsockname()[1]}")
        with pytest.raises(ConfigError, match="PROBE_ADDRESS"), probed(settings, db, lambda: True):
            pass


def test_a_worker_process_answers_and_leaves_out_the_types_it_is_told_to(
    store_url, conn, home, address
):
    variables = {
        "TIEOUT_HOME": str(home),
        "TIEOUT_DATABASE_URL": store_url,
        "TIEOUT_PROBE_ADDRESS": address,
    }
    command = [sys.executable, "-m", "tieout", "worker", "--except-type", "content_generation"]
    with subprocess.Popen(command, env=os.environ | variables) as worker:
        try:
            [live] = eventually(lambda: fleet.live_workers(conn))
            answers = [status(address, path) for path in ("/health", "/health/live", "/other")]
            own_metrics = httpx2.get(f"http://{address}/metrics").text
        finally:
            worker.terminate()

    assert (answers, worker.returncode) == ([200, 200, 404], 0)
    assert "python_info" in own_metrics
    assert "filing_diff" in live.types
    assert "content_generation" not in live.types


def test_a_monitor_may_ask_with_head(db, address):
    with probed(Settings(probe_address=address), db, lambda: False):
        replies = [httpx2.head(f"http://{address}{path}") for path in ("/health", "/health/live")]
    assert [reply.status_code for reply in replies] == [200, 503]
