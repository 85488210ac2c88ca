"""The jobs that write a company's pieces and publish its page."""

from collections.abc import Callable
from dataclasses import dataclass

from tieout.db import Connection, Database
from tieout.inference import store as audit
from tieout.jobs import outbox
from tieout.jobs.tasks import Outcome, Result, Skipped, Task
from tieout.research import store
from tieout.research.models import MODEL, QUOTING, Piece, Stage
from tieout.research.plan.assignments import Commission, commission
from tieout.research.plan.progress import FillSlot, GenerateContent, SummariseChange, survey
from tieout.research.report import page
from tieout.research.report.models import Report
from tieout.research.writers.filling import with_quotations
from tieout.research.writers.model import REPORT_STAGES
from tieout.research.writers.protocol import Draft, Writer

__all__ = [
    "PUBLISHED",
    "GenerateContent",
    "SummariseChange",
    "due",
    "generate",
    "provisional",
    "rewrite",
]

PUBLISHED = "research.published"
"""The outbox topic of a page's new version."""


def due(conn: Connection, cik: int) -> list[Task]:
    """What is missing or out of date and has all of its inputs. The page comes last."""
    progress = survey(conn, cik)
    return list(progress.ready) if progress else []


def provisional(conn: Connection, cik: int) -> list[FillSlot]:
    """The pieces that are quoted, or stay as they were, because their writer failed."""
    progress = survey(conn, cik)
    return progress.provisional if progress else []


def rewrite(conn: Connection, cik: int) -> None:
    """Make every piece due again, and have the model asked afresh for each."""
    audit.forget(conn, cik, REPORT_STAGES)
    store.reopen(conn, cik, everything=True)


def generate(task: FillSlot, db: Database, writers: Callable[[str | None], Writer]) -> Outcome:
    """Handles both types of task. `writers` is asked for the company's own model, or None."""
    progress = db.run(survey, task.cik)
    if progress is None or task not in (*progress.ready, *progress.provisional):
        return Skipped("already written, or its sources have changed")
    if task.slot == store.PAGE:
        return _Published(task, db.run(page.assemble, progress))
    step = progress.steps[task.slot]
    if task.fault:
        piece = _piece(Draft((), fault=task.fault), commission(db, progress, step))
        return _Written(task, store.PROVISIONAL, piece)
    writer, place = writers(progress.model), (task.cik, task.slot, task.fingerprint)
    may_be_shared = step.stage is Stage.SECTION and task not in progress.provisional
    if may_be_shared and (twin := db.run(store.twin, *place, writer.recipe)):
        return _Written(task, writer.recipe, twin)
    commissioned = commission(db, progress, step)
    assignment = commissioned.assignment
    draft = writer.write(assignment) if assignment.passages else Draft(())
    piece = _piece(draft, commissioned)
    if not draft.fault:
        return _Written(task, writer.recipe, piece)
    earlier = db.run(store.piece_in, *place)
    is_a_loss = earlier is not None and earlier.writer == MODEL and piece.writer != MODEL
    return _Written(task, store.PROVISIONAL, earlier if earlier and is_a_loss else piece)


@dataclass(frozen=True)
class _Written:
    task: FillSlot
    recipe: str
    piece: Piece

    def save(self, conn: Connection) -> Result:
        task, piece = self.task, self.piece
        store.save_piece(conn, task.cik, task.slot, task.fingerprint, self.recipe, piece)
        return {"writer": piece.writer, "claims": len(piece.claims), "dropped": piece.dropped}


@dataclass(frozen=True)
class _Published:
    task: FillSlot
    report: Report

    def save(self, conn: Connection) -> Result:
        version = store.publish(conn, self.report, self.task.fingerprint)
        if version is None:
            return {"skipped": "the page reads as before"}
        outbox.publish(conn, PUBLISHED, {"cik": self.task.cik, "version": version})
        return {"version": version, "gaps": len(self.report.gaps)}


def _piece(draft: Draft, commissioned: Commission) -> Piece:
    assignment, topic = commissioned.assignment, commissioned.topic
    claims, is_filled_in = with_quotations(draft, assignment)
    return Piece(
        assignment.stage,
        assignment.subject,
        assignment.title,
        MODEL if draft.model and not is_filled_in else QUOTING,
        draft.model,
        commissioned.made_from,
        claims,
        draft.dropped,
        is_filled_in,
        accession=assignment.filing.accession if assignment.filing else None,
        topic_key=topic.key if topic else None,
        remark=f"{topic.status.capitalize()} · {topic.place}" if topic else "",
        unread=draft.unread,
        fault=draft.fault if is_filled_in else "",
        notice=draft.notice,
        drops=draft.drops,
    )
