"""The redline of two filings, and one topic's history."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from tieout.changes.redline import TEMPLATES
from tieout.filings.store import filings_of
from tieout.web import links
from tieout.web.rendering import Render
from tieout.web.site import Store
from tieout.web.subjects import NamedCompany
from tieout.web.views import comparing

router = APIRouter()

Layout = Literal["inline", "side"]


@router.get("/companies/{company}/changes")
def redline(
    page: Render,
    db: Store,
    company: NamedCompany,
    new: str = "",
    old: str = "",
    layout: Layout = "inline",
) -> Response:
    chosen = comparing.choose(db, company, new)
    stored = chosen and comparing.comparison(db, company, chosen, old)
    return page(
        "changes.html",
        company=company,
        choices=comparing.comparable(db.run(filings_of, company.cik)),
        chosen=stored.filing if stored else chosen,
        is_ad_hoc=bool(old),
        stored=stored,
        later_flags=comparing.flagged_since(db, chosen) if chosen else [],
        layout=layout,
        link=partial(links.passage, company.cik),
    )


@router.get("/companies/{company}/topics/{key}")
def topic(page: Render, db: Store, company: NamedCompany, key: str) -> Response:
    history = comparing.history(db, company, key)
    link = partial(links.passage, company.cik)
    return page("topic.html", company=company, history=history, link=link)


@router.get("/static/redline.css")
def redline_styles() -> Response:
    """Those of the file that `tieout changes --out` writes."""
    return FileResponse(TEMPLATES / "redline.css")
