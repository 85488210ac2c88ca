import os
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings as hypothesis_settings

from tests.support.edgar import fake_edgar
from tieout.db import Database, migrate
from tieout.runtime.embedded import postgres
from tieout.runtime.settings.general import Settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
hypothesis_settings.load_profile("seeded")

# No test may pick up a real key, host or store. The cache of downloads is safe to share.
for name in list(os.environ):
    if name.startswith(("ANTHROPIC_", "OPENAI_", "LLM_", "TIEOUT_")) and name != "TIEOUT_CACHE":
        del os.environ[name]
# Search is by keyword, so that only the tests of embeddings fetch and run a model.
os.environ["TIEOUT_EMBEDDINGS"] = "off"
# No test may find a model server that it did not start.
os.environ["TIEOUT_MODEL_PORTS"] = "off"
# The tests start hundreds of processes, and each would compile the program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell's background jobs ignore Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_make_parametrize_id(val, argname):
    """A file's bytes make a poor name, and a zip's differ between the processes of one run."""
    return argname if isinstance(val, bytes) else None


def open_folder():
    """pytest's own folders are private, and under root PostgreSQL runs as another user."""
    folder = Path(tempfile.mkdtemp(prefix="tieout-test-"))
    folder.chmod(0o755)
    return folder


@pytest.fixture
def home():
    """An empty TIEOUT_HOME that can hold an embedded database."""
    folder = open_folder()
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def server_url():
    """One PostgreSQL for the run, with a migrated database that the others are copied from."""
    folder = open_folder()
    with postgres.running(postgres.cluster_of(Settings(home=folder))) as url:
        administer(url, "ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
        administer(url, "CREATE DATABASE migrated")
        with closing(Database(url.replace("/postgres?", "/migrated?"))) as template:
            migrate.upgrade(template)
        yield url
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def new_store(server_url):
    """Makes an empty, migrated store and returns its URL. For fixtures of any scope."""

    def create(template="migrated"):
        name = f"test_{uuid.uuid4().hex}"
        administer(server_url, f"CREATE DATABASE {name} TEMPLATE {template}")
        return server_url.replace("/postgres?", f"/{name}?")

    return create


@pytest.fixture
def store_url(server_url, new_store):
    url = new_store()
    yield url
    name = psycopg.conninfo.conninfo_to_dict(url)["dbname"]
    administer(server_url, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def db(store_url):
    with closing(Database(store_url)) as database:
        yield database


@pytest.fixture
def conn(store_url):
    with psycopg.connect(store_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
def edgar():
    """A loopback EDGAR with no filers yet."""
    with fake_edgar() as server:
        yield server


@pytest.fixture
def tieout(tmp_path):
    """Runs the real command. Keyword arguments are added to its environment."""

    def run(*arguments, **variables):
        # Port 9 on loopback answers nobody, so a test that forgets its EDGAR reaches no other.
        defaults = {"TIEOUT_HOME": tmp_path / "home", "TIEOUT_EDGAR_URL": "http://127.0.0.1:9"}
        added = {name: str(value) for name, value in (defaults | variables).items()}
        return subprocess.run(
            [sys.executable, "-m", "tieout", *map(str, arguments)],
            env=os.environ | {"COLUMNS": "120"} | added,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )

    return run


def administer(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)
