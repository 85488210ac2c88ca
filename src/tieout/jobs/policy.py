"""How long things wait, and what each kind of failure costs a job."""

import random
from dataclasses import dataclass
from datetime import timedelta

from tieout.errors import BusyError, PermanentError
from tieout.jobs.models import Job, JobStatus, Setback

MOST_CRASHES = 3
_LONGEST_WAIT = 600.0
_LONGEST_RETRY_AFTER = 86_400.0


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    poll: float = 2
    """Between an idle worker's looks for a job, and between heartbeats."""
    lease: float = 20
    """A claim that has had no heartbeat for this long is taken away."""
    aging: float = 1800
    """Waiting this long counts as one level of priority."""
    first_retry: float = 1
    """The wait after an error, which triples with each further one."""
    first_backoff: float = 2
    """The wait after a busy answer, which doubles with each further one."""
    linger: float = 10
    """`run(until_idle=True)` stays for a job that comes due this soon."""
    long_wait: float = 8
    """A job that has waited this long for a service says so in its row."""
    grace: float = 20
    """A stopping worker lets its jobs run this long before it releases them."""


@dataclass(frozen=True)
class NextStep:
    setback: Setback
    status: JobStatus
    wait: timedelta = timedelta()


def judge(error: BaseException, job: Job, max_retries: int, timing: Timing) -> NextStep:
    if isinstance(error, PermanentError):
        return NextStep(Setback.PERMANENT, JobStatus.FAILED)
    if isinstance(error, BusyError):
        if error.retry_after and error.retry_after > 0:
            # Never sooner than asked, and spread out so that the fleet does not return as one.
            asked = min(error.retry_after, _LONGEST_RETRY_AFTER)
            wait = timedelta(seconds=asked * random.uniform(1, 1.1))
        else:
            wait = _growing(timing.first_backoff, 2, job.backoff_count)
        return NextStep(Setback.BUSY, JobStatus.BACKOFF, wait)
    if job.retry_count >= max_retries:
        return NextStep(Setback.ERROR, JobStatus.FAILED)
    wait = _growing(timing.first_retry, 3, job.retry_count)
    return NextStep(Setback.ERROR, JobStatus.PENDING, wait)


def _growing(first: float, factor: int, times: int) -> timedelta:
    longest = min(first * factor ** min(times, 30), _LONGEST_WAIT)
    return timedelta(seconds=longest * random.uniform(0.5, 1))
