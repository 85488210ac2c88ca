"""The redline of two filings, and one topic's history."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response

from tieout.changes import store as changes
from tieout.web import links
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Read, Store

router = APIRouter()

Layout = Literal["inline", "side"]


async def _layout(request: Request, layout: Layout | None = None) -> Layout:
    """As the address says, or else as this browser last chose."""
    return layout or ("side" if request.cookies.get("layout") == "side" else "inline")


_Layout = Annotated[Layout, Depends(_layout)]


@router.get("/companies/{company}/changes")
def redline(
    page: Render,
    read: Read,
    db: Store,
    company: NamedCompany,
    layout: _Layout,
    new: str = "",
    old: str = "",
) -> Response:
    chosen = read.filing(company, new) if new else read.last_changed_filing(company)
    against = read.filing(company, old) if old else None
    is_itself = against is not None and against == chosen
    stored = read.ready_changes(chosen, old) if chosen and not is_itself else None
    return page(
        "company/changes.html",
        400 if is_itself else 200,
        company=company,
        choices=read.comparable_filings(company),
        # Of a chosen pair, the later is always the one that is shown as new.
        chosen=stored.filing if stored else chosen,
        against=stored.earlier[0] if stored and against else against,
        stored=stored,
        with_history=db.run(changes.topic_keys, company.cik),
        later_flags=read.flags_since(chosen) if chosen else [],
        layout=layout,
        link=partial(links.passage, company.cik),
    )


@router.get("/companies/{company}/topics/{key}")
def topic(page: Render, read: Read, company: NamedCompany, key: str, layout: _Layout) -> Response:
    return page(
        "company/topic.html",
        company=company,
        history=read.topic_history(company, key),
        layout=layout,
        link=partial(links.passage, company.cik),
    )
