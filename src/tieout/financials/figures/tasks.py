"""The job that reads the figures and statements of a company's filings and stores them."""

from dataclasses import dataclass
from typing import ClassVar

from tieout.core.fingerprint import fingerprint
from tieout.db import Connection, Database
from tieout.filings import parses
from tieout.filings.models import Filing
from tieout.financials.figures import store
from tieout.financials.guidance import store as guidance
from tieout.financials.guidance.models import Outlook
from tieout.financials.reported import store as reported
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
    statements: dict[int, bytes]
    outlooks: dict[Filing, Outlook]

    def save(self, conn: Connection) -> Result:
        store.KEPT.save(conn, self.packed)
        reported.KEPT.save(conn, self.statements)
        guidance.save(conn, self.outlooks)
        return {"filings": len(self.packed)}


def due(conn: Connection, cik: int) -> list[Task]:
    unread = _unread(conn, cik)
    return [StoreFigures(cik, fingerprint(unread, length=16))] if unread else []


def store_figures(cik: int, db: Database) -> Outcome:
    """Statements and guidance are read here too, since a parse's tables are most of the work."""
    read = FiguresRead({}, {}, {})
    filings = {filing.parse_id: filing for filing in db.run(store.stored_filings, cik)}
    for parse_id in db.run(_unread, cik):
        parsed = db.run(parses.load, parse_id)
        read.packed[parse_id] = store.KEPT.read(parsed)
        read.statements[parse_id] = reported.KEPT.read(parsed)
        if (filing := filings.get(parse_id)) and guidance.may_guide(filing):
            read.outlooks[filing] = guidance.read(filing, parsed)
    return read


def _unread(conn: Connection, cik: int) -> list[int]:
    return sorted(store.unread(conn, cik) | reported.unread(conn, cik))
