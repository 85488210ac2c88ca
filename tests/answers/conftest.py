from contextlib import closing

import pytest

from tests.support.model_servers import Vllm
from tests.support.search import sample_store
from tieout.db import Database
from tieout.runtime.client import client_of
from tieout.runtime.settings.general import Settings


@pytest.fixture(scope="module")
def samples(new_store):
    with closing(Database(sample_store(new_store))) as database:
        yield database


@pytest.fixture
def client(samples):
    with client_of(Settings(), samples) as opened:
        yield opened


@pytest.fixture
def model(samples, monkeypatch):
    samples.run(lambda conn: conn.execute("TRUNCATE model_calls"))  # or a reply would be reused
    with Vllm() as server:
        monkeypatch.setenv("OPENAI_API_HOST", server.url)
        yield server
