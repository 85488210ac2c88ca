"""Threads of the SEC's letters."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Self

from tieout.filings.letters.models import Letter, ReviewStatus, Sender, StaffComment, Thread
from tieout.queries.shapes import Shape


class LetterJson(Shape):
    accession: str
    form: str
    sender: Sender
    dated: date
    """The SEC publishes a letter weeks after this day."""
    url: str | None
    """Null for a letter that is not on EDGAR."""
    comments: Sequence[StaffComment]
    """The staff's numbered questions."""
    closing: str | None
    """The sentence that ends the review."""
    gap: str | None
    """Why its text is not in the store. `url` leads to it."""

    @classmethod
    def of(cls, letter: Letter) -> Self:
        return cls(
            accession=letter.filing.accession,
            form=letter.filing.form,
            sender=letter.sender,
            dated=letter.filing.filed,
            url=letter.filing.sec_url if letter.filing.is_on_edgar else None,
            comments=letter.comments,
            closing=letter.closing or None,
            gap=letter.gap or None,
        )


class ThreadJson(Shape):
    subject: str
    status: ReviewStatus
    accession: str | None
    """Of the filing under review."""
    letters: Sequence[LetterJson]
    """Oldest first."""

    @classmethod
    def of(cls, thread: Thread) -> Self:
        return cls(
            subject=thread.subject,
            status=thread.status,
            accession=thread.accession,
            letters=[LetterJson.of(letter) for letter in thread.letters],
        )


class ThreadsJson(Shape):
    threads: Sequence[ThreadJson]
    """Newest first."""

    @classmethod
    def of(cls, threads: Iterable[Thread]) -> Self:
        return cls(threads=[ThreadJson.of(thread) for thread in threads])
