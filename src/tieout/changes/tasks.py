"""The job that compares a stored filing with what came before it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from tieout.changes import store
from tieout.changes.align.comparable import ComparedFiling
from tieout.changes.comparer import compare_sources
from tieout.changes.models import Comparison
from tieout.changes.pairing import PairedFiling, Pairing, pairings
from tieout.db import Connection, Database
from tieout.filings import parses
from tieout.filings.store import filings_of
from tieout.jobs.tasks import Outcome, Result, Skipped, Task


@dataclass(frozen=True)
class CompareFiling(Task):
    type: ClassVar[str] = "filing_diff"

    cik: int
    accession: str
    fingerprint: str

    def describe(self) -> str:
        return f"find what changed in filing {self.accession}"


_SUPERSEDED = Skipped("other filings have arrived since, and a later job compares with them")


@dataclass(frozen=True)
class _Compared:
    task: CompareFiling
    comparison: Comparison

    def save(self, conn: Connection) -> Result:
        store.lock(conn, self.task.cik, self.task.accession)
        # A slow job must not overwrite the work of the one that superseded it.
        if (pairing := _pairing(conn, self.task)) is None:
            return _SUPERSEDED.save(conn)
        store.save(conn, pairing.filing, pairing.fingerprint, pairing.earlier, self.comparison)
        return {"topics": len(self.comparison.topics), "flags": len(self.comparison.flags)}


def due(conn: Connection, cik: int) -> list[Task]:
    """The stored filings with no comparison, or with one made from other inputs; newest first."""
    made = store.fingerprints(conn, cik)
    return [
        CompareFiling(cik, pairing.filing.accession, pairing.fingerprint)
        for pairing in reversed(list(pairings(filings_of(conn, cik))))
        if made.get(pairing.filing.accession) != pairing.fingerprint
    ]


def compare_filing(task: CompareFiling, db: Database) -> Outcome:
    pairing = db.run(_pairing, task)
    return _Compared(task, compare(db, pairing)) if pairing else _SUPERSEDED


def compare(db: Database, pairing: Pairing) -> Comparison:
    return compare_sources(db.run(_load, pairing.old), db.run(_load, pairing.new))


def _pairing(conn: Connection, task: CompareFiling) -> Pairing | None:
    current = pairings(filings_of(conn, task.cik))
    return next((each for each in current if each.fingerprint == task.fingerprint), None)


def _load(conn: Connection, readings: Iterable[PairedFiling]) -> list[ComparedFiling]:
    return [
        ComparedFiling(parses.load(conn, parse_id), each.filing.accession, parse_id, each.subjects)
        for each in readings
        if (parse_id := each.filing.parse_id)
    ]
