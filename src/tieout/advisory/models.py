"""Tracked symbols, notes, worker sessions and the state of the whole service."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from tieout.advisory.messages import Recommendation, Signal
from tieout.advisory.policy import Overrides, Policy
from tieout.jobs.tasks import Priority, Task
from tieout.research.models import Claim

DISCLAIMER = "This is not financial advice."


@dataclass(frozen=True)
class WriteNote(Task):
    """It names only the symbol, and reads the inputs when it runs: so a burst makes one job."""

    type = "advisory_note"
    priority = Priority.INTERACTIVE
    max_retries = 2

    symbol: str

    @property
    def key(self) -> str:
        return f"{self.type}:{self.symbol}"

    def describe(self) -> str:
        return f"write an advisory note on {self.symbol}"


@dataclass(frozen=True)
class Tracked:
    """The latest that is known of a symbol."""

    symbol: str
    signal: Signal | None = None
    recommendation: Recommendation | None = None
    revision: int = 0
    """Counts the changes to what a note is written from."""
    triggered_revision: int = 0
    """The last revision that called for a note."""
    noted_revision: int = 0

    @property
    def is_owed_a_note(self) -> bool:
        return self.triggered_revision > self.noted_revision


@dataclass(frozen=True)
class NoteDraft:
    """A note before it is stored."""

    symbol: str
    cik: int | None
    content: str
    """The whole note as plain text, with its sources and the disclaimer."""
    claims: tuple[Claim, ...]
    """Its sentences in order. Those that state market messages cite no filing."""
    signal: Signal | None
    recommendation: Recommendation | None
    provider: str
    model_id: str
    byline: str
    """Who wrote which part, and what the check dropped."""
    prompt: str
    reply: str
    """Like `prompt`, empty when no model was asked."""


@dataclass(frozen=True)
class AdvisoryNote(NoteDraft):
    id: int
    job_id: int
    created_at: datetime


class ExitReason(StrEnum):
    IDLE = "idle"
    DISABLED = "disabled"
    RECONFIGURED = "reconfigured"
    SHUTDOWN = "shutdown"
    ERROR = "error"
    VANISHED = "vanished"


@dataclass(frozen=True)
class Session:
    """A stretch of work by one worker, during which its model stays loaded."""

    id: str
    worker_id: str | None
    """None, like the provider and model, for a worker known only from `llm.worker.status`."""
    provider: str | None
    model_id: str | None
    started_at: datetime
    seen_at: datetime
    ended_at: datetime | None
    exit_reason: str | None
    jobs_processed: int
    jobs_failed: int
    error: str | None
    error_at: datetime | None


@dataclass(frozen=True)
class Rejection:
    """A message that was skipped."""

    topic: str
    origin: str
    """Its partition and offset, or its place in a request."""
    reason: str
    excerpt: str


class State(StrEnum):
    """The first that applies."""

    DISABLED = "disabled"
    ERROR = "error"
    ACTIVE = "active"
    COOLDOWN = "cooldown"
    ARMED = "armed"


@dataclass(frozen=True)
class Overview:
    state: State
    policy: Policy
    overrides: Overrides
    pending_jobs: int
    """Waiting or running."""
    tracked_symbols: int
    last_session: Session | None
    at: datetime
