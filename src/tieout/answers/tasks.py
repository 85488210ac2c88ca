"""The job that answers one question."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from tieout.answers import store
from tieout.answers.inquiry import Inquiry
from tieout.answers.models import Answer
from tieout.db import Connection, Database
from tieout.filings import companies
from tieout.jobs import outbox
from tieout.jobs.tasks import Outcome, Priority, Result, Task
from tieout.research.store import coverage
from tieout.research.writers.protocol import Writer
from tieout.search import query
from tieout.search.embedders import Embedder
from tieout.search.searcher import Searcher

ANSWERED = "question.answered"
"""The outbox topic of a new answer."""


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
        return cls(cik, query.cleaned(typed))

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
) -> Outcome:
    inquiry = Inquiry(task.question, db.run(companies.find, str(task.cik)), db)
    answer = (
        inquiry.from_statements()
        or inquiry.from_report()
        or inquiry.from_passages(Searcher(db, embedder), writers(db.run(coverage, task.cik).model))
    )
    return Answered(task.cik, answer)
