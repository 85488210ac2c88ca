import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

from tieout.cli.waiting import waits_told
from tieout.jobs import queue, records
from tieout.jobs.policy import Timing
from tieout.jobs.tasks import Handler, Skipped, Task
from tieout.jobs.worker import Worker
from tieout.waits import waiting_for


@dataclass(frozen=True)
class Fetch(Task):
    type = "fetch"

    cik: int


def test_a_waiting_command_says_once_what_its_running_jobs_wait_for(db, capsys):
    answered = Event()

    def fetch(task):
        with waiting_for(f"the archive of company {task.cik}"):
            answered.wait(60)
        return Skipped("done")

    db.run(queue.enqueue_all, [Fetch(1), Fetch(2)])
    worker = Worker(db, [Handler(Fetch, fetch)], slots=2, timing=Timing(poll=0.05, long_wait=0))
    printed, deadline = "", time.monotonic() + 60
    with ThreadPoolExecutor() as thread, waits_told(db, [Fetch.type], cik=1):
        thread.submit(worker.run, until_idle=True)
        while "Waiting" not in printed and time.monotonic() < deadline:
            time.sleep(0.05)
            printed += capsys.readouterr().err
        answered.set()

    assert [line for line in printed.splitlines() if "archive" in line] == [
        "Waiting for the archive of company 1."
    ]
    assert db.run(records.waited_for, [Fetch.type]) == []
