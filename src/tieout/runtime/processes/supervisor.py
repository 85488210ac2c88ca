"""Keeps processes running: restarts one that dies, and leaves one that was asked to stop."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tieout.logs import log

_LOOK_EVERY = 0.2
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 30.0
_HEALTHY_AFTER = 10.0
# Longer than a worker waits for its jobs.
_GRACE = 30

# A process shows that it was told to end by dying of the signal, or by the shell's code for that.
_ASKED_TO_STOP = {0, -signal.SIGTERM, -signal.SIGINT, 128 + signal.SIGTERM, 128 + signal.SIGINT}


@dataclass
class _Child:
    name: str
    command: Sequence[str]
    process: subprocess.Popen[bytes] | None = None
    starts_at: float = 0
    pause: float = _FIRST_PAUSE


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
        now = time.monotonic()
        if child.process is None:
            if now >= child.starts_at:
                child.process = subprocess.Popen(
                    child.command, stdin=subprocess.DEVNULL, process_group=group
                )
                log.info("process started", process=child.name, pid=child.process.pid)
        elif (status := child.process.poll()) in _ASKED_TO_STOP:
            log.info("process stopped, and stays stopped", process=child.name)
            self._children.remove(child)
        elif status is not None:
            if now - child.starts_at > _HEALTHY_AFTER:
                child.pause = _FIRST_PAUSE
            log.error(f"process {_cause(status)}", process=child.name, restart_in=child.pause)
            self._on_death(child.process.pid, _cause(status))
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
