"""A job that writes one row to a ledger, and worker processes that can be made to misbehave.

The ledger has no unique index, so a job that commits twice shows as two rows.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tieout import logs
from tieout.db import Database, fetch_value
from tieout.jobs import outbox, records
from tieout.jobs.execution import current_job
from tieout.jobs.policy import Timing
from tieout.jobs.tasks import Handler, Task
from tieout.jobs.worker import Worker

QUICK = {"poll": 0.05, "first_retry": 0.01, "first_backoff": 0.01, "linger": 1}


@dataclass(frozen=True)
class Post(Task):
    type = "post"

    number: int
    act: str = ""
    """The name of something in `_ACTS` to do on the way."""
    cik: int | None = None


@dataclass(frozen=True)
class Posted:
    task: Post

    def save(self, conn):
        conn.execute(
            "INSERT INTO ledger VALUES (%s, %s)", [self.task.number, current_job().worker_id]
        )
        outbox.publish(conn, "posted", {"number": self.task.number})
        if self.task.act == "freeze while saving" and not current_job().crash_count:
            signal.raise_signal(signal.SIGSTOP)
        return {"number": self.task.number}


def _freeze_once():
    if not current_job().crash_count:
        signal.raise_signal(signal.SIGSTOP)


_terminated = threading.Event()
_ACTS = {
    "dawdle": lambda: time.sleep(0.02),
    "take a second": lambda: time.sleep(1),
    "wait for SIGTERM": _terminated.wait,
    "hang": threading.Event().wait,
    "hang once": lambda: current_job().crash_count or threading.Event().wait(),
    "freeze once": _freeze_once,
    "kill the worker": lambda: (time.sleep(0.2), os.kill(os.getpid(), signal.SIGKILL)),
}


def post(task):
    _ACTS.get(task.act, lambda: None)()
    return Posted(task)


POSTING = Handler(Post, post)


def create_ledger(conn):
    conn.execute("CREATE TABLE ledger (number integer, worker_id text)")


def posted(conn):
    return [number for (number,) in conn.execute("SELECT number FROM ledger ORDER BY number")]


def assert_each_committed_once(conn, numbers):
    """Its result, its event and its completion: nothing lost, and nothing twice."""
    events = outbox.read(conn, 0, limit=100_000)
    completed = records.listing(conn, statuses=["completed"], types=["post"], limit=None)
    assert posted(conn) == sorted(numbers)
    assert sorted(event.payload["number"] for event in events) == sorted(numbers)
    assert sorted(job.result["number"] for job in completed) == sorted(numbers)
    assert not has_unfinished(conn)


def has_unfinished(conn):
    return fetch_value(conn, "SELECT EXISTS (SELECT FROM jobs WHERE finished_at IS NULL)")


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def reaches(conn, job_id, status):
    return eventually(lambda: (job := records.get(conn, job_id)).status == status and job)


def quick_worker(db, handlers=(POSTING,), timing=None, **options):
    return Worker(db, handlers, timing=Timing(**QUICK | (timing or {})), **options)


@contextmanager
def working(worker):
    thread = threading.Thread(target=worker.run)
    thread.start()
    try:
        yield worker
    finally:
        worker.stop(release=True)
        thread.join()


def worker_command(url, slots=1, idle_timeout=60, **timing):
    options = {"url": url, "slots": slots, "idle_timeout": idle_timeout, "timing": timing}
    return [sys.executable, str(Path(__file__)), json.dumps(options)]


@contextmanager
def worker_processes(url):
    """Yields a function that starts a worker and returns once it has checked in."""
    started = []

    def start(through=url, **options):
        process = subprocess.Popen(worker_command(through, **options))
        started.append(process)
        with psycopg.connect(url, autocommit=True) as conn:
            query = "SELECT id FROM workers WHERE pid = %s"
            eventually(lambda: fetch_value(conn, query, [process.pid]))
        return process

    try:
        yield start
    finally:
        for process in started:
            process.kill()
            process.wait()


def _serve(url, slots, idle_timeout, timing):
    logs.configure("warning")
    worker = quick_worker(Database(url, idle_timeout=idle_timeout), timing=timing, slots=slots)
    signal.signal(signal.SIGTERM, lambda *_: (worker.stop(), _terminated.set()))
    worker.run()


if __name__ == "__main__":
    _serve(**json.loads(sys.argv[1]))
