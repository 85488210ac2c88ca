"""How far a company's research has got, step by step."""

from dataclasses import dataclass
from datetime import UTC, datetime

from tieout import status
from tieout.db import Connection
from tieout.jobs import control, fleet, records
from tieout.jobs.models import Job, JobStatus
from tieout.pipeline import flow

_EVER = datetime.fromtimestamp(0, UTC)
_FINISHED = (JobStatus.COMPLETED, JobStatus.FAILED, JobStatus.CANCELLED)


@dataclass(frozen=True)
class Stride:
    title: str
    done: int
    total: int
    """Of the jobs made so far. Each step makes its own as it goes, so the total can grow."""


@dataclass(frozen=True)
class Progress:
    freshness: status.Freshness
    steps: tuple[Stride, ...] = ()
    """Empty when no job is under way."""

    @property
    def version(self) -> int:
        return self.freshness.publication.version if self.freshness.publication else 0


def progress(conn: Connection, cik: int) -> Progress:
    freshness = status.freshness(conn, cik)
    if not freshness.waiting:
        return Progress(freshness)
    published = freshness.publication
    tallies = records.tally(conn, cik, published.published_at if published else _EVER)

    def stride(step: flow.Step) -> Stride:
        counts = [tally for tally in tallies if tally.type in step.types]
        done = sum(tally.count for tally in counts if tally.status in _FINISHED)
        return Stride(step.title, done, sum(tally.count for tally in counts))

    return Progress(freshness, tuple(map(stride, flow.TO_A_REPORT)))


def why_waiting(conn: Connection, job: Job) -> str:
    """What holds up a job that a reader is waiting for. Empty once it has finished."""
    if job.finished_at:
        return ""
    return f"It {status.why_waiting(job, fleet.live_workers(conn), control.pauses(conn))}"
