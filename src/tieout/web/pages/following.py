"""Finding a company, following it, and removing it."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from fastapi.responses import RedirectResponse

from tieout.errors import TieoutError
from tieout.filings import companies, watchlist
from tieout.filings.edgar.lookup import Lookup
from tieout.logs import redact
from tieout.pipeline import removal, schedule
from tieout.web import failures, links
from tieout.web.access import ADMIN
from tieout.web.path_parameters import LONGEST_NAME, NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import CurrentSite, Read, Store

router = APIRouter()


@router.get("/find")
def find(
    page: Render, read: Read, db: Store, q: Annotated[str, Query(max_length=LONGEST_NAME)] = ""
) -> Response:
    typed = q.strip()
    if not typed:
        return RedirectResponse("/", 303)
    if stored := db.run(companies.matching, typed):
        return RedirectResponse(links.company(stored.cik), 303)
    return page("find.html", typed=typed, matches=read.find_companies(typed), refusal="")


@router.post("/watchlist", dependencies=ADMIN)
def follow(
    page: Render,
    read: Read,
    site: CurrentSite,
    company: Annotated[str, Form(max_length=LONGEST_NAME)],
) -> Response:
    db, typed = site.db, company.strip()
    try:
        found = (
            Lookup(db, site.edgar).company(typed) if site.edgar else db.run(companies.find, typed)
        )
    except TieoutError as error:
        values = {"matches": read.find_companies(typed), "refusal": redact(str(error))}
        return page("find.html", failures.status_of(error), typed=typed, **values)
    db.run(schedule.follow, [found])
    return RedirectResponse(links.company(found.cik), 303)


@router.post("/companies/{company}/unfollow", dependencies=ADMIN)
def unfollow(db: Store, company: NamedCompany) -> Response:
    db.run(watchlist.remove, company.cik)
    return RedirectResponse(links.company(company.cik), 303)


@router.get("/companies/{company}/remove")
def confirm_removal(page: Render, db: Store, company: NamedCompany) -> Response:
    return page("company/remove.html", company=company, held=db.run(removal.held, company.cik))


@router.post("/companies/{company}/remove", dependencies=ADMIN)
def remove(db: Store, company: NamedCompany) -> Response:
    db.run(removal.remove, company)
    return RedirectResponse("/", 303)
