"""Questions about a company, and their answers."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response
from fastapi.responses import RedirectResponse

from tieout.answers import store as answers
from tieout.answers.tasks import AnswerQuestion
from tieout.db import Connection
from tieout.jobs import queue, records
from tieout.jobs.models import JobStatus
from tieout.web import links
from tieout.web.access import ADMIN
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Store
from tieout.web.views.answers import charts_of
from tieout.web.views.progress import why_waiting

router = APIRouter()

_EARLIER = 10


@router.get("/companies/{company}/questions")
def questions(page: Render, db: Store, company: NamedCompany, q: str = "") -> Response:
    def read(conn: Connection) -> dict[str, object]:
        jobs = records.listing(conn, types=[AnswerQuestion.type], cik=company.cik, limit=_EARLIER)
        unfinished = (job for job in jobs if job.status is not JobStatus.COMPLETED)
        return {
            "unfinished": [(job, why_waiting(conn, job)) for job in unfinished],
            "earlier": answers.recent(conn, company.cik, _EARLIER),
        }

    shown = db.run(read)
    return page(
        "company/questions.html", company=company, suggested=q, charts_of=charts_of, **shown
    )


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

    return page("company/question.html", company=company, charts_of=charts_of, **db.run(read))
