"""The watchlist, and what has happened on it since the reader last looked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from tieout.financials.earnings.summary import in_brief
from tieout.ownership import news, wording
from tieout.pipeline import status
from tieout.queries.companies import Standing
from tieout.queries.service import Queries
from tieout.web.rendering import Render
from tieout.web.site import Read, Store
from tieout.web.views import updates
from tieout.web.views.updates import MOST_UPDATES, SeenUpdates

router = APIRouter()

_PAGE_SIZE = 50
_EARLIER_UPDATES = 6
_VISIT = timedelta(minutes=30)
_YEAR = timedelta(days=365)
_PageNumber = Annotated[int, Query(ge=1, le=10**6)]


@dataclass(frozen=True)
class Roster:
    """One page of a ranked list of companies."""

    rows: Sequence[Standing]
    number: int
    has_more: bool


@router.get("/")
def home(
    request: Request,
    page: Render,
    read: Read,
    db: Store,
    watched: _PageNumber = 1,
    others: _PageNumber = 1,
) -> Response:
    followed, stored = _roster(read, watched, is_watched=True), _roster(read, others, False)
    ciks = [it.company.cik for it in (*followed.rows, *stored.rows)]
    latest = updates.latest(read.news(MOST_UPDATES), db.run(news.latest_buying, MOST_UPDATES))
    shown = SeenUpdates.of(latest)
    seen = _seen_before(request) or shown
    new = [update for update in latest if update not in seen]
    earlier = [update for update in latest if update in seen][:_EARLIER_UPDATES]
    response = page(
        "home.html",
        watched=followed,
        others=stored,
        freshness=db.run(status.freshness_by_cik, ciks),
        new=new,
        has_more_new=len(new) == MOST_UPDATES,
        earlier=earlier,
        shown=shown,
        guidance=db.run(updates.guidance_by_cik, [*new, *earlier]),
        in_brief=in_brief,
        wording=wording,
    )
    _remember(request, response, "seen", seen, _VISIT)
    _remember(request, response, "shown", shown, _YEAR)
    return response


@router.get("/seen")
def mark_as_seen(request: Request, shown: Annotated[str, Query(max_length=1000)]) -> Response:
    """It changes only this browser's cookie, so it needs no sign-in."""
    response = RedirectResponse("/", 303)
    if seen := SeenUpdates.read(shown):
        _remember(request, response, "seen", seen, _VISIT)
    return response


def _roster(read: Queries, number: int, is_watched: bool) -> Roster:
    offset = (number - 1) * _PAGE_SIZE
    found = read.standings(limit=_PAGE_SIZE + 1, offset=offset, watched=is_watched)
    return Roster(found[:_PAGE_SIZE], number, has_more=len(found) > _PAGE_SIZE)


def _seen_before(request: Request) -> SeenUpdates | None:
    """What is new stays so for a whole visit. The next begins from what this one showed."""
    kept = (request.cookies.get(_cookie(request, name), "") for name in ("seen", "shown"))
    return next(filter(None, map(SeenUpdates.read, kept)), None)


def _remember(
    request: Request, response: Response, name: str, seen: SeenUpdates, lifetime: timedelta
) -> None:
    seconds = int(lifetime.total_seconds())
    response.set_cookie(_cookie(request, name), str(seen), seconds, httponly=True)


def _cookie(request: Request, name: str) -> str:
    """Browsers share a host's cookies among its ports, where two stores may be served."""
    return f"tieout-{name}-{request.url.port or 0}"
