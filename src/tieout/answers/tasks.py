"""The job that answers one question."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import ClassVar

from tieout.answers import store
from tieout.answers.inquiry import Inquiry
from tieout.answers.models import Answer
from tieout.db import Connection, Database
from tieout.filings import companies
from tieout.inference.client import Inference
from tieout.jobs import outbox, records
from tieout.jobs.models import JobStatus
from tieout.jobs.tasks import Outcome, Priority, Result, Task
from tieout.research.store import coverage
from tieout.research.writers.protocol import Writer
from tieout.search import query
from tieout.search.embedders import Embedder
from tieout.search.searcher import Searcher

LONGEST_QUESTION = 1500
"""Characters. One that defines its own formulas is longer than any search."""
ANSWERED = "question.answered"
"""The outbox topic of a new answer."""
_UNDER_WAY = (JobStatus.PENDING, JobStatus.IN_PROGRESS, JobStatus.BACKOFF)


@dataclass(frozen=True)
class AnswerQuestion(Task):
    type: ClassVar[str] = "answer"
    priority: ClassVar[Priority] = Priority.INTERACTIVE
    max_retries: ClassVar[int] = 1

    cik: int
    question: str

    @classmethod
    def of(cls, cik: int, typed: str) -> "AnswerQuestion":
        """Refuses an empty or overlong question before it is queued."""
        return cls(cik, query.cleaned(typed, LONGEST_QUESTION))

    def describe(self) -> str:
        return "answer a question"


@dataclass(frozen=True)
class Answered:
    cik: int
    answer: Answer

    def save(self, conn: Connection) -> Result:
        answer = self.answer
        answer_id = store.save(conn, self.cik, answer)
        outbox.publish(conn, ANSWERED, {"cik": self.cik, "answer_id": answer_id})
        return {"answer_id": answer_id, "claims": len(answer.claims), "dropped": answer.dropped}


def answer_question(
    task: AnswerQuestion,
    db: Database,
    embedder: Embedder | None,
    writers: Callable[[str | None], Writer],
    inferences: Callable[[str | None], Inference | None],
    loading: Collection[str],
) -> Outcome:
    """`loading` are the types of job that fetch a company's filings."""
    company, model = db.run(companies.find, str(task.cik)), db.run(coverage, task.cik).model
    inquiry = Inquiry(task.question, company, db, Searcher(db, embedder))
    jobs = db.run(records.listing, statuses=_UNDER_WAY, types=loading, cik=task.cik, limit=1)
    answer = inquiry.answer(writers(model), inferences(model), is_loading=bool(jobs))
    return Answered(task.cik, answer)
