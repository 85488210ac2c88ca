"""The embedded PostgreSQL: installed on first use, shared by commands, stopped after the last."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg

from tieout.errors import TieoutError
from tieout.runtime.embedded import programs
from tieout.runtime.embedded.cluster import USER, Cluster
from tieout.runtime.embedded.locks import has_shared_holders, is_held, locked
from tieout.runtime.settings.general import Settings

# A data folder belongs to one major version.
MAJOR_VERSION = 18
_PACKAGES = (f"postgresql {MAJOR_VERSION}.*", "pgvector >=0.8")
_LONGEST_START = 120
_LONGEST_STOP = 60
_LOOK_EVERY = 0.03


def cluster_of(settings: Settings) -> Cluster:
    executables = programs.install(settings.cache, f"postgresql-{MAJOR_VERSION}", _PACKAGES)
    return Cluster(settings.home / "postgres", executables)


@contextmanager
def running(cluster: Cluster) -> Iterator[str]:
    """Yield the URL of the cluster's server, starting it unless another command already has."""
    cluster.folder.mkdir(parents=True, exist_ok=True)
    cluster.check_reachable()
    try:
        with locked(cluster.users_lock, shared=True):
            with locked(cluster.folder / "start.lock"):
                if not cluster.data.exists():
                    _create(cluster)
                _wait_until_ready(cluster)
            yield cluster.url
    finally:
        _wait_until_stopped(cluster)


def stop(cluster: Cluster) -> bool:
    """Let the server stop. False when other commands still use it; it stops after them."""
    if not cluster.data.exists():
        return True
    cluster.pin.unlink(missing_ok=True)
    if (cluster.data / "postmaster.pid").exists() and not is_held(cluster.keeper_lock):
        cluster.spawn("pg_ctl", "stop", "--pgdata", cluster.data, "--mode", "fast").wait()
    _wait_until_stopped(cluster)
    return not is_held(cluster.keeper_lock)


def _create(cluster: Cluster) -> None:
    # Built aside and renamed, so that an interrupted first run leaves no half-made cluster.
    unfinished = cluster.data.with_suffix(".new")
    shutil.rmtree(unfinished, ignore_errors=True)
    cluster.make_private_folder(unfinished)
    options = ("--auth=trust", "--encoding=UTF8", "--locale-provider=builtin")
    initdb = cluster.spawn(
        "initdb", unfinished, f"--username={USER}", "--builtin-locale=C.UTF-8", *options
    )
    if initdb.wait():
        raise _failure(cluster, "could not be created")
    unfinished.rename(cluster.data)


def _wait_until_ready(cluster: Cluster) -> None:
    deadline = time.monotonic() + _LONGEST_START
    keeper = None
    while time.monotonic() < deadline:
        if is_held(cluster.keeper_lock):
            with suppress(psycopg.OperationalError), psycopg.connect(cluster.url):
                return
        elif keeper is None or keeper.poll() is not None:
            keeper = _start_keeper(cluster)
        time.sleep(_LOOK_EVERY)
    raise _failure(cluster, "did not start")


def _start_keeper(cluster: Cluster) -> subprocess.Popen[bytes]:
    cluster.make_private_folder(cluster.socket_folder)
    with cluster.log.open("ab") as log:
        return subprocess.Popen(
            [
                sys.executable,
                "-m",
                "tieout.runtime.embedded.keeper",
                cluster.folder,
                cluster.programs,
            ],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )


def _wait_until_stopped(cluster: Cluster) -> None:
    deadline = time.monotonic() + _LONGEST_STOP
    while is_held(cluster.keeper_lock) and time.monotonic() < deadline:
        if cluster.pin.exists() or has_shared_holders(cluster.users_lock):
            return
        time.sleep(_LOOK_EVERY)


def _failure(cluster: Cluster, what: str) -> TieoutError:
    last_lines = cluster.log.read_text(encoding="utf-8", errors="replace").splitlines()[-5:]
    return TieoutError("\n".join([f"PostgreSQL {what}. The end of {cluster.log}:", *last_lines]))
