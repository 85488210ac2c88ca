"""Search, and questions about a company."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response
from fastapi.responses import RedirectResponse

from tieout.answers import store as answers
from tieout.answers.tasks import AnswerQuestion
from tieout.db import Connection
from tieout.errors import PermanentError
from tieout.jobs import queue, records
from tieout.web import failures, links
from tieout.web.access import ADMIN
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.search_parameters import SearchTerms
from tieout.web.site import Read, Store
from tieout.web.views.progress import why_waiting
from tieout.web.views.snippets import snippet_of

router = APIRouter()

_EARLIER_ANSWERS = 10


@router.get("/search")
def search(page: Render, read: Read, terms: SearchTerms) -> Response:
    try:
        results = terms.run(read) if terms.q.strip() else None
    except PermanentError as error:
        status = failures.status_of(error)
        return page("search.html", status, terms=terms, results=None, refusal=str(error))
    return page("search.html", terms=terms, results=results, refusal="", snippet_of=snippet_of)


@router.get("/companies/{company}/questions")
def questions(page: Render, db: Store, company: NamedCompany) -> Response:
    earlier = db.run(answers.recent, company.cik, _EARLIER_ANSWERS)
    return page("company/questions.html", company=company, earlier=earlier)


@router.post("/companies/{company}/questions", dependencies=ADMIN)
def ask(db: Store, company: NamedCompany, question: Annotated[str, Form()] = "") -> Response:
    job_id = db.run(queue.enqueue, AnswerQuestion.of(company.cik, question)).id
    return RedirectResponse(links.company(company.cik, "questions", job_id), 303)


@router.get("/companies/{company}/questions/{job_id}")
def question(page: Render, db: Store, company: NamedCompany, job_id: int) -> Response:
    def read(conn: Connection) -> dict[str, object]:
        job = records.get(conn, job_id)
        if job is None or (job.type, job.cik) != (AnswerQuestion.type, company.cik):
            raise HTTPException(404, f"No such question about {company.name} is on record.")
        return {"job": job, "answer": answers.of_job(conn, job), "wait": why_waiting(conn, job)}

    return page("company/question.html", company=company, **db.run(read))
