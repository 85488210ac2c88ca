"""Whether the advisory service stays quick beside its own bulk work.

    python -m benchmarks.advisory [scan] [backlog] [intake]

scan     10,000 tracked symbols, all stale. `/admin/state` is asked of `tieout serve`, each time on
         a new connection, in turns while nothing runs, while another process scans, and while
         that process only keeps a core busy for as long. Compares the p99s.
backlog  Two stores, each with a worker and the mock provider. In one, 100,000 research jobs wait,
         and stand-ins that sleep keep all the worker's ordinary slots busy. Notes are requested
         of each in turn. Compares the median times from request to commit.
intake   80,000 signals on 10,000 symbols, one in twenty of them strong, in event-driven mode:
         through `tieout serve`, then through `tieout orchestrator` and the mock cluster. Gives
         the rate by the clock, and the process's memory after a quarter of them and at the end.
"""

import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import httpx2
import psycopg

from tests.support.advisory import ON, ON_VARIABLES, feed, providers, signal
from tests.support.ledger import eventually, reaches, working
from tieout import logs
from tieout.advisory import rounds, service, tasks
from tieout.advisory.messages import SIGNALS
from tieout.advisory.models import WriteNote
from tieout.advisory.worker_session import NoteWorker
from tieout.advisory.writing import InputReader
from tieout.db import Database, fetch_value
from tieout.jobs import queue
from tieout.jobs.tasks import Handler, Skipped
from tieout.jobs.worker import Worker
from tieout.research.tasks import GenerateContent
from tieout.runtime.settings.general import Settings
from tieout.runtime.store import open_store

SYMBOLS = [f"S{number}" for number in range(10_000)]
SAMPLES = 5000
BACKLOG = 100_000
NOTES = 100
SIGNAL_COUNT = 80_000
TOKEN = "a-token-for-the-benchmark"


@contextmanager
def new_store():
    with tempfile.TemporaryDirectory(prefix="tieout-benchmark-") as folder:
        Path(folder).chmod(0o755)
        with (
            open_store(Settings(home=Path(folder), database_url=None)) as db,
            psycopg.connect(db.url, autocommit=True) as conn,
        ):
            yield db, conn


@contextmanager
def process(db, *arguments, **variables):
    own = {"TIEOUT_DATABASE_URL": db.url, "TIEOUT_ADMIN_TOKEN": TOKEN, "TIEOUT_LOG_LEVEL": "error"}
    command = [sys.executable, "-m", "tieout", *arguments]
    with subprocess.Popen(command, env=os.environ | ON_VARIABLES | own | variables) as child:
        try:
            yield child
        finally:
            child.terminate()


@contextmanager
def site(db):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    headers = {"Authorization": f"Bearer {TOKEN}"}
    client = httpx2.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60)

    def is_up():
        with suppress(httpx2.ConnectError):
            return client.get("/health").is_success

    with process(db, "serve", "--port", str(port)) as server, client:
        eventually(is_up)
        yield client, server


@cache
def scanners_store(url):
    return Database(url)


def scan_once(url):
    return scanners_store(url).run(rounds.scan, ON)


def spin(seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        pass


def scan():
    def ask():
        started = time.perf_counter()
        client.get("/admin/state", headers={"Connection": "close"}).raise_for_status()
        return time.perf_counter() - started

    with (
        new_store() as (db, conn),
        site(db) as (client, _),
        ProcessPoolExecutor(1, get_context("spawn")) as scanner,
    ):
        feed(db, *(signal(symbol, 0.1) for symbol in SYMBOLS))
        conn.execute("UPDATE llm_advisory.symbols SET noted_at = now() - interval '1 hour'")
        conn.execute("VACUUM ANALYZE")
        scanner.submit(scan_once, db.url).result()
        idle, during, beside = [], [], []
        while len(during) < SAMPLES:
            conn.execute("TRUNCATE jobs")
            ask()
            idle += [ask() for _ in range(len(during) - len(idle))]
            began, scanning = time.monotonic(), scanner.submit(scan_once, db.url)
            while not scanning.done():
                during.append(ask())
            assert scanning.result() == rounds.STALE_BACKLOG
            spinning = scanner.submit(spin, time.monotonic() - began)
            while not spinning.done():
                beside.append(ask())
    slow_idle, slow_during, slow_beside = (
        statistics.quantiles(each, n=100)[-1] for each in (idle, during, beside)
    )
    print(
        f"/admin/state p99: {slow_idle * 1000:.1f} ms idle, {slow_during * 1000:.1f} ms during "
        f"the scan: {slow_during / slow_idle:.2f}x (target 1.5x). Beside a busy core alone: "
        f"{slow_beside / slow_idle:.2f}x. Medians: "
        f"{statistics.median(idle) * 1000:.1f} and {statistics.median(during) * 1000:.1f} ms."
    )


def research_slowly(_):
    time.sleep(0.5)
    return Skipped("a stand-in")


def backlog():
    with ExitStack() as stack:
        stores = [stack.enter_context(new_store()) for _ in range(2)]
        waiting = (GenerateContent(1 + n % 500, f"slot {n}", "", "") for n in range(BACKLOG))
        stores[1][0].run(queue.enqueue_all, list(waiting))
        for db, conn in stores:
            conn.execute("ANALYZE")
            note_worker = stack.enter_context(
                closing(NoteWorker(db, ON, stack.enter_context(providers(db))))
            )
            handlers = [
                tasks.handler(note_worker, InputReader(db)),
                Handler(GenerateContent, research_slowly),
            ]
            worker = Worker(db, handlers, slots=3, gates={WriteNote.type: note_worker.is_open})
            stack.enter_context(working(worker))
            feed(db, *(signal(symbol, 0.1) for symbol in SYMBOLS[:NOTES]))
        times = [[], []]
        for symbol in SYMBOLS[:NOTES]:
            for (db, conn), taken in zip(stores, times, strict=True):
                job = reaches(conn, db.run(service.request_now, ON, symbol).id, "completed")
                taken.append((job.finished_at - job.created_at).total_seconds())
        left = fetch_value(stores[1][1], "SELECT count(*) FROM jobs WHERE status = 'pending'")
    empty, behind = map(statistics.median, times)
    print(
        f"A mock note: {empty * 1000:.1f} ms on an empty queue, {behind * 1000:.1f} ms behind "
        f"research ({left:,} jobs still waited): {behind / empty:.2f}x (target 2x)."
    )


def batches(size=500):
    for start in range(0, SIGNAL_COUNT, size):
        yield [
            signal(SYMBOLS[n % len(SYMBOLS)], (0.1 if n % 20 else 0.8) + n / 1e6)
            for n in range(start, start + size)
        ]


def taken(conn):
    return fetch_value(conn, "SELECT coalesce(sum(revision), 0) FROM llm_advisory.symbols")


def usage(child, field):
    return int(subprocess.check_output(["ps", "-o", f"{field}=", "-p", str(child.pid)]))


def megabytes(child):
    return usage(child, "rss") / 1024


def pour(way, conn, child, send):
    started, spent = time.perf_counter(), usage(child, "cputimes")
    sent, early = 0, None
    for batch in batches():
        send(batch, sent)
        sent += len(batch)
        if early is None and sent >= SIGNAL_COUNT / 4:
            early = megabytes(child)
    eventually(lambda: taken(conn) == SIGNAL_COUNT)
    rate = SIGNAL_COUNT / (time.perf_counter() - started)
    print(
        f"Intake by {way}: {rate:,.0f} signals a second (target 2,000), for "
        f"{usage(child, 'cputimes') - spent} s of its CPU. "
        f"Memory: {early:.0f} MB after a quarter, {megabytes(child):.0f} MB at the end."
    )


def intake():
    with new_store() as (db, conn), site(db) as (client, server):

        def post(batch, _):
            client.post("/market/signals", json=batch).raise_for_status()

        pour("HTTP", conn, server, post)

    from confluent_kafka import Producer

    from tests.support.kafka import mock_cluster

    with (
        new_store() as (db, conn),
        mock_cluster() as cluster,
        process(db, "orchestrator", **cluster.env) as bridge,
    ):
        cluster.send(SIGNALS, b"a message that shows when the bridge has joined")
        eventually(lambda: not cluster.lag(SIGNALS))
        brokers = cluster.env["TIEOUT_KAFKA_BROKERS"]
        producer = Producer({"bootstrap.servers": brokers, "log_level": 0})

        def produce(batch, sent):
            # The mock cluster keeps only a few megabytes, so the feed stays within reach.
            if sent % 5000 == 0:
                eventually(lambda: taken(conn) >= sent - 15_000)
            for message in batch:
                producer.produce(SIGNALS, json.dumps(message), key=message["symbol"])
            producer.flush()

        pour("Kafka", conn, bridge, produce)


if __name__ == "__main__":
    logs.configure("error")
    sys.stdout.reconfigure(line_buffering=True)
    parts = {"scan": scan, "backlog": backlog, "intake": intake}
    if set(sys.argv[1:]) - set(parts):
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()
