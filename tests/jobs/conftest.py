import pytest

from tests.support.ledger import create_ledger, worker_processes


@pytest.fixture
def conn(conn):
    create_ledger(conn)
    return conn


@pytest.fixture
def start_worker(store_url, conn):
    with worker_processes(store_url) as start:
        yield start
