import os
import signal
import subprocess
import sys
import threading

import pytest
from structlog.testing import capture_logs

from tests.support.ledger import eventually
from tieout import logs
from tieout.runtime.processes import supervisor
from tieout.runtime.processes.supervisor import Supervisor


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    monkeypatch.setattr(supervisor, "_LOOK_EVERY", 0.01)
    logs.configure("error")


def supervise(script, **more):
    """Runs until no process is left, and returns how each death was reported."""
    deaths = []
    Supervisor({"child": ["sh", "-c", script], **more}, lambda _, how: deaths.append(how)).run()
    return deaths


def test_a_process_that_dies_is_restarted_after_longer_and_longer(tmp_path):
    starts = tmp_path / "starts"
    script = f"echo >> {starts}; case $(wc -l < {starts}) in *1) exit 3;; *2) kill -9 $$;; esac"
    with capture_logs() as lines:
        assert supervise(script) == ["exited with status 3", "was killed by signal 9"]
    assert [line["restart_in"] for line in lines] == [0.5, 1.0]


@pytest.mark.parametrize("ending", ["exit 0", "kill -TERM $$", "exit 130"])
def test_a_process_that_was_asked_to_stop_stays_stopped(tmp_path, ending):
    starts = tmp_path / "starts"
    assert supervise(f"echo >> {starts}; {ending}", other=["sleep", "0.7"]) == []
    assert starts.read_text() == "\n"


PULSING = """
import os, pathlib, signal, time
from tieout.runtime.processes import pulse_pipe
pulse_pipe._EVERY = 0.02
marker, is_alive = pathlib.Path({marker!r}), True
with pulse_pipe.pulsing(lambda: is_alive):
    time.sleep(0.2)
    if not marker.exists():
        marker.touch()
        {first_time}
"""


def supervise_pulsing(first_time, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "_LONGEST_SILENCE", 1)
    deaths, program = [], PULSING.format(marker=str(tmp_path / "ran"), first_time=first_time)
    Supervisor({"child": [sys.executable, "-c", program]}, lambda _, how: deaths.append(how)).run()
    return deaths


@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    "freezing", ["os.kill(os.getpid(), signal.SIGSTOP)", "is_alive = False; time.sleep(600)"]
)
def test_a_process_that_is_frozen_or_stuck_is_replaced(freezing, tmp_path, monkeypatch):
    assert supervise_pulsing(freezing, tmp_path, monkeypatch) == ["froze, and was killed"]


def test_a_process_that_is_only_busy_is_left_alone(tmp_path, monkeypatch):
    assert supervise_pulsing("time.sleep(2)", tmp_path, monkeypatch) == []


def test_stopping_asks_first_and_then_kills(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "_GRACE", 1)
    deaths = []
    traps = {"polite": f"touch {tmp_path}/asked; exit", "deaf": ""}
    script = "trap '{}' TERM; touch {}; while :; do sleep 0.05; done"
    commands = {
        name: ["sh", "-c", script.format(trap, tmp_path / name)] for name, trap in traps.items()
    }
    running = Supervisor(commands, lambda _, how: deaths.append(how))
    thread = threading.Thread(target=running.run)
    thread.start()
    eventually(lambda: all((tmp_path / name).exists() for name in traps))
    running.stop()
    thread.join()

    assert (tmp_path / "asked").exists()
    assert deaths == ["was killed by signal 9"]


@pytest.mark.parametrize("child", ["echo up; sleep 600", "trap '' TERM; echo up; sleep 600"])
def test_no_process_outlives_a_killed_supervisor(child):
    program = (
        "import sys; from tieout.runtime.processes import supervisor as s; s._GRACE = 1; "
        "s.Supervisor({'child': ['sh', '-c', sys.argv[1]]}, print).run()"
    )
    with subprocess.Popen([sys.executable, "-c", program, child], stdout=subprocess.PIPE) as parent:
        assert b"up\n" in iter(parent.stdout.readline, b"")
        os.kill(parent.pid, signal.SIGKILL)
        # The pipe reaches its end only when every process that inherited it is gone.
        parent.communicate(timeout=30)
