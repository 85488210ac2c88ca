"""The table against a plain model of it, through any sequence of claims, failures and orders."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.ledger import Post
from tieout.errors import BusyError, PermanentError
from tieout.jobs import claims, control, fleet, policy, queue, records
from tieout.jobs.claims import ClaimRequest, JobClaim
from tieout.jobs.policy import Timing
from tieout.jobs.tasks import Priority

TIMING = Timing(lease=3600, aging=1e6, first_retry=600, first_backoff=600)
MAX_RETRIES = 1
FINISHED = {"completed", "failed", "cancelled"}


@dataclass
class Expected:
    number: int
    priority: int
    status: str = "pending"
    is_due: bool = True
    claim: JobClaim | None = None
    retries: int = 0
    backoffs: int = 0
    crashes: int = 0

    def become(self, status, is_due=True):
        self.status, self.is_due, self.claim = status, is_due, None


class Lifecycle(RuleBasedStateMachine):
    def __init__(self, conn):
        super().__init__()
        conn.execute("DELETE FROM jobs; DELETE FROM job_pauses")
        self.conn = conn
        self.jobs = {}
        self.claims = []
        """Every claim ever made, so that stale ones are tried too."""
        self.is_paused = False

    def twin(self, number):
        unfinished = (job for job in self.jobs.values() if job.status not in FINISHED)
        return next((job for job in unfinished if job.number == number), None)

    def pick_claim(self, data):
        claim = data.draw(st.sampled_from(self.claims[::-1]))
        job = self.jobs[claim.job_id]
        return claim, job if job.claim == claim else None

    @rule(number=st.integers(0, 2), priority=st.sampled_from(Priority))
    def enqueue(self, number, priority):
        enqueued = queue.enqueue(self.conn, Post(number), priority=priority)
        twin = self.twin(number)
        assert enqueued.is_new == (twin is None)
        job = self.jobs.setdefault(enqueued.id, Expected(number, priority))
        job.priority = min(job.priority, priority)

    @rule()
    def claim(self):
        token = uuid4()
        taken = claims.claim(self.conn, ClaimRequest("w", token, ["post"]), TIMING)
        due = [j for j in self.jobs.values() if j.status in ("pending", "backoff") and j.is_due]
        assert (taken is None) == (self.is_paused or not due)
        if taken:
            job = self.jobs[taken.id]
            assert any(job is each for each in due)
            assert job.priority == min(each.priority for each in due)
            job.status, job.claim = "in_progress", JobClaim(taken.id, token)
            self.claims.append(job.claim)

    @precondition(lambda self: self.claims)
    @rule(data=st.data())
    def complete(self, data):
        claim, job = self.pick_claim(data)
        assert (claims.complete(self.conn, claim, {}) is None) == (job is None)
        if job:
            job.become("completed")

    @precondition(lambda self: self.claims)
    @rule(data=st.data(), kind=st.sampled_from([ValueError, BusyError, PermanentError]))
    def fail(self, data, kind):
        claim, job = self.pick_claim(data)
        row = records.get(self.conn, claim.job_id)
        verdict = policy.judge(kind("no"), row, MAX_RETRIES, TIMING)
        assert claims.set_back(self.conn, claim, verdict, "no") == (job is not None)
        if job and kind is BusyError:
            job.backoffs += 1
            job.become("backoff", is_due=False)
        elif job and kind is ValueError and job.retries < MAX_RETRIES:
            job.retries += 1
            job.become("pending", is_due=False)
        elif job:
            job.become("failed")

    @precondition(lambda self: self.claims)
    @rule(data=st.data())
    def release(self, data):
        claim, job = self.pick_claim(data)
        claims.release(self.conn, claim)
        if job:
            job.become("pending")

    @rule(survivors=st.sets(st.integers(0, 2)))
    def every_wait_and_lease_runs_out(self, survivors):
        self.conn.execute(
            "UPDATE jobs SET scheduled_at = scheduled_at - %(span)s,"
            " lease_expires_at = lease_expires_at - %(span)s",
            {"span": timedelta(hours=2)},
        )
        beating = [c for c in self.claims if self.jobs[c.job_id].number in survivors]
        fleet.renew(self.conn, beating, TIMING.lease)
        fleet.reap(self.conn)
        for job in self.jobs.values():
            job.is_due = True
            if job.claim and job.number not in survivors:
                job.crashes += 1
                job.become("pending")

    @precondition(lambda self: self.jobs)
    @rule(data=st.data())
    def cancel(self, data):
        job_id, job = data.draw(st.sampled_from(list(self.jobs.items())))
        assert control.cancel(self.conn, job_id) == (job.status not in FINISHED)
        if job.status not in FINISHED:
            job.become("cancelled")

    @precondition(lambda self: self.jobs)
    @rule(data=st.data())
    def retry(self, data):
        job_id, job = data.draw(st.sampled_from(list(self.jobs.items())))
        is_replaced = job.status in FINISHED and self.twin(job.number) is not None
        may = job.status not in ("in_progress", "completed") and not is_replaced
        assert control.retry(self.conn, job_id) == may
        if may:
            self.jobs[job_id] = Expected(job.number, job.priority)

    @rule()
    def pause_or_resume(self):
        (control.resume if self.is_paused else control.pause)(self.conn, ["post"])
        self.is_paused = not self.is_paused

    @invariant()
    def the_table_agrees(self):
        assert {
            row.id: (row.status, row.priority, row.retry_count, row.backoff_count, row.crash_count)
            for row in records.listing(self.conn, limit=None)
        } == {
            job_id: (job.status, job.priority, job.retries, job.backoffs, job.crashes)
            for job_id, job in self.jobs.items()
        }


def test_the_table_follows_the_model(conn):
    run_state_machine_as_test(
        lambda: Lifecycle(conn), settings=settings(max_examples=60, stateful_step_count=50)
    )
