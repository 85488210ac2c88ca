"""Templates, and the few things that all of them may use."""

import re
from datetime import UTC, date, datetime
from importlib.metadata import version
from secrets import token_hex
from typing import Annotated

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from jinja2 import PackageLoader

from tieout.advisory.models import DISCLAIMER
from tieout.core.forms import FORMS, item_name
from tieout.render import html
from tieout.text.lists import counted
from tieout.web import access, links
from tieout.web.tabs import COMPANY_TABS
from tieout.web.views.page_index import PageIndex

_UNITS = ((86_400, "d"), (3_600, "h"), (60, "min"))


def _day(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def _span(seconds: float) -> str:
    size, unit = next(((size, unit) for size, unit in _UNITS if seconds >= size), (1, "s"))
    return f"{max(seconds, 0) // size:,.0f} {unit}"


def _ago(moment: datetime) -> str:
    seconds = (datetime.now(UTC) - moment).total_seconds()
    return f"{_span(seconds)} ago" if seconds >= 5 else "just now"


def _share(fraction: float) -> str:
    return "<1%" if 0 < fraction < 0.01 else f"{fraction:.0%}"


def _shorten(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    return (text[:most].rpartition(" ")[0] or text[:most]).rstrip(",;:") + "…"


# Scripts put parts of one page into another, so ids are random.
templates = html.environment(PackageLoader("tieout.web"), ids=iter(lambda: token_hex(6), None))
templates.globals.update(
    disclaimer=DISCLAIMER,
    links=links,
    company_tabs=COMPANY_TABS,
    version=version("tieout"),
    item_name=item_name,
    PageIndex=PageIndex,
    searchable_forms=[form for form in FORMS if form.is_searchable],
)
templates.filters.update(
    day=_day, span=_span, ago=_ago, share=_share, counted=counted, shorten=_shorten
)


class Page:
    """Renders a template for one request."""

    def __init__(self, request: Request) -> None:
        self._request = request

    def __call__(self, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
        markup = templates.get_template(template).render(
            csrf=access.csrf_token(self._request),
            here=self._here(),
            **values,
        )
        return HTMLResponse(markup, status, {"Cache-Control": "private, no-cache"})

    def _here(self) -> str:
        """The page that the reader is on: after a form, the one that it was sent from."""
        url = self._request.url
        if self._request.method != "GET":
            referer = self._request.headers.get("referer", "")
            sent_from = re.fullmatch(rf"https?://{re.escape(url.netloc)}(/(?![/\\]).*)", referer)
            return sent_from[1] if sent_from else "/"
        return f"{url.path}?{url.query}" if url.query else url.path


Render = Annotated[Page, Depends()]
