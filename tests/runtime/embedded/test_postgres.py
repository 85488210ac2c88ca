import os
import signal
import stat
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tieout.db import Database, StoreUnavailableError, fetch_value
from tieout.errors import ConfigError
from tieout.runtime.embedded import postgres
from tieout.runtime.embedded.cluster import Cluster
from tieout.runtime.settings.general import Settings

HOLD_OPEN = """
import sys
from tieout.runtime.embedded import postgres
from tieout.runtime.settings import general as settings
with postgres.running(postgres.cluster_of(settings.Settings(home=sys.argv[1]))):
    print("ready", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def cluster(home):
    return postgres.cluster_of(Settings(home=home))


def is_running(cluster):
    return (cluster.data / "postmaster.pid").exists()


def server_pid(cluster):
    return int((cluster.data / "postmaster.pid").read_text().split()[0])


def holder(home):
    command = [sys.executable, "-c", HOLD_OPEN, home]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_commands_share_one_private_server_and_the_last_stops_it(home, cluster):
    with holder(home) as other, postgres.running(cluster) as url:
        assert other.stdout.readline() == "ready\n"
        shared = server_pid(cluster)
        other.communicate()

        with psycopg.connect(url) as conn:
            assert fetch_value(conn, "SHOW listen_addresses") == ""
        assert server_pid(cluster) == shared
        assert stat.S_IMODE(cluster.socket_folder.stat().st_mode) == 0o700
    assert not is_running(cluster)


def test_the_server_stops_when_its_last_user_is_killed(home, cluster):
    with holder(home) as only:
        only.stdout.readline()
        only.kill()

    deadline = time.monotonic() + 60
    while is_running(cluster) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not is_running(cluster)


def test_the_server_comes_back_after_a_crash_with_its_data(cluster):
    with postgres.running(cluster) as url, closing(Database(url)) as db:
        db.run(lambda conn: conn.execute("CREATE TABLE kept AS SELECT 7 AS n"))
        crashed = server_pid(cluster)
        os.kill(crashed, signal.SIGKILL)

        kept, deadline = None, time.monotonic() + 60
        while (kept is None or server_pid(cluster) == crashed) and time.monotonic() < deadline:
            try:
                kept = db.run(fetch_value, "SELECT n FROM kept")
            except StoreUnavailableError:
                kept = None
        assert kept == 7
        assert server_pid(cluster) != crashed


@pytest.mark.parametrize(("platform", "longest"), [("linux", 107), ("darwin", 103)])
def test_a_sockets_path_is_never_longer_than_the_system_allows(platform, longest, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    clusters = (Cluster(Path("/" + "a" * length), Path()) for length in range(70, 100))
    assert max(len(f"{each.socket_folder}/.s.PGSQL.5432") for each in clusters) == longest


def test_a_home_too_deep_for_a_socket_still_works_and_a_url_keeps_it_running(home, tieout):
    deep = home / ("a folder with a long name " * 5).strip()
    cluster = postgres.cluster_of(Settings(home=deep))

    url = tieout("db", "url", TIEOUT_HOME=deep).stdout.strip()
    try:
        with psycopg.connect(url) as conn:
            assert fetch_value(conn, "SELECT count(*) FROM filings") == 0
    finally:
        tieout("db", "stop", TIEOUT_HOME=deep)
    assert not is_running(cluster)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root runs the server as another user")
def test_root_is_told_which_folder_keeps_the_server_out(home, cluster):
    home.chmod(0o700)

    with pytest.raises(ConfigError, match=f"chmod o\\+x {home}"), postgres.running(cluster):
        pass
