"""The job that reads the figures of a company's filings and stores them."""

from dataclasses import dataclass
from typing import ClassVar

from tieout.core.fingerprint import fingerprint
from tieout.db import Connection, Database
from tieout.filings import parses
from tieout.financials.figures import store
from tieout.jobs.tasks import Outcome, Priority, Result, Task


@dataclass(frozen=True)
class StoreFigures(Task):
    type: ClassVar[str] = "figures"
    priority: ClassVar[Priority] = Priority.LOW

    cik: int
    inputs: str
    """What it was asked for, so that no job which began earlier stands in for it."""

    def describe(self) -> str:
        return "read the figures in the company's filings"


@dataclass(frozen=True)
class FiguresRead:
    packed: dict[int, bytes]

    def save(self, conn: Connection) -> Result:
        store.save(conn, self.packed)
        return {"filings": len(self.packed)}


def due(conn: Connection, cik: int) -> list[Task]:
    unread = store.unread(conn, cik)
    return [StoreFigures(cik, fingerprint(unread, length=16))] if unread else []


def store_figures(cik: int, db: Database) -> Outcome:
    unread = db.run(store.unread, cik)
    return FiguresRead({each: store.packed_figures(db.run(parses.load, each)) for each in unread})
