"""What is asked of a model, what comes back, and what the audit keeps of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from tieout.errors import PermanentError, TieoutError

ANTHROPIC = "anthropic"
"""The one provider that is not local."""
MOCK = "mock"
"""The name of both the provider for trials and its model."""


@dataclass(frozen=True)
class Prompt:
    system: str
    """The instructions. Text from filings or markets belongs in `user`."""
    user: str
    schema: Mapping[str, Any] | None = None
    """A JSON schema that the reply must follow."""

    @property
    def characters(self) -> int:
        return len(self.system) + len(self.user)


@dataclass(frozen=True)
class Reply:
    """A whole answer, without the model's thinking."""

    call_id: UUID
    text: str
    prompt: Prompt
    provider: str
    model: str
    """The model that served it, which after a reroute is not the stage's."""
    prompt_tokens: int
    output_tokens: int
    seconds: float
    reroute: str = ""
    """Why it went to the overflow model; empty when it did not."""
    is_cached: bool = False
    notice: str = ""
    """Why it stayed local, when the overflow model was asked and failed."""


class Ending(StrEnum):
    """How a call ended. Only an answered call is ever served again."""

    UNFINISHED = "unfinished"
    ANSWERED = "answered"
    UNUSABLE = "unusable"
    FAILED = "failed"


@dataclass(frozen=True)
class Call:
    """A row of the audit."""

    id: UUID
    stage: str
    cik: int | None
    provider: str
    model: str
    reroute: str
    system_prompt: str
    user_prompt: str
    max_tokens: int
    ending: Ending = Ending.UNFINISHED
    reply: str = ""
    error: str = ""
    prompt_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    started_at: datetime | None = None


@dataclass(frozen=True)
class StageUsage:
    stage: str
    provider: str
    calls: int
    """Those that were answered. Tokens and seconds also count the attempts that were not."""
    prompt_tokens: int
    output_tokens: int
    seconds: float


@dataclass(frozen=True)
class Usage:
    rows: tuple[StageUsage, ...]
    outside_tokens_today: int

    @property
    def calls(self) -> int:
        return sum(row.calls for row in self.rows)

    @property
    def local_share(self) -> float | None:
        """From 0 to 1; None before the first answer."""
        local = sum(row.calls for row in self.rows if row.provider != ANTHROPIC)
        return local / self.calls if self.calls else None


@dataclass(frozen=True)
class HostStatus:
    url: str
    server: str = ""
    """`ollama`, `lm-studio`, `llama.cpp` or `openai`; empty when the host did not say."""
    problem: str = ""
    """Why the host cannot be used now; empty when it is up."""
    has_model: bool = False
    window: int | None = None
    """The most tokens that the model can be given here, when the host tells."""
    name: str = ""
    """The server's own name for the model, when it has another."""

    @property
    def is_up(self) -> bool:
        return not self.problem


class TooLongError(PermanentError):
    """The prompt fits no model that may be used now. One of `room` characters should."""

    def __init__(self, message: str, room: int) -> None:
        super().__init__(message)
        self.room = room
        self.notice = ""
        """As in a `Reply`."""


class UnusableReplyError(TieoutError):
    """The reply was empty, cut off or malformed."""


class UnfinishedReplyError(UnusableReplyError):
    """It was cut off, or empty, as when thinking takes all of its room."""
