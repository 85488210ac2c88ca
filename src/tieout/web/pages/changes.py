"""The redline of two filings, and one topic's history."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response

from tieout.web import links
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Read

router = APIRouter()

Layout = Literal["inline", "side"]


@router.get("/companies/{company}/changes")
def redline(
    page: Render,
    read: Read,
    company: NamedCompany,
    new: str = "",
    old: str = "",
    layout: Layout = "inline",
) -> Response:
    chosen = read.filing(company, new) if new else read.last_changed_filing(company)
    stored = chosen and read.ready_changes(chosen, old)
    return page(
        "company/changes.html",
        company=company,
        choices=read.comparable_filings(company),
        chosen=stored.filing if stored else chosen,
        is_ad_hoc=bool(old),
        stored=stored,
        later_flags=read.flags_since(chosen) if chosen else [],
        layout=layout,
        link=partial(links.passage, company.cik),
    )


@router.get("/companies/{company}/topics/{key}")
def topic(page: Render, read: Read, company: NamedCompany, key: str) -> Response:
    history = read.topic_history(company, key)
    link = partial(links.passage, company.cik)
    return page("company/topic.html", company=company, history=history, link=link)
