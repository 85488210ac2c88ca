"""The job that answers one question."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar

from tieout.db import Connection, Database
from tieout.errors import PermanentError
from tieout.filings import companies, parses
from tieout.filings.models import Company
from tieout.filings.store import filings_of
from tieout.financials import store as financials
from tieout.jobs import outbox
from tieout.jobs.tasks import Outcome, Priority, Result, Task
from tieout.parsing.models import BlockKind, ParsedFiling
from tieout.research.answers import figures, quoting, store
from tieout.research.answers.models import Answer, Figure
from tieout.research.models import MODEL, QUOTING, Citation, Claim, Stage, Subject
from tieout.research.store import coverage
from tieout.research.writer import Assignment, Passage, Writer
from tieout.search import query
from tieout.search.embedders import Embedder
from tieout.search.models import Filters, Hit, Results
from tieout.search.searcher import Searcher

ANSWERED = "question.answered"
"""The outbox topic of a new answer."""

_HITS = 6
_MOST_CLAIMS = 4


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
    company = db.run(companies.find, str(task.cik))
    parse = cache(lambda parse_id: db.run(parses.load, parse_id))
    if not any(filing.parse_id for filing in db.run(filings_of, task.cik)):
        raise PermanentError(
            f"No filing of {company.name} is stored yet. Run `tieout ingest {company.symbol}`."
        )
    statements = db.run(financials.statements, task.cik)
    values = figures.asked_for(query.without_name(task.question, company), statements)
    if stated := list(figures.stated(values, statements.currency, parse)):
        claims = tuple(each for each in stated if isinstance(each, Claim))
        bare = tuple(each for each in stated if isinstance(each, Figure))
        return Answered(task.cik, Answer(task.question, claims, bare))
    results = Searcher(db, embedder).search(task.question, Filters(cik=task.cik), _HITS)
    writer = writers(db.run(coverage, task.cik).model)
    answer = _from_passages(task.question, company, results, writer, parse)
    absent = tuple(w for w in query.WORD.findall(task.question) if w.lower() in results.absent)
    return Answered(task.cik, replace(answer, notice=results.notice, absent=absent))


def _from_passages(
    question: str,
    company: Company,
    results: Results,
    writer: Writer,
    parse: Callable[[int], ParsedFiling],
) -> Answer:
    passages = tuple(
        passage for hit in results.hits for passage in _passages(hit, parse(hit.parse_id))
    )
    assignment = Assignment(
        Stage.ANSWER, Subject.OVERVIEW, question, company, None, passages, _MOST_CLAIMS, parse
    )
    if writer.recipe.startswith(QUOTING) or not passages:
        return Answer(question, quoting.claims(results, assignment))
    draft = writer.write(assignment)
    answer = Answer(question, draft.claims, writer=MODEL, model=draft.model, dropped=draft.dropped)
    # A model that makes no claim has found no answer. One whose claims all fail may have.
    if draft.dropped and not draft.claims:
        return replace(answer, claims=quoting.claims(results, assignment), writer=QUOTING)
    return answer


def _passages(hit: Hit, parsed: ParsedFiling) -> Iterator[Passage]:
    for block_id, text in zip(hit.block_ids, hit.text.split("\n"), strict=True):
        block = parsed.blocks[block_id]
        if block.kind is not BlockKind.HEADING:
            citation = Citation(hit.filing.accession, hit.parse_id, block_id, text)
            context = " › ".join([hit.filing.label, *block.path[-2:]])
            yield Passage(text, (citation,), context, hit.filing, Subject.OVERVIEW, block)
