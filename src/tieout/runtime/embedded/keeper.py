"""The process that keeps an embedded PostgreSQL running exactly as long as someone uses it.

It is a process of its own so that the server stops even when the last user is killed.
"""

import signal
import subprocess
import sys
import time
from pathlib import Path

from tieout.runtime.embedded.cluster import Cluster
from tieout.runtime.embedded.locks import locked_if_free

_LOOK_EVERY = 0.1
_RESTART_AFTER = 0.5
_FAST_SHUTDOWN = signal.SIGINT


def keep(cluster: Cluster) -> None:
    if (cluster.data / "postmaster.pid").exists():
        # A keeper that was killed may have left its server behind.
        cluster.spawn("pg_ctl", "stop", "--pgdata", cluster.data, "--mode", "fast").wait()
    server = _start(cluster)
    while True:
        time.sleep(_LOOK_EVERY)
        if not cluster.data.exists():
            return server.kill()
        # Holding the lock through the shutdown makes a newcomer wait for it to end.
        with locked_if_free(cluster.users_lock) as unused:
            if unused and not cluster.pin.exists():
                server.send_signal(_FAST_SHUTDOWN)
                server.wait()
                return None
        if server.poll() is not None:
            time.sleep(_RESTART_AFTER)
            server = _start(cluster)


def _start(cluster: Cluster) -> subprocess.Popen[bytes]:
    cluster.make_private_folder(cluster.socket_folder)
    return cluster.spawn(
        "postgres",
        f"-D{cluster.data}",
        f'--unix_socket_directories="{cluster.socket_folder}"',
        "--listen_addresses=",
        "--max_connections=200",
        "--jit=off",
    )


if __name__ == "__main__":
    kept = Cluster(folder=Path(sys.argv[1]), programs=Path(sys.argv[2]))
    with locked_if_free(kept.keeper_lock) as only_keeper:
        if only_keeper:
            keep(kept)
