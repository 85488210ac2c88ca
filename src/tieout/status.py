"""Read-only answers to "why is this page stale?" and "how is the fleet doing?"."""

from collections.abc import Sequence
from dataclasses import dataclass

from tieout.db import Connection
from tieout.inference import store as inference
from tieout.inference.models import Usage
from tieout.jobs import control, fleet, records
from tieout.jobs.models import Depth, Job, JobStatus, LiveWorker, Pause
from tieout.pipeline import flow
from tieout.research import store as research
from tieout.research.store import Publication

_FAILURES_SHOWN = 20


@dataclass(frozen=True)
class Freshness:
    publication: Publication | None
    is_stale: bool
    explanation: str
    blocker: Job | None
    waiting: Sequence[Job]
    """The unfinished jobs that the page depends on."""
    given_up: Sequence[Job]
    """Failed and cancelled jobs, whose work the page lacks."""


@dataclass(frozen=True)
class Overview:
    depth: Sequence[Depth]
    workers: Sequence[LiveWorker]
    pauses: Sequence[Pause]
    failures: Sequence[Job]
    usage: Usage


def overview(conn: Connection) -> Overview:
    failures = records.listing(conn, statuses=[JobStatus.FAILED], limit=_FAILURES_SHOWN)
    workers, pauses = fleet.live_workers(conn), control.pauses(conn)
    return Overview(records.depth(conn), workers, pauses, failures, inference.usage(conn))


def freshness(conn: Connection, cik: int) -> Freshness:
    publication = research.publications(conn, [cik]).get(cik)
    waiting = [job for job in records.unfinished(conn, cik) if job.type in flow.REPORT_TYPES]
    given_up = [j for j in records.given_up(conn, cik).values() if j.type in flow.REPORT_TYPES]
    workers, pauses = fleet.live_workers(conn), control.pauses(conn)
    # The page names the gaps that it was published with; only a later failure leaves it behind.
    unpublished = [job for job in given_up if _is_after(job, publication)]

    blocker = min(waiting, key=_most_telling, default=None)
    if blocker:
        explanation = f"{_name(blocker)} {why_waiting(blocker, workers, pauses)}"
    elif unpublished:
        blocker = unpublished[-1]
        explanation = f"{_name(blocker)} {_why_given_up(blocker)}"
    elif publication is None:
        explanation = "Nothing is published and no job is queued. `tieout research` writes it."
    else:
        explanation = f"Up to date since {publication.published_at:%Y-%m-%d %H:%M %Z}."
    is_stale = blocker is not None or publication is None
    return Freshness(publication, is_stale, explanation, blocker, waiting, given_up)


def _is_after(job: Job, publication: Publication | None) -> bool:
    if publication is None or job.finished_at is None:
        return True
    return job.finished_at > publication.published_at


def _most_telling(job: Job) -> tuple[int, bool, bool]:
    """The earliest step holds up the rest; within it, a job in trouble says more than one not."""
    step = next(n for n, step in enumerate(flow.TO_A_REPORT) if job.type in step.types)
    return step, job.error is None, job.status is not JobStatus.IN_PROGRESS


def _name(job: Job) -> str:
    return f"Job {job.id} ({job.description})"


def why_waiting(job: Job, workers: Sequence[LiveWorker], pauses: Sequence[Pause]) -> str:
    if job.status is JobStatus.IN_PROGRESS:
        if any(worker.id == job.worker_id for worker in workers):
            return f"has been running on {job.worker_id} since {job.started_at:%H:%M:%S %Z}."
        return f"was running on {job.worker_id}, which is gone. The next worker takes it back."
    if pause := next((pause for pause in pauses if pause.type == job.type), None):
        return f"waits. {describe_pause(pause)}"
    cause = f" Its last try ended with: {job.error}" if job.error else ""
    if not any(job.type in worker.types for worker in workers):
        return f"waits, and no worker serves {job.type}. Start one with `tieout up`.{cause}"
    if job.error:
        return f"will be tried again at {job.scheduled_at:%H:%M:%S %Z}.{cause}"
    return "waits for a free worker."


def _why_given_up(job: Job) -> str:
    fate = f"failed: {job.error}" if job.status is JobStatus.FAILED else "was cancelled."
    return f"{fate} To run it again: tieout jobs retry {job.id}"


def describe_pause(pause: Pause) -> str:
    until = f"{pause.until:%H:%M:%S %Z}" if pause.until else "`tieout jobs resume`"
    return f"Jobs of type {pause.type} are paused until {until}. {pause.reason}".strip()
