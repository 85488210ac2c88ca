"""What can go wrong, and the record of its going wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

RAISED = "alert.raised"
"""The outbox topic of a new alert."""


class Channel(StrEnum):
    DISCORD = "discord"
    GITHUB = "github"


@dataclass(frozen=True)
class Fault:
    name: str
    """At most one alert with this name is open."""
    title: str
    patience: int = 1
    """How many failures in a row make an alert."""
    severity: str = "CRITICAL"


SESSION_FAILED = Fault("session-failed", "An advisory worker's session failed")
SESSION_VANISHED = Fault("session-vanished", "An advisory worker vanished during a session")
IDENTITY_REJECTED = Fault("edgar-identity", "EDGAR does not accept this Tieout's identity")
SCHEDULER_FAILING = Fault("scheduler-failing", "The scheduler keeps failing", patience=3)


@dataclass(frozen=True)
class Alert:
    id: int
    fault: str
    severity: str
    title: str
    detail: str
    """Of the latest occurrence, without secrets."""
    occurrences: int
    raised_at: datetime
    last_seen_at: datetime
    resolved_at: datetime | None
    deliveries: Mapping[str, str]
    """By channel, the message's id or the issue's address."""
