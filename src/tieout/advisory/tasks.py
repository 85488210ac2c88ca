"""The job that writes a note."""

import time
from dataclasses import asdict, dataclass

from tieout.advisory import policy, sessions, shapes, store
from tieout.advisory.messages import READY
from tieout.advisory.models import NoteDraft, WriteNote
from tieout.advisory.worker_session import NoteWorker
from tieout.advisory.writing import InputReader, comment, compose
from tieout.db import Connection
from tieout.jobs import outbox, queue
from tieout.jobs.execution import current_job
from tieout.jobs.tasks import Handler, Outcome, Result
from tieout.research.models import Drop


def handler(note_worker: NoteWorker, reader: InputReader) -> Handler[WriteNote]:
    """Serve it behind the gate `note_worker.is_open`."""

    def write(task: WriteNote) -> Outcome:
        started = time.monotonic()
        with note_worker.working_on(task.symbol, current_job().id) as session:
            inputs = reader.inputs(task.symbol)
            commentary = comment(inputs, note_worker.providers.inference(session.policy))
            draft = compose(inputs, commentary, session.policy)
        seconds = time.monotonic() - started
        return _Written(draft, commentary.drops, inputs.tracked.revision, session.id, seconds)

    def catch_up(conn: Connection, task: WriteNote) -> None:
        """A trigger that came while the job ran found it there, and so added no other."""
        if store.tracked(conn, task.symbol).is_owed_a_note:
            queue.enqueue(conn, task, delay=policy.in_force(conn, note_worker.base).debounce)

    def give_up(conn: Connection, task: WriteNote, _: Exception) -> None:
        store.forget_trigger(conn, task.symbol)

    return Handler(WriteNote, write, catch_up, give_up)


@dataclass(frozen=True)
class _Written:
    draft: NoteDraft
    drops: tuple[Drop, ...]
    revision: int
    session_id: str
    seconds: float

    def save(self, conn: Connection) -> Result:
        note = store.add_note(conn, self.draft, current_job().id, self.revision)
        outbox.publish(conn, READY, shapes.ready(note).model_dump())
        sessions.count_note(conn, self.session_id, note.symbol, note.job_id, self.seconds)
        result: Result = {"note": note.id, "claims": len(note.claims), "dropped": len(self.drops)}
        return {**result, "drops": [asdict(drop) for drop in self.drops]} if self.drops else result
