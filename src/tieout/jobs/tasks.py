"""What a feature declares to have work done: typed parameters, a handler and an outcome."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import timedelta
from enum import IntEnum
from typing import ClassVar, Generic, Protocol, TypeVar

from tieout.db import Connection

Result = Mapping[str, object]


class Priority(IntEnum):
    """Lower runs first. Waiting ages a job upwards, but never into the interactive lane."""

    INTERACTIVE = 0
    HIGH = 1
    NORMAL = 2
    LOW = 3


@dataclass(frozen=True)
class Task:
    """A job's parameters. Subclass it as a frozen dataclass, once for each type of job.

    A field named `cik` ties the job to that company, in logs and in `tieout status`.
    """

    type: ClassVar[str]
    priority: ClassVar[Priority] = Priority.NORMAL
    max_retries: ClassVar[int] = 3
    deadline: ClassVar[timedelta] = timedelta(minutes=15)

    @property
    def key(self) -> str:
        """At most one job with this key waits or runs at a time."""
        return f"{self.type}:{json.dumps(asdict(self), sort_keys=True, default=str)}"

    def describe(self) -> str:
        """What the job does, worded for a person: "read filing 0000320193-25-000079"."""
        return self.type.replace("_", " ")


class Outcome(Protocol):
    """What a handler found out, not yet written."""

    def save(self, conn: Connection) -> Result:
        """Write it, in the transaction that completes the job. Returns the job's `result`."""
        ...


@dataclass(frozen=True)
class Skipped:
    reason: str

    def save(self, conn: Connection) -> Result:
        return {"skipped": self.reason}


T = TypeVar("T", bound=Task)


@dataclass(frozen=True)
class Handler(Generic[T]):
    task: type[T]
    run: Callable[[T], Outcome]
    """Does the slow work, with no transaction open."""
    follow: Callable[[Connection, T], None] | None = None
    """Enqueues what comes next, in the transaction that marked the job completed or failed."""
    on_failure: Callable[[Connection, T, Exception], None] | None = None
    """Runs before `follow` when the job has failed for good."""
