"""The published report, and answers to questions."""

from fastapi import APIRouter, HTTPException

from tieout.answers import store as answers
from tieout.answers.shapes import AnswerJson, AnswersJson
from tieout.pipeline import status
from tieout.queries.shapes.research import ReportJson
from tieout.web.path_parameters import NamedCompany
from tieout.web.site import Read, Store

router = APIRouter(prefix="/api/companies/{company}", tags=["research"])

_MOST_ANSWERS = 50


@router.get("/research")
def get_research(read: Read, db: Store, company: NamedCompany) -> ReportJson:
    """The published research, as `tieout research --json` prints it."""
    if report := read.published(company):
        return ReportJson.of(report)
    why = db.run(status.freshness, company.cik).explanation
    raise HTTPException(404, f"There is no research on {company.name} yet. {why}")


@router.get("/answers")
def get_answers(db: Store, company: NamedCompany) -> AnswersJson:
    """The latest answers to questions about the company, newest first."""
    latest = db.run(answers.recent, company.cik, _MOST_ANSWERS)
    return AnswersJson(answers=[AnswerJson.of(answer) for answer in latest])
