from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from uuid import uuid4

import psycopg
import pytest

from tests.support.ledger import Post
from tieout.errors import PermanentError
from tieout.jobs import claims, codec, control, queue, records
from tieout.jobs.claims import ClaimRequest, JobClaim
from tieout.jobs.models import Enqueued, JobStatus, Tally
from tieout.jobs.policy import Timing
from tieout.jobs.tasks import Priority, Task


@dataclass(frozen=True)
class Typed(Task):
    type = "typed"

    cik: int
    day: date
    amount: Decimal
    items: tuple[str, ...] = ()

    def describe(self):
        return f"count {self.amount}"


TYPED = Typed(320193, date(2025, 9, 27), Decimal("0.10"), ("1A", "7"))


def tune(conn):
    for setting in claims.CLAIM_SETTINGS.items():
        conn.execute("SELECT set_config(%s, %s, false)", setting)
    conn.prepare_threshold = 0


@pytest.fixture(params=["a kept plan", "a plan for each claim, as behind a pooler"])
def either_plan(request, conn):
    if request.param == "a kept plan":
        tune(conn)


def claim(conn, types=("post", "typed"), **options):
    return claims.claim(conn, ClaimRequest("w", uuid4(), types, **options), Timing(aging=600))


def drain(conn, **options):
    return [job.params["number"] for job in iter(lambda: claim(conn, **options), None)]


def complete_next(conn):
    token = uuid4()
    job = claims.claim(conn, ClaimRequest("w", token, ["post"]), Timing())
    claims.complete(conn, JobClaim(job.id, token), {})


def add(conn, number, priority=Priority.NORMAL, minutes_ago=0):
    return queue.enqueue(
        conn, Post(number), priority=priority, delay=timedelta(minutes=-minutes_ago)
    ).id


def test_parameters_keep_their_types(conn):
    job = records.get(conn, queue.enqueue(conn, TYPED).id)

    assert codec.task_from(Typed, job.params) == TYPED
    assert (job.cik, job.description, job.status) == (320193, "count 0.10", JobStatus.PENDING)


def test_parameters_that_do_not_fit_are_a_permanent_fault():
    with pytest.raises(PermanentError, match=r"do not fit a typed job\. day: "):
        codec.task_from(Typed, {"cik": 1, "day": "soon", "amount": "1"})


def test_a_twin_of_a_waiting_or_running_job_is_not_added(conn):
    first = queue.enqueue(conn, Post(1))
    assert queue.enqueue(conn, Post(1)) == Enqueued(first.id, is_new=False)
    claim(conn)
    assert queue.enqueue(conn, Post(1)) == Enqueued(first.id, is_new=False)
    control.cancel(conn, first.id)
    assert queue.enqueue(conn, Post(1)).is_new


def test_a_twin_raises_the_priority_and_never_lowers_it(conn):
    job_id = add(conn, 1, Priority.LOW)
    add(conn, 1, Priority.HIGH)
    add(conn, 1, Priority.NORMAL)
    assert records.get(conn, job_id).priority is Priority.HIGH


def test_a_batch_runs_in_the_order_given(conn):
    assert queue.enqueue_all(conn, map(Post, [30, 4, 200, 4, 1])) == 4
    assert [number for number in drain(conn) if number != 4] == [30, 200, 1]


@pytest.mark.usefixtures("either_plan")
def test_claims_go_by_priority_then_age_and_skip_what_is_not_due(conn):
    add(conn, 1, Priority.LOW)
    add(conn, 2, Priority.NORMAL)
    add(conn, 3, Priority.NORMAL, minutes_ago=1)
    add(conn, 4, Priority.HIGH)
    add(conn, 5, Priority.INTERACTIVE, minutes_ago=-1)
    assert drain(conn) == [4, 3, 2, 1]


@pytest.mark.usefixtures("either_plan")
def test_waiting_ages_a_job_upwards_but_never_past_interactive_work(conn):
    add(conn, 1, Priority.HIGH)
    add(conn, 2, Priority.LOW, minutes_ago=19)
    add(conn, 3, Priority.LOW, minutes_ago=21)
    add(conn, 4, Priority.LOW, minutes_ago=100_000)
    add(conn, 5, Priority.INTERACTIVE)
    assert drain(conn) == [5, 4, 3, 1, 2]


@pytest.mark.usefixtures("either_plan")
def test_a_claim_steps_over_locked_rows_in_order_and_locks_only_its_own(conn, store_url):
    for number, priority in enumerate([1, 1, 2, 3]):
        add(conn, number, Priority(priority))
    conn.execute("SET lock_timeout = '1s'")
    with psycopg.connect(store_url) as other:
        assert claim(other).params["number"] == 0
        assert drain(conn) == [1, 2, 3]


def test_a_plan_made_for_a_tiny_table_reads_few_rows_of_a_large_one(conn):
    tune(conn)
    add(conn, 0)
    conn.execute("ALTER TABLE jobs SET (autovacuum_enabled = false)")
    conn.execute("ANALYZE jobs")
    claim(conn)
    conn.execute("INSERT INTO jobs (type, key) SELECT 'post', generate_series(1, 5000)")
    read = (
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'jobs'"
    )
    with conn.transaction():
        [(before,)] = conn.execute(read)
        assert claim(conn).key == "1"
        [(after,)] = conn.execute(read)
    assert after - before < 20


def test_a_worker_takes_only_its_types_and_levels(conn):
    queue.enqueue(conn, TYPED, priority=Priority.INTERACTIVE)
    add(conn, 1)
    add(conn, 2, Priority.INTERACTIVE)
    assert drain(conn, types=["post"], lowest=Priority.INTERACTIVE) == [2]


def test_a_paused_type_waits_until_it_is_resumed_or_its_time_is_up(conn):
    add(conn, 1)
    control.pause(conn, ["post"])
    assert (drain(conn), claims.seconds_until_work(conn, ["post"])) == ([], None)
    assert control.resume(conn) == ["post"]

    control.pause(conn, ["post"], seconds=600, reason="throttled")
    assert drain(conn) == []
    assert claims.seconds_until_work(conn, ["post"]) == pytest.approx(600, abs=30)
    conn.execute("UPDATE job_pauses SET until = now()")
    assert (drain(conn), control.pauses(conn)) == ([1], [])


def test_throttling_does_not_shorten_an_operators_pause(conn):
    control.pause(conn, ["post"], reason="by hand")
    control.pause(conn, ["post"], seconds=1, reason="throttled")
    assert [(pause.until, pause.reason) for pause in control.pauses(conn)] == [(None, "by hand")]


def test_only_the_first_of_a_backlog_sends_a_notification(conn, store_url):
    with psycopg.connect(store_url, autocommit=True) as listener:
        listener.execute(f"LISTEN {queue.CHANNEL}")
        for number in range(5):
            add(conn, number)
        add(conn, 5, Priority.INTERACTIVE)
        listener.execute("SELECT 1")
        assert len(list(listener.notifies(timeout=0.2))) == 2


def test_a_job_is_given_up_until_a_later_one_takes_its_key(conn):
    task = Post(1, cik=7)
    first = queue.enqueue(conn, task).id
    control.cancel(conn, first)
    assert {key: job.id for key, job in records.given_up(conn, 7).items()} == {task.key: first}

    second = queue.enqueue(conn, task).id
    assert records.given_up(conn, 7) == {}
    assert not control.retry(conn, first)
    assert [job.id for job in records.unfinished(conn, 7)] == [second]


def test_counts_by_type_and_status(conn):
    queue.enqueue_all(conn, [Post(number, cik=7) for number in range(4)])
    complete_next(conn)
    since = conn.execute("SELECT now()").fetchone()[0]
    complete_next(conn)

    assert [(each.status, each.count) for each in records.depth(conn)] == [("pending", 2)]
    assert records.tally(conn, 7, since) == [
        Tally("post", JobStatus.COMPLETED, 1),
        Tally("post", JobStatus.PENDING, 2),
    ]


def test_pruning_takes_old_finished_jobs_a_batch_at_a_time(conn):
    queue.enqueue_all(conn, map(Post, range(control.PRUNE_BATCH + 7)))
    conn.execute("UPDATE jobs SET created_at = now() - interval '90 days'")
    conn.execute("UPDATE jobs SET status = 'failed', finished_at = created_at WHERE id > 2")
    complete_next(conn)

    assert [control.prune(conn) for _ in range(3)] == [control.PRUNE_BATCH, 5, 0]
    assert [job.status for job in records.listing(conn)] == ["pending", "completed"]
