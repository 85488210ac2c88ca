"""From the poll that sees a release to its published figures, with and without a backlog.

    python -m benchmarks.earnings_day RELEASE.txt[.gz] [COMPANY_FACTS.json.gz]

RELEASE is a full submission. The backlog is two hours old, so it has aged past all other work, and
each of its jobs holds a slot for a second, as a call to a model would.
"""

import gzip
import sys
import threading
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from benchmarks import corpus
from tests.support.edgar import fake_edgar
from tests.support.pipeline import client_of, work
from tieout import logs
from tieout.filings.models import Company
from tieout.financials.earnings.tasks import RELEASED
from tieout.jobs import outbox, queue
from tieout.jobs.tasks import Handler, Skipped, Task
from tieout.jobs.worker import Worker
from tieout.parsing import parse
from tieout.pipeline import registry, schedule
from tieout.queries.service import Queries
from tieout.research.writers.quoting.writer import QuotingWriter
from tieout.runtime.store import open_store

_PATIENCE = 60


@dataclass(frozen=True)
class Waiting(Task):
    type = "waiting"

    number: int


def _hold_a_slot(_):
    time.sleep(1)
    return Skipped("it only waits")


def _follow(db, edgar, cover, facts):
    edgar.register(cover.cik, cover.company)
    edgar.file_annual(cover.cik, cover.filed.year - 1)
    if facts:
        edgar.files[f"/api/xbrl/companyfacts/CIK{cover.cik:010d}.json"] = facts
    db.run(schedule.follow, [Company(cover.cik, cover.company)])
    work(db, edgar)
    schedule.poll_edgar(db, client_of(edgar))


def _pile_up(conn, jobs):
    queue.enqueue_all(conn, map(Waiting, range(jobs)))
    conn.execute("UPDATE jobs SET scheduled_at = now() - interval '2 hours' WHERE type = 'waiting'")


def seconds_to_figures(db, edgar, content, cover):
    with closing(client_of(edgar)) as client:
        services = registry.Services(db, client, lambda _: QuotingWriter(), None)
        worker = Worker(db, [*registry.handlers(services), Handler(Waiting, _hold_a_slot)], slots=3)
        thread = threading.Thread(target=worker.run)
        thread.start()
        try:
            time.sleep(1)
            day = str(cover.filed)
            edgar.file(cover.cik, cover.form, day, day, content, name="", accession=cover.accession)
            began = time.monotonic()
            assert schedule.poll_edgar(db, client) == 1
            while not db.run(lambda conn: outbox.read(conn, 0, topics=[RELEASED])):
                assert time.monotonic() - began < _PATIENCE
                time.sleep(0.05)
            return time.monotonic() - began
        finally:
            worker.stop()
            thread.join()


def _read(name):
    content = Path(name).read_bytes()
    return gzip.decompress(content) if name.endswith(".gz") else content


def main():
    corpus.clear_environment()
    logs.configure("error")
    content, facts = _read(sys.argv[1]), _read(sys.argv[2]) if sys.argv[2:] else None
    cover, times = parse(content).cover, {}
    for jobs in (0, 10_000):
        with corpus.new_home() as settings, open_store(settings) as db, fake_edgar() as edgar:
            _follow(db, edgar, cover, facts)
            db.run(_pile_up, jobs)
            times[jobs] = seconds_to_figures(db, edgar, content, cover)
            results = Queries(db).earnings(cover.cik).latest.results
            print(f"{jobs:>6,} jobs waiting: {times[jobs]:.2f} s to {len(results)} results")
    print(f"Ratio: {times[10_000] / times[0]:.2f}. Target: under 5 s behind the backlog")


if __name__ == "__main__":
    main()
