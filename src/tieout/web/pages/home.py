"""The watchlist, and finding or adding a company."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from fastapi.responses import RedirectResponse

from tieout.db import Connection
from tieout.errors import TieoutError
from tieout.filings import companies, watchlist
from tieout.filings.edgar.lookup import Lookup
from tieout.logs import redact
from tieout.pipeline import schedule
from tieout.web import failures, links
from tieout.web.access import ADMIN
from tieout.web.rendering import Render
from tieout.web.site import CurrentSite, Store
from tieout.web.subjects import LONGEST_NAME, NamedCompany
from tieout.web.views import roster, timeline

router = APIRouter()

_NEWS = 10


@router.get("/")
def home(page: Render, db: Store) -> Response:
    def read(conn: Connection) -> dict[str, object]:
        return {"standings": roster.roster(conn), "news": timeline.news(conn, _NEWS)}

    return page("home.html", **db.run(read))


@router.get("/find")
def find(
    page: Render, db: Store, q: Annotated[str, Query(max_length=LONGEST_NAME)] = ""
) -> Response:
    typed = q.strip()
    if not typed:
        return RedirectResponse("/", 303)
    if stored := db.run(companies.matching, typed):
        return RedirectResponse(links.company(stored.cik), 303)
    return page("find.html", typed=typed, matches=db.run(roster.matches, typed), refusal="")


@router.post("/watchlist", dependencies=ADMIN)
def follow(
    page: Render, site: CurrentSite, company: Annotated[str, Form(max_length=LONGEST_NAME)]
) -> Response:
    db, typed = site.db, company.strip()
    try:
        found = (
            Lookup(db, site.edgar).company(typed) if site.edgar else db.run(companies.find, typed)
        )
    except TieoutError as error:
        values = {"matches": db.run(roster.matches, typed), "refusal": redact(str(error))}
        return page("find.html", failures.status_of(error), typed=typed, **values)
    db.run(schedule.follow, [found])
    return RedirectResponse(links.company(found.cik), 303)


@router.post("/companies/{company}/unfollow", dependencies=ADMIN)
def unfollow(db: Store, company: NamedCompany) -> Response:
    db.run(watchlist.remove, company.cik)
    return RedirectResponse(links.company(company.cik), 303)
