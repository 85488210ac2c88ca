"""Find work that should have been done and was not. This is also the backfill.

It picks up a newer parser, a changed prompt or model, and jobs that were cancelled or gave up.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from tieout.db import Connection, Database
from tieout.filings import companies
from tieout.jobs import queue
from tieout.jobs.tasks import Outcome, Priority, Result, Task
from tieout.pipeline import flow
from tieout.research import store as research
from tieout.research.writers.protocol import Writer


@dataclass(frozen=True)
class Backfill(Task):
    type: ClassVar[str] = "backfill"
    priority: ClassVar[Priority] = Priority.LOW

    def describe(self) -> str:
        return "reconcile every company"


@dataclass(frozen=True)
class Reconcile(Task):
    type: ClassVar[str] = "reconcile"
    priority: ClassVar[Priority] = Priority.LOW

    cik: int

    def describe(self) -> str:
        return "look for missing or outdated work"


class FannedOut:
    def save(self, conn: Connection) -> Result:
        tasks = [Reconcile(company.cik) for company in companies.companies(conn)]
        return {"companies": queue.enqueue_all(conn, tasks)}


@dataclass(frozen=True)
class Reconciled:
    cik: int
    recipe: str

    def save(self, conn: Connection) -> Result:
        companies.lock(conn, self.cik)
        # A worker that happens to have no model must not undo what a model wrote.
        outdated = research.refresh(conn, self.recipe, self.cik, downgrade=False)
        return {"retried": flow.heal(conn, self.cik), "recipe_changed": bool(outdated)}


def reconcile(task: Reconcile, db: Database, writers: Callable[[str | None], Writer]) -> Outcome:
    coverage = db.run(research.coverage, task.cik)
    return Reconciled(task.cik, writers(coverage.model).recipe)
