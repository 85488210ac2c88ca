import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.support.ledger import eventually, reaches
from tieout.jobs import fleet, queue, records
from tieout.pipeline.company import IngestCompany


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
