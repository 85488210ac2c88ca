import os
import signal
import socket
import subprocess
import sys

import httpx2
import pytest

from tests.support.edgar import IDENTITY
from tests.support.ledger import eventually, reaches
from tests.support.site import free_port, running
from tieout.cli.up import announce
from tieout.jobs import fleet, queue, records
from tieout.pipeline.company import IngestCompany
from tieout.runtime.settings.general import Settings


@pytest.fixture
def silent_edgar():
    """Takes connections and never answers, so that a job stays in the middle of its work."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"


@pytest.mark.slow
def test_a_killed_workers_job_runs_again_without_waiting_for_its_lease(
    store_url, conn, home, silent_edgar
):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    variables = {
        "TIEOUT_HOME": str(home),
        "TIEOUT_DATABASE_URL": store_url,
        "TIEOUT_EDGAR_URL": silent_edgar,
        "TIEOUT_EDGAR_IDENTITY": "Tieout tests tests@example.com",
    }
    command = [sys.executable, "-m", "tieout", "up", "--port", str(port)]
    job_id = queue.enqueue(conn, IngestCompany(320193)).id
    with subprocess.Popen(command, env=os.environ | variables) as up:
        try:
            first = reaches(conn, job_id, "in_progress")
            [doomed] = [each for each in fleet.live_workers(conn) if each.id == first.worker_id]
            os.kill(doomed.pid, signal.SIGKILL)
            eventually(lambda: records.get(conn, job_id).worker_id != first.worker_id)
        finally:
            up.send_signal(signal.SIGINT)

    assert up.returncode == 0
    assert records.get(conn, job_id).attempts[0].error == "Its worker was killed by signal 9."
    assert fleet.live_workers(conn) == []


@pytest.mark.slow
def test_a_port_in_use_stops_it_before_anything_starts(tieout, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = tieout("up", "--port", taken.getsockname()[1])

    assert (run.returncode, "Choose another with --port" in run.stderr) == (1, True)
    assert not (tmp_path / "home").exists()


@pytest.mark.slow
def test_a_frozen_worker_is_replaced_and_the_log_holds_no_sign_in_key(store_url, conn, home):
    variables = {"TIEOUT_DATABASE_URL": store_url, "TIEOUT_EDGAR_IDENTITY": IDENTITY}
    with running("up", "--port", free_port(), TIEOUT_HOME=home, **variables) as up:
        [frozen] = eventually(lambda: fleet.live_workers(conn), seconds=120)
        os.kill(frozen.pid, signal.SIGSTOP)
        signed_in = httpx2.get(up.link(), trust_env=False, timeout=120)

        eventually(lambda: {w.pid for w in fleet.live_workers(conn)} - {frozen.pid}, seconds=120)
        assert up.output().count("froze, and was killed") == 1
        assert ("key=" in up.output(), bool(signed_in.cookies)) == (False, True)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_is_shown_the_sign_in_link(is_terminal, home, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    announce(Settings(home=home), ("127.0.0.1", 8080), "http://127.0.0.1:8080/signin?key=secret")

    shown = capsys.readouterr().err
    assert ("key=secret" in shown) is is_terminal
    assert ("tieout signin --host 127.0.0.1 --port 8080" in shown) is not is_terminal
