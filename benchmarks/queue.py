"""The queue's speed, as ratios within one run. Needs the `benchmark` dependency group.

    python -m benchmarks.queue [drain] [latency] [backlog]

Everything runs on one embedded PostgreSQL with its default durability, a database for each
contender. Contenders take turns in every round, and each figure is a median over rounds.

drain    A worker process takes 2,000 empty jobs one at a time. The rate is measured between the
         starts of the first and the last, against one pgbench client that claims and completes
         rows of a three-column table with two prepared statements.
latency  From just before the enqueue call to the first line of the handler, in a worker process
         that has been idle for a quarter of a second.
backlog  One claim, for a worker that serves four types: with
         a million due rows, and with a thousand behind a million that back off or are of other
         types, each against a table with only the thousand.
"""

import multiprocessing
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median
from uuid import uuid4

import psycopg

from benchmarks.queue_contenders import CONTENDERS
from tieout.db import Database, migrate
from tieout.db.session import DatabaseSession
from tieout.jobs import claims
from tieout.jobs.policy import Timing
from tieout.runtime.embedded import postgres
from tieout.runtime.settings.general import Settings

JOBS = 2000
DRAIN_ROUNDS = 7
LATENCY_ROUNDS = 60
CLAIMS = 300

_BARE_TABLE = """
    CREATE TABLE bare (id bigserial PRIMARY KEY, status text DEFAULT 'pending', params jsonb);
    CREATE INDEX ON bare (id) WHERE status = 'pending'
"""
_BARE_SCRIPT = r"""
UPDATE bare SET status = 'in_progress' WHERE id = (
    SELECT id FROM bare WHERE status = 'pending' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED
) RETURNING id \gset
UPDATE bare SET status = 'completed' WHERE id = :id;
"""

# Rows to add: how many, their types' prefix, their status, and when they are due.
_DUE = (1000, "served", "pending", "-1 hour")
_BACKLOGS = {
    "1k due": [_DUE],
    "1M due": [(1_000_000, "served", "pending", "-1 hour")],
    "behind 1M in backoff": [(1_000_000, "served", "backoff", "1 day"), _DUE],
    "behind 1M of other types": [(1_000_000, "other", "pending", "-1 day"), _DUE],
}
_FILL = """
    INSERT INTO jobs (key, type, priority, status, scheduled_at)
    SELECT gen_random_uuid(), %(prefix)s || n %% 4, 1 + n %% 3, %(status)s,
        now() + %(due)s::interval + n * interval '1 microsecond'
    FROM generate_series(1, %(count)s) n
"""


def new_database(cluster):
    name = f"bench_{uuid4().hex}"
    with psycopg.connect(cluster.url, autocommit=True) as conn:
        conn.execute(f"CREATE DATABASE {name}")
    return cluster.url.replace("/postgres?", f"/{name}?")


def _serve(contender, url, starts, count):
    def on_start():
        starts[count.value] = time.monotonic()
        count.value += 1

    contender.serve(url, on_start)


@contextmanager
def serving(cluster, contender):
    """Yields a function that enqueues jobs, and returns when it began and when each job did."""
    url = new_database(cluster)
    processes = multiprocessing.get_context("spawn")
    starts, count = processes.RawArray("d", JOBS), processes.RawValue("i")

    def run(jobs):
        count.value = 0
        began = time.monotonic()
        client.enqueue(jobs)
        while count.value < jobs:
            assert worker.is_alive()
            time.sleep(0.05)
        return began, starts[:jobs]

    with closing(contender(url)) as client:
        worker = processes.Process(target=_serve, args=(contender, url, starts, count))
        worker.start()
        try:
            run(20)
            yield run
        finally:
            worker.kill()
            worker.join()


@contextmanager
def all_serving(cluster):
    with ExitStack() as stack:
        yield {name: stack.enter_context(serving(cluster, c)) for name, c in CONTENDERS.items()}


def pgbench_rate(cluster, conn, url):
    conn.execute("INSERT INTO bare (params) SELECT '{}' FROM generate_series(1, %s)", [JOBS])
    options = ["--no-vacuum", "--protocol=prepared", f"--transactions={JOBS}", "--file=-"]
    report = subprocess.check_output(
        [cluster.programs / "pgbench", *options, url], input=_BARE_SCRIPT, text=True
    )
    return float(re.search(r"tps = ([\d.]+)", report)[1])


def drain(cluster):
    url = new_database(cluster)
    rates = {name: [] for name in ("pgbench", *CONTENDERS)}
    with all_serving(cluster) as queues, psycopg.connect(url, autocommit=True) as conn:
        conn.execute(_BARE_TABLE)
        for _ in range(DRAIN_ROUNDS):
            rates["pgbench"].append(pgbench_rate(cluster, conn, url))
            for name, run in queues.items():
                _, starts = run(JOBS)
                rates[name].append((JOBS - 1) / (starts[-1] - starts[0]))
    print("Jobs drained one at a time (target: at least 0.5 of pgbench)")
    for name, own in rates.items():
        ratios = [rate / bare for rate, bare in zip(own, rates["pgbench"], strict=True)]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"  {name:<26}{median(own):8.0f} /s  {median(ratios):.2f}  ({spread})")


def latency(cluster):
    delays = {name: [] for name in CONTENDERS}
    with all_serving(cluster) as queues:
        for _ in range(LATENCY_ROUNDS):
            for name, run in queues.items():
                time.sleep(0.25)
                began, [started] = run(1)
                delays[name].append(started - began)
    print("Enqueue to start when idle (target: no slower than pgqueuer)")
    _print_times(delays, against="pgqueuer")


def backlog(cluster):
    types = [f"served{number}" for number in range(4)]

    def timed_claim(conn):
        began = time.perf_counter()
        assert claims.claim(conn, claims.ClaimRequest("w", uuid4(), types), Timing())
        return time.perf_counter() - began

    with ExitStack() as stack:
        stores = {}
        for name, fills in _BACKLOGS.items():
            db = stack.enter_context(closing(Database(new_database(cluster))))
            stores[name] = stack.enter_context(
                closing(DatabaseSession(db.url, claims.CLAIM_SETTINGS))
            )
            migrate.upgrade(db)
            with psycopg.connect(db.url, autocommit=True) as conn:
                for count, prefix, status, due in fills:
                    rows = {"count": count, "prefix": prefix, "status": status, "due": due}
                    conn.execute(_FILL, rows)
                conn.execute("ANALYZE jobs; CHECKPOINT")
        times = {name: [] for name in stores}
        for _ in range(CLAIMS):
            for name, session in stores.items():
                times[name].append(session.run(timed_claim))
    print("One claim, by what else is waiting (target: at most 2 times the first)")
    _print_times(times, against="1k due")


def _print_times(times, against):
    for name, own in times.items():
        ratio = median(own) / median(times[against])
        print(f"  {name:<26}{median(own) * 1000:8.2f} ms  {ratio:.2f}")


def main():
    measures = {measure.__name__: measure for measure in (drain, latency, backlog)}
    chosen = [measures[name] for name in sys.argv[1:] or measures]
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o755)
        cluster = postgres.cluster_of(Settings(home=Path(home)))
        with postgres.running(cluster):
            for measure in chosen:
                measure(cluster)


if __name__ == "__main__":
    main()
