"""Runs a program until standard input closes, as it does when the parent exits or is killed."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_GRACE = 10


def run(command: list[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)

    def stop_at_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.terminate()
        threading.Event().wait(_GRACE)
        child.kill()

    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    status = child.wait()
    # Ollama runs each model in a process of its own, which must not outlive it.
    with suppress(ProcessLookupError):
        os.killpg(child.pid, signal.SIGKILL)
    return status


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
