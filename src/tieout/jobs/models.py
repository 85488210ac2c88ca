"""What the queue's tables hold."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from tieout.jobs.tasks import Priority, Result


class JobStatus(StrEnum):
    PENDING = "pending"
    IN_PROGRESS = "in_progress"
    BACKOFF = "backoff"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Setback(StrEnum):
    """Why an attempt did not complete its job."""

    BUSY = "busy"
    ERROR = "error"
    PERMANENT = "permanent"
    CRASH = "crash"


@dataclass(frozen=True)
class Attempt:
    worker_id: str
    started_at: datetime
    setback: Setback
    error: str


@dataclass(frozen=True)
class Job:
    id: int
    type: str
    key: str
    params: Mapping[str, Any]
    cik: int | None
    description: str
    status: JobStatus
    priority: Priority
    retry_count: int
    backoff_count: int
    crash_count: int
    worker_id: str | None
    created_at: datetime
    scheduled_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    duration: float | None
    """Of the last attempt that ended, in seconds."""
    result: Result | None
    error: str | None
    """Of the last attempt, until the job completes."""
    is_permanent: bool
    attempts: tuple[Attempt, ...]
    """The latest attempts that went wrong, oldest first."""

    @property
    def is_backing_off(self) -> bool:
        """It met an error, and is not yet due again."""
        is_waiting = self.status in (JobStatus.PENDING, JobStatus.BACKOFF)
        return is_waiting and self.error is not None and self.scheduled_at > datetime.now(UTC)

    @classmethod
    def from_row(
        cls, status: str, priority: int, attempts: list[dict[str, str]], **columns: Any
    ) -> "Job":
        return cls(
            status=JobStatus(status),
            priority=Priority(priority),
            attempts=tuple(_attempt(**attempt) for attempt in attempts),
            **columns,
        )


JOB_COLUMNS = ", ".join(field.name for field in fields(Job))


def _attempt(worker_id: str, started_at: str, setback: str, error: str) -> Attempt:
    return Attempt(worker_id, datetime.fromisoformat(started_at), Setback(setback), error)


@dataclass(frozen=True)
class Enqueued:
    id: int
    is_new: bool


@dataclass(frozen=True)
class Depth:
    type: str
    status: JobStatus
    count: int
    oldest_age: float
    """Seconds since the oldest of these jobs was enqueued."""


@dataclass(frozen=True)
class Tally:
    type: str
    status: JobStatus
    count: int


@dataclass(frozen=True)
class Pause:
    type: str
    until: datetime | None
    """None lasts until someone resumes the type."""
    reason: str


@dataclass(frozen=True)
class LiveWorker:
    id: str
    host: str
    pid: int
    types: list[str]
    slots: int
    running: int
    started_at: datetime
    seen_at: datetime


@dataclass(frozen=True)
class Event:
    position: int
    """The cursor to read on from."""
    topic: str
    payload: Mapping[str, Any]
    created_at: datetime
