"""Letters, and the threads that they form."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from tieout.filings.models import Filing


class Sender(StrEnum):
    STAFF = "SEC"
    COMPANY = "company"


class ReviewStatus(StrEnum):
    OPEN = "open"
    """No letter on record ends the review."""
    CLOSED = "closed"
    UNKNOWN = "unknown"
    """The staff's last letter has no text, so it may or may not end the review."""


@dataclass(frozen=True)
class Matter:
    """What a letter says that it is about."""

    form: str = ""
    period_end: date | None = None
    filed: date | None = None
    accession: str | None = None
    """Of the filing under review. Only the header of a recent staff letter gives it."""


@dataclass(frozen=True)
class StaffComment:
    number: int
    text: str
    block_id: int


@dataclass(frozen=True)
class Letter:
    filing: Filing
    sender: Sender
    matter: Matter | None = None
    comments: tuple[StaffComment, ...] = ()
    """The staff's numbered questions."""
    closing: str = ""
    """The sentence that ends the review, if it has one."""
    gap: str = ""
    """Why its text is not in the store."""


@dataclass(frozen=True)
class Thread:
    letters: tuple[Letter, ...]
    """Oldest first."""
    subject: str
    """Such as "Form 10-K for the period ended 2023-09-30"."""
    status: ReviewStatus
    accession: str | None = None
    """Of the filing under review."""
    reviewed: Filing | None = None
    """That filing, if the store has it."""

    @property
    def began(self) -> date:
        return self.letters[0].filing.filed

    @property
    def ended(self) -> date:
        return self.letters[-1].filing.filed
