"""Keeps processes running: restarts one that dies or freezes, and leaves one asked to stop."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tieout.logs import log
from tieout.runtime.processes import pulse_pipe

_LOOK_EVERY = 0.2
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 30.0
_HEALTHY_AFTER = 10.0
# Longer than a worker waits for its jobs.
_GRACE = 30
# Longer than a job's lease, so that a worker is killed only once its jobs are lost to it anyway.
_LONGEST_SILENCE = 30.0
# Before its first pulse a process may be waiting for the database, or for a download.
_LONGEST_START = 900.0

# A process shows that it was told to end by dying of the signal, or by the shell's code for that.
_ASKED_TO_STOP = {0, -signal.SIGTERM, -signal.SIGINT, 128 + signal.SIGTERM, 128 + signal.SIGINT}


@dataclass
class _Child:
    name: str
    command: Sequence[str]
    process: subprocess.Popen[bytes] | None = None
    starts_at: float = 0
    pause: float = _FIRST_PAUSE
    pulse: int | None = None
    """The end of its pipe that we read."""
    patience: float = 0

    def start(self, group: int) -> int:
        self.pulse, theirs = os.pipe()
        os.set_blocking(self.pulse, False)
        self.patience = _LONGEST_START
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            process_group=group,
            pass_fds=[theirs],
            env=os.environ | {pulse_pipe.DESCRIPTOR: str(theirs)},
        )
        os.close(theirs)
        return self.process.pid

    def has_frozen(self) -> bool:
        """Counted in looks and not by the clock, so that a pause of the whole machine is none."""
        if self.pulse is None:
            return False
        try:
            if os.read(self.pulse, 4096):
                self.patience = _LONGEST_SILENCE
            else:
                self.stop_listening()
        except BlockingIOError:
            self.patience -= _LOOK_EVERY
        return self.patience <= 0

    def stop_listening(self) -> None:
        if self.pulse is not None:
            os.close(self.pulse)
            self.pulse = None


class Supervisor:
    def __init__(
        self, commands: Mapping[str, Sequence[str]], on_death: Callable[[int, str], None]
    ) -> None:
        """`on_death` is given the id of a process that died, and how: "was killed by signal 9"."""
        self._children = [_Child(name, command) for name, command in commands.items()]
        self._on_death = on_death
        self._is_stopping = False

    def run(self) -> None:
        """Returns when stopped, or when every process has been asked to stop by someone else."""
        with _guarded_group() as group:
            while self._children and not self._is_stopping:
                for child in list(self._children):
                    self._tend(child, group)
                time.sleep(_LOOK_EVERY)
            self._stop_all()

    def stop(self) -> None:
        """Ask every process to stop, and kill those that will not. Safe in a signal handler."""
        self._is_stopping = True

    def _tend(self, child: _Child, group: int) -> None:
        if child.process is None:
            if time.monotonic() >= child.starts_at:
                pid = child.start(group)
                log.info("process started", process=child.name, pid=pid)
        elif (status := child.process.poll()) in _ASKED_TO_STOP:
            log.info("process stopped, and stays stopped", process=child.name)
            child.stop_listening()
            self._children.remove(child)
        elif status is not None:
            self._restart(child, child.process.pid, _cause(status))
        elif child.has_frozen():
            child.process.kill()
            child.process.wait()
            self._restart(child, child.process.pid, "froze, and was killed")

    def _restart(self, child: _Child, pid: int, cause: str) -> None:
        now = time.monotonic()
        if now - child.starts_at > _HEALTHY_AFTER:
            child.pause = _FIRST_PAUSE
        log.error(f"process {cause}", process=child.name, restart_in=child.pause)
        self._on_death(pid, cause)
        child.stop_listening()
        child.process, child.starts_at = None, now + child.pause
        child.pause = min(child.pause * 2, _LONGEST_PAUSE)

    def _stop_all(self) -> None:
        running = [child.process for child in self._children if child.process]
        for process in running:
            process.terminate()
        deadline = time.monotonic() + _GRACE
        for process in running:
            try:
                process.wait(deadline - time.monotonic())
            except subprocess.TimeoutExpired:
                process.kill()
                self._on_death(process.pid, _cause(process.wait()))
        for child in self._children:
            child.stop_listening()


@contextmanager
def _guarded_group() -> Iterator[int]:
    """A process group that cannot outlive us, and that a terminal's Ctrl-C does not reach."""
    # The guard's input closes even when we are killed. It then ends its own group.
    with subprocess.Popen(
        ["/bin/sh", "-c", f"trap '' TERM; read _; kill -TERM 0; sleep {_GRACE}; kill -KILL 0"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,
    ) as guard:
        try:
            yield guard.pid
        finally:
            os.killpg(guard.pid, signal.SIGKILL)


def _cause(status: int) -> str:
    return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
