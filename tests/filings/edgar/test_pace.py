import subprocess
import sys

import pytest

from tests.support.edgar import THROTTLED
from tests.support.pipeline import client_of
from tieout.edgar.errors import ThrottledError
from tieout.filings.edgar.pace import FleetPace
from tieout.jobs import control

FETCH_TWELVE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from tieout.db import Database
from tieout.edgar.client import Edgar
from tieout.filings.edgar.pace import FleetPace
db = Database(sys.argv[1])
edgar = Edgar("Test tests@example.com", FleetPace(db, []), sys.argv[2])
list(ThreadPoolExecutor(3).map(lambda _: edgar.tickers(), range(12)))
db.close()
"""


def test_processes_that_share_a_store_stay_under_ten_requests_a_second(store_url, edgar):
    command = [sys.executable, "-c", FETCH_TWELVE, store_url, edgar.url]
    processes = [subprocess.Popen(command) for _ in range(2)]

    assert [process.wait() for process in processes] == [0, 0]
    arrivals = sorted(edgar.arrivals)
    assert len(arrivals) == 24
    assert min(last - first for first, last in zip(arrivals, arrivals[10:], strict=False)) > 1


def test_throttling_stops_every_client_and_pauses_edgar_jobs(db, edgar):
    edgar.refusal = THROTTLED

    for _ in range(2):
        with pytest.raises(ThrottledError):
            client_of(edgar, FleetPace(db, ["filing_ingestion"])).tickers()

    assert len(edgar.requests) == 1
    assert [pause.type for pause in db.run(control.pauses)] == ["filing_ingestion"]
