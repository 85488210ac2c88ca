"""Whatever dies, freezes or goes unanswered, no job is lost and none is committed twice."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from tests.support.ledger import (
    Post,
    Posted,
    assert_each_committed_once,
    create_ledger,
    eventually,
    has_unfinished,
    post,
    posted,
    quick_worker,
    reaches,
    worker_processes,
    working,
)
from tests.support.lossy_proxy import lossy_proxy
from tieout import logs
from tieout.db import Database, fetch_value, migrate
from tieout.jobs import control, fleet, queue, records
from tieout.jobs.models import Enqueued
from tieout.jobs.tasks import Handler, Priority
from tieout.runtime.embedded import postgres
from tieout.runtime.settings.general import Settings

LEASE = 1.5


def wait_until_drained(conn):
    eventually(lambda: not has_unfinished(conn), seconds=120)


def setbacks(conn):
    return fetch_value(conn, "SELECT sum(retry_count + backoff_count + crash_count) FROM jobs")


@pytest.fixture
def proxy(store_url, conn):
    with lossy_proxy(store_url) as proxy:
        yield proxy


@pytest.fixture
def lossy_db(proxy):
    with closing(Database(proxy.url)) as db:
        yield db


@pytest.mark.slow
def test_sixteen_claimers(conn, start_worker):
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda _: start_worker(poll=0.5), range(16)))
    queue.enqueue_all(conn, [Post(number, "dawdle") for number in range(1000)])
    wait_until_drained(conn)

    assert_each_committed_once(conn, range(1000))
    assert fetch_value(conn, "SELECT count(DISTINCT worker_id) FROM ledger") == 16
    assert setbacks(conn) == 0


def test_overlapping_batches_enqueue_nothing_twice_and_never_deadlock(db, conn):
    batches = [[Post(number) for number in range(300)][::step] for step in (1, -1) * 4]
    with ThreadPoolExecutor(8) as pool:
        added = list(pool.map(lambda batch: db.run(queue.enqueue_all, batch), batches))

    assert sum(added) == fetch_value(conn, "SELECT count(*) FROM jobs") == 300


def test_sigkill_in_the_middle_of_a_job(conn, start_worker):
    doomed = start_worker(lease=LEASE)
    job_id = queue.enqueue(conn, Post(1, "hang once")).id
    first = reaches(conn, job_id, "in_progress")
    doomed.kill()
    start_worker(lease=LEASE)

    job = reaches(conn, job_id, "completed")
    assert [(each.worker_id, each.setback) for each in job.attempts] == [(first.worker_id, "crash")]
    assert (job.crash_count, job.retry_count) == (1, 0)
    assert_each_committed_once(conn, [1])


@pytest.mark.parametrize("act", ["freeze once", "freeze while saving"])
def test_a_worker_frozen_past_its_lease_commits_nothing_when_it_thaws(conn, start_worker, act):
    frozen = start_worker(lease=LEASE, idle_timeout=2)
    job_id = queue.enqueue(conn, Post(1, act)).id
    first = reaches(conn, job_id, "in_progress")
    other = start_worker(lease=LEASE)
    assert reaches(conn, job_id, "completed").worker_id != first.worker_id
    other.terminate()
    other.wait()

    frozen.send_signal(signal.SIGCONT)
    assert reaches(conn, queue.enqueue(conn, Post(2)).id, "completed").worker_id == first.worker_id
    frozen.terminate()
    frozen.wait()
    assert_each_committed_once(conn, [1, 2])


def test_a_stale_claim_cannot_finish_a_job_that_runs_again(db, conn):
    """With no heartbeat to warn the first worker, only the token stands in its way."""
    turns = [threading.Event(), threading.Event()]
    waiting = list(turns)

    def run(task):
        waiting.pop(0).wait()
        return Posted(task)

    queue.enqueue(conn, Post(1))
    stale, fresh = (quick_worker(db, [Handler(Post, run)], timing={"poll": 3600}) for _ in turns)
    logs.configure("warning")
    with working(stale), capture_logs() as lines:
        eventually(lambda: len(waiting) == 1)
        conn.execute("UPDATE jobs SET lease_expires_at = now()")
        fleet.reap(conn)
        with working(fresh):
            eventually(lambda: not waiting)
            turns[0].set()
            eventually(lambda: any("discarded" in line["event"] for line in lines))
            assert posted(conn) == []
            turns[1].set()
            assert reaches(conn, 1, "completed").worker_id == fresh.id

    assert_each_committed_once(conn, [1])


def test_sigterm_finishes_a_short_job_releases_a_long_one_and_claims_no_more(conn, start_worker):
    worker = start_worker(slots=2, grace=2.5)
    queue.enqueue_all(conn, [Post(1, "hang"), Post(2, "wait for SIGTERM"), Post(3)])
    reaches(conn, 2, "in_progress")
    worker.terminate()

    assert worker.wait() == 0
    jobs = records.listing(conn)[::-1]
    assert [job.status for job in jobs] == ["pending", "completed", "pending"]
    assert (jobs[2].started_at, setbacks(conn)) == (None, 0)


@pytest.mark.slow
def test_a_database_that_crashes_and_restarts(home):
    cluster = postgres.cluster_of(Settings(home=home))
    with postgres.running(cluster) as url, closing(Database(url)) as db:
        migrate.upgrade(db)
        db.run(create_ledger)
        with worker_processes(url) as start_worker:
            workers = [start_worker(slots=2, lease=5) for _ in range(2)]
            db.run(queue.enqueue_all, [Post(number, "dawdle") for number in range(600)])
            for mode, after in (("immediate", 50), ("fast", 200)):
                eventually(lambda after=after: len(db.run(posted)) >= after)
                assert db.run(has_unfinished)
                # The keeper starts it again.
                cluster.spawn("pg_ctl", "stop", "-W", "-D", cluster.data, "--mode", mode).wait()
            eventually(lambda: not db.run(has_unfinished))

            assert [worker.poll() for worker in workers] == [None, None]
        db.run(assert_each_committed_once, range(600))
        assert db.run(fetch_value, "SELECT pg_postmaster_start_time() > min(started_at) FROM jobs")


@pytest.mark.slow
def test_an_outage_longer_than_the_retries_and_the_lease_costs_no_job_anything(
    conn, proxy, start_worker
):
    workers = [start_worker(through=proxy.url, lease=15) for _ in range(3)]
    queue.enqueue_all(conn, [Post(1, "hang"), Post(2, "take a second")])
    hanging = reaches(conn, 1, "in_progress")
    reaches(conn, 2, "in_progress")
    proxy.is_down = True
    time.sleep(25)
    proxy.is_down = False

    reaches(conn, 2, "completed")
    eventually(lambda: len(fleet.live_workers(conn)) == 3)
    assert records.get(conn, 1) == hanging
    assert [worker.poll() for worker in workers] == [None] * 3
    control.cancel(conn, 1)
    assert_each_committed_once(conn, [2])


def test_a_worker_reaps_only_after_a_whole_lease_with_the_database(conn):
    def check_in():
        return fleet.check_in(conn, "w", ["post"], 1, lease=0.001)

    assert check_in()
    conn.execute("UPDATE workers SET seen_at = now() - interval '1 minute'")
    assert not check_in()
    assert not fleet.check_in(conn, "new", ["post"], 1, lease=86_400)


def test_a_lost_reply_to_enqueue_adds_no_second_job_even_if_the_first_has_run(
    db, conn, proxy, lossy_db
):
    proxy.lose_reply_to_commit(
        b"idempotency_key", meanwhile=lambda: quick_worker(db).run(until_idle=True)
    )
    assert lossy_db.run(queue.enqueue, Post(1)) == Enqueued(1, is_new=True)

    assert proxy.lost == 1
    assert_each_committed_once(conn, [1])


@pytest.mark.parametrize("step", [b"SET status = 'in_progress'", b"SET status = 'completed'"])
def test_a_lost_reply_to_a_claim_or_a_completion(conn, proxy, lossy_db, step):
    runs = []
    handler = Handler(Post, lambda task: runs.append(task.number) or post(task))
    queue.enqueue_all(conn, [Post(1), Post(2)])
    proxy.lose_reply_to_commit(step)
    quick_worker(lossy_db, [handler]).run(until_idle=True)

    assert (proxy.lost, runs, setbacks(conn)) == (1, [1, 2], 0)
    assert_each_committed_once(conn, [1, 2])


def test_two_siblings_that_finish_at_once_trigger_one_follow_up(db, conn):
    conn.execute("INSERT INTO companies VALUES (7, 'Acme', '')")
    siblings = [Post(1, cik=7), Post(2, cik=7)]
    both_marked_completed = threading.Barrier(2)

    def follow(conn, task):
        if task in siblings:
            both_marked_completed.wait(30)
            conn.execute("SELECT FROM companies WHERE cik = 7 FOR NO KEY UPDATE")
            # The first in line sees its sibling's work as missing, and asks for it again.
            missing = [each for each in siblings if each.number not in posted(conn)]
            queue.enqueue_all(conn, missing or [Post(3, cik=7)], priority=Priority.HIGH)

    queue.enqueue_all(conn, siblings)
    logs.configure("warning")
    with capture_logs() as warnings:
        quick_worker(db, [Handler(Post, post, follow)], slots=2).run(until_idle=True)

    assert warnings == []
    assert_each_committed_once(conn, [1, 2, 3])


def test_a_deadlock_between_two_saves_costs_neither_job_a_retry(db, conn):
    conn.execute("ALTER DATABASE " + conn.info.dbname + " SET deadlock_timeout = '50ms'")
    each_holds_one, turns = threading.Barrier(2), [1, 2]

    def follow(conn, task):
        conn.execute("SELECT pg_advisory_xact_lock(%s)", [task.number])
        if task.number in turns:
            turns.remove(task.number)
            each_holds_one.wait(30)
        conn.execute("SELECT pg_advisory_xact_lock(%s)", [3 - task.number])

    queue.enqueue_all(conn, [Post(1), Post(2)])
    quick_worker(db, [Handler(Post, post, follow)], slots=2).run(until_idle=True)

    assert setbacks(conn) == 0
    assert_each_committed_once(conn, [1, 2])


@pytest.mark.slow
def test_a_poison_job_fails_after_three_deaths_and_its_neighbour_survives(conn, start_worker):
    queue.enqueue_all(conn, [Post(1, "kill the worker"), Post(2, "take a second")])
    deaths = 0
    while has_unfinished(conn):
        worker = start_worker(slots=2, lease=LEASE)
        eventually(lambda worker=worker: worker.poll() or not has_unfinished(conn))
        deaths += worker.poll() is not None

    poison = records.get(conn, 1)
    assert (deaths, poison.status, poison.is_permanent) == (3, "failed", True)
    assert poison.error.startswith("Its worker died 3 times")
    assert_each_committed_once(conn, [2])


def test_an_endless_stream_of_urgent_jobs_cannot_starve_a_low_one(db, conn):
    def follow(conn, task):
        if 0 not in posted(conn):
            queue.enqueue(conn, Post(task.number + 1, "dawdle"), priority=Priority.HIGH)

    queue.enqueue(conn, Post(0), priority=Priority.LOW)
    queue.enqueue(conn, Post(1), priority=Priority.HIGH)
    quick_worker(db, [Handler(Post, post, follow)], timing={"aging": 0.25}).run(until_idle=True)

    assert records.get(conn, 2).started_at < records.get(conn, 1).started_at
    assert_each_committed_once(conn, range(len(records.listing(conn, limit=None))))
