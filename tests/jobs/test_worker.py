import json
import threading
import time
from dataclasses import dataclass
from datetime import timedelta

import pytest

from tests.support.ledger import (
    POSTING,
    Post,
    Posted,
    assert_each_committed_once,
    eventually,
    posted,
    quick_worker,
    reaches,
    working,
)
from tieout import logs
from tieout.db import fetch_value
from tieout.errors import BusyError, PermanentError, TieoutError
from tieout.jobs import control, fleet, queue, records
from tieout.jobs.execution import inherited_priority
from tieout.jobs.tasks import Handler, Priority


@dataclass(frozen=True)
class Hurried(Post):
    deadline = timedelta(seconds=0.2)
    max_retries = 0


def raising(*errors, **hooks):
    """Raises each error in turn, and then posts."""
    left = list(errors)

    def run(task):
        if left:
            raise left.pop(0)
        return Posted(task)

    return Handler(Post, run, **hooks)


def run_one(db, handler, task=None, **options):
    job_id = db.run(queue.enqueue, task or Post(1)).id
    quick_worker(db, [handler], **options).run(until_idle=True)
    return db.run(records.get, job_id)


def test_the_row_is_the_log_of_a_completed_job(db, conn):
    job = run_one(db, raising(KeyError("cik")))

    assert (job.status, job.result, job.error) == ("completed", {"number": 1}, None)
    assert [(each.setback, each.error) for each in job.attempts] == [("error", "KeyError: 'cik'")]
    assert job.duration == pytest.approx((job.finished_at - job.started_at).total_seconds(), abs=1)
    assert conn.execute("SELECT worker_id FROM ledger").fetchall() == [(job.worker_id,)]


def test_busy_answers_spend_no_retry_and_the_log_of_them_is_bounded(db, conn):
    busy = [BusyError(f"busy {number}", retry_after=0.001) for number in range(22)]
    job = run_one(db, raising(*busy), timing={"poll": 0.01})

    assert (job.status, job.backoff_count, job.retry_count) == ("completed", 22, 0)
    assert [each.error for each in job.attempts] == [f"busy {number}" for number in range(2, 22)]


def test_retry_after_is_waited_out_in_the_queue(db, conn):
    job = run_one(db, raising(BusyError("Throttled.", retry_after=600)))

    assert (job.status, job.error) == ("backoff", "Throttled.")
    assert 600 <= (job.scheduled_at - job.started_at).total_seconds() < 700


def test_errors_end_in_failed_when_retries_run_out(db, conn):
    job = run_one(db, raising(*[TieoutError(f"No {number}.") for number in range(9)]))

    assert (job.status, job.retry_count, job.is_permanent) == ("failed", 3, False)
    assert [each.error for each in job.attempts] == ["No 0.", "No 1.", "No 2.", "No 3."]


def test_a_permanent_fault_fails_at_once_and_runs_the_hooks_in_order(db, conn):
    calls = []
    handler = raising(
        PermanentError("Malformed."),
        on_failure=lambda conn, task, error: calls.append(str(error)),
        follow=lambda conn, task: calls.append(records.listing(conn)[0].status),
    )
    job = run_one(db, handler)

    assert (job.status, job.retry_count, job.is_permanent) == ("failed", 0, True)
    assert calls == ["Malformed.", "failed"]


def test_stored_errors_hold_no_secret_and_nothing_that_postgres_refuses(db, conn):
    job = run_one(db, raising(PermanentError("postgresql://me:hunter2@host \0\ud800")))
    assert job.error == "postgresql://me:***@host ?"


def test_a_handler_that_exits_fails_its_job_and_not_the_worker(db, conn):
    job = run_one(db, raising(SystemExit(3)))
    assert (job.status, job.attempts[0].error) == ("completed", "SystemExit: 3")


def test_a_broken_follow_up_takes_the_result_and_the_event_with_it(db, conn):
    def follow(conn, task):
        queue.enqueue(conn, Post(2))
        conn.execute("SELECT 1 / 0")

    job = run_one(db, raising(follow=follow))

    assert (job.status, job.error) == ("failed", "DivisionByZero: division by zero")
    assert_each_committed_once(conn, [])


def test_a_follow_up_may_repeat_its_key_and_inherits_urgency(db, conn):
    def follow(conn, task):
        if len(posted(conn)) == 1:
            queue.enqueue(conn, task, priority=inherited_priority())

    queue.enqueue(conn, Post(1), priority=Priority.INTERACTIVE)
    quick_worker(db, [raising(follow=follow)]).run(until_idle=True)

    assert [job.priority for job in records.listing(conn)] == [Priority.HIGH, Priority.INTERACTIVE]
    assert posted(conn) == [1, 1]


def test_slots_bound_the_backlog_and_one_is_kept_for_interactive_work(db, conn):
    queue.enqueue_all(conn, [Post(number, "hang") for number in range(5)])
    with working(quick_worker(db, slots=2)) as worker:
        reaches(conn, 2, "in_progress")
        reaches(conn, queue.enqueue(conn, Post(9), priority=Priority.INTERACTIVE).id, "completed")
        [live] = fleet.live_workers(conn)

    assert (live.id, live.types, live.slots, live.running) == (worker.id, ["post"], 2, 2)
    assert fleet.live_workers(conn) == []


def test_a_notification_wakes_a_worker_long_before_its_poll(db, conn, monkeypatch):
    monkeypatch.setattr("tieout.jobs.worker._FIRST_LOOK", 3600)
    idle = threading.Semaphore(0)
    with working(quick_worker(db, timing={"poll": 3600}, on_idle=idle.release)):
        assert idle.acquire(timeout=30)
        time.sleep(0.3)
        reaches(conn, queue.enqueue(conn, Post(1)).id, "completed")


def test_a_gate_parks_a_type_until_it_opens(db, conn):
    gate, idle = threading.Event(), threading.Semaphore(0)
    job_id = queue.enqueue(conn, Post(1)).id
    with working(quick_worker(db, gates={"post": gate.is_set}, on_idle=idle.release)):
        assert all(idle.acquire(timeout=30) for _ in range(3))
        assert records.get(conn, job_id).status == "pending"
        gate.set()
        reaches(conn, job_id, "completed")


def test_until_idle_waits_for_a_job_that_runs_elsewhere(db, conn):
    job_id = queue.enqueue(conn, Post(1, "take a second")).id
    with working(quick_worker(db)):
        reaches(conn, job_id, "in_progress")
        quick_worker(db).run(until_idle=True)
        assert_each_committed_once(conn, [1])


def test_stopping_with_release_hands_jobs_back_at_no_cost(db, conn):
    job_id = queue.enqueue(conn, Post(1, "hang")).id
    with working(quick_worker(db)):
        before = reaches(conn, job_id, "in_progress")

    job = records.get(conn, job_id)
    assert (job.status, job.scheduled_at) == ("pending", before.scheduled_at)
    assert (job.retry_count, job.crash_count, job.attempts) == (0, 0, ())


def test_a_job_is_handed_back_even_if_a_heartbeat_has_its_row_just_then(db, conn):
    job_id = queue.enqueue(conn, Post(1, "hang")).id
    waiting = "SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    with working(quick_worker(db)) as worker:
        reaches(conn, job_id, "in_progress")
        with conn.transaction():
            conn.execute("SELECT FROM jobs FOR NO KEY UPDATE")
            worker.stop(release=True)
            eventually(lambda: fetch_value(conn, waiting), seconds=10)

    assert records.get(conn, job_id).status == "pending"


def test_a_stopping_worker_gives_up_on_a_row_that_stays_locked(db, conn, monkeypatch):
    monkeypatch.setattr("tieout.jobs.claims._RELEASE_PATIENCE", "50ms")
    queue.enqueue_all(conn, [Post(1, "hang"), Post(2, "hang")])
    with conn.transaction(), working(quick_worker(db, slots=2)):
        reaches(conn, 2, "in_progress")
        conn.execute("SELECT FROM jobs WHERE id = 1 FOR NO KEY UPDATE")

    assert [records.get(conn, each).status for each in (1, 2)] == ["in_progress", "pending"]


def test_a_cancelled_job_frees_its_slot_and_saves_nothing(db, conn):
    go_on, returned = threading.Event(), threading.Event()

    def run(task):
        if task.number == 1:
            go_on.wait()
            returned.set()
        return Posted(task)

    queue.enqueue_all(conn, [Post(1), Post(2)])
    with working(quick_worker(db, [Handler(Post, run)])):
        reaches(conn, 1, "in_progress")
        assert control.cancel(conn, 1)
        reaches(conn, 2, "completed")
        go_on.set()
        returned.wait()
        reaches(conn, queue.enqueue(conn, Post(3)).id, "completed")

    assert_each_committed_once(conn, [2, 3])


def test_a_hung_job_fails_at_its_deadline_and_the_next_one_runs(db, conn):
    queue.enqueue_all(conn, [Hurried(1, "hang"), Hurried(2)])
    quick_worker(db, [Handler(Hurried, POSTING.run)]).run(until_idle=True)

    assert records.get(conn, 1).error == "It was still running at its deadline of 0.2 s."
    assert_each_committed_once(conn, [2])


def test_a_worker_that_fills_with_hung_threads_asks_to_be_restarted(db, conn):
    queue.enqueue_all(conn, [Hurried(number, "hang") for number in range(4)])
    with pytest.raises(TieoutError, match="4 jobs hang past their deadline"):
        quick_worker(db, [Handler(Hurried, POSTING.run)], slots=4).run()


def test_a_retried_job_starts_afresh_and_keeps_its_history(db, conn):
    handler = raising(PermanentError("Malformed."))
    failed = run_one(db, handler)
    assert control.retry(conn, failed.id)
    quick_worker(db, [handler]).run(until_idle=True)

    job = records.get(conn, failed.id)
    assert (job.status, job.is_permanent, job.attempts) == ("completed", False, failed.attempts)
    assert not control.retry(conn, job.id)
    assert not control.cancel(conn, job.id)


def test_a_handlers_log_lines_carry_job_worker_and_company(db, conn, capsys):
    def run(task):
        logs.log.info("reading")
        return Posted(task)

    logs.configure("info")
    job = run_one(db, Handler(Post, run), Post(1, cik=320193))

    lines = [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    assert {
        line["event"]: (line["job"], line["worker"], line["company"])
        for line in lines
        if "job" in line
    } == dict.fromkeys(["reading", "job completed"], (job.id, job.worker_id, 320193))


def test_a_slow_job_with_a_heartbeat_outlives_its_lease(db, conn):
    timing = {"lease": 1.5}
    job_id = queue.enqueue(conn, Post(1, "hang")).id
    with working(quick_worker(db, timing=timing)):
        started = reaches(conn, job_id, "in_progress")
        eventually(
            lambda: conn.execute(
                "SELECT now() - interval '2 s' > %s", [started.started_at]
            ).fetchone()[0]
        )
        assert fleet.reap(conn) == []
        assert records.get(conn, job_id) == started
