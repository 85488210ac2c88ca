"""The job that reads a release, stores its figures and announces them."""

from dataclasses import dataclass
from typing import ClassVar

from tieout.db import Connection, Database
from tieout.filings import parses
from tieout.filings import store as filings
from tieout.filings.models import Filing
from tieout.financials.earnings import store
from tieout.financials.earnings.models import Release
from tieout.jobs import outbox
from tieout.jobs.tasks import Outcome, Result, Skipped, Task

RELEASED = "earnings.released"
"""The topic of the event for a release that a poll has just found."""


@dataclass(frozen=True)
class ReadRelease(Task):
    type: ClassVar[str] = "earnings_release"

    cik: int
    accession: str
    inputs: str
    """What it was asked for, so that no job which began earlier stands in for it."""

    def describe(self) -> str:
        return f"read the figures of release {self.accession}"


@dataclass(frozen=True)
class ReleaseRead:
    filing: Filing
    release: Release

    def save(self, conn: Connection) -> Result:
        cik, accession = self.filing.cik, self.filing.accession
        is_changed = store.save(conn, self.filing, self.release)
        if is_changed and accession in filings.just_announced(conn, cik):
            outbox.publish(conn, RELEASED, {"cik": cik, "accession": accession})
        return {"results": len(self.release.results)}


def due(conn: Connection, cik: int) -> list[ReadRelease]:
    """Newest first."""
    unread = reversed(store.unread(conn, cik))
    return [ReadRelease(cik, filing.accession, store.inputs(filing)) for filing in unread]


def read_release(task: ReadRelease, db: Database) -> Outcome:
    filing = db.run(filings.filing, task.accession, task.cik)
    if filing is None or filing.parse_id is None or not store.is_release(filing):
        return Skipped("the release is not stored")
    return ReleaseRead(filing, store.read(filing, db.run(parses.load, filing.parse_id)))


def read_all(cik: int, db: Database) -> None:
    """At once, for a command that leaves no worker behind."""
    for task in db.run(due, cik):
        db.run(read_release(task, db).save)
