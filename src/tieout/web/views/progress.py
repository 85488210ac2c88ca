"""How far a company's research has got, step by step."""

from dataclasses import dataclass
from datetime import UTC, datetime

from tieout.db import Connection
from tieout.jobs import control, fleet, records
from tieout.jobs.models import Job, JobStatus
from tieout.pipeline import flow, status

_EVER = datetime.fromtimestamp(0, UTC)
_FINISHED = (JobStatus.COMPLETED, JobStatus.FAILED, JobStatus.CANCELLED)


@dataclass(frozen=True)
class StepCount:
    title: str
    done: int
    total: int
    """Of the jobs made so far. Each step makes its own as it goes, so the total can grow."""


@dataclass(frozen=True)
class ResearchProgress:
    freshness: status.Freshness
    steps: tuple[StepCount, ...] = ()
    """Empty when no job is under way."""

    @property
    def version(self) -> int:
        return self.freshness.publication.version if self.freshness.publication else 0


def progress(conn: Connection, cik: int) -> ResearchProgress:
    freshness = status.freshness(conn, cik)
    if not freshness.waiting:
        return ResearchProgress(freshness)
    published = freshness.publication
    tallies = records.tally(conn, cik, published.published_at if published else _EVER)

    def count_of(step: flow.Phase) -> StepCount:
        counts = [tally for tally in tallies if tally.type in step.types]
        done = sum(tally.count for tally in counts if tally.status in _FINISHED)
        return StepCount(step.title, done, sum(tally.count for tally in counts))

    return ResearchProgress(freshness, tuple(map(count_of, flow.TO_A_REPORT)))


def why_waiting(conn: Connection, job: Job) -> str:
    """What holds up a job that a reader is waiting for. Empty once it has finished."""
    if job.finished_at:
        return ""
    return f"It {status.why_waiting(job, fleet.live_workers(conn), control.pauses(conn))}"
