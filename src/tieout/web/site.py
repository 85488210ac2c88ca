"""What the web process has, and how a route asks for it."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from tieout.advisory.policy import Policy
from tieout.db import Database
from tieout.edgar.client import Edgar
from tieout.queries.service import Queries
from tieout.search.searcher import Searcher
from tieout.web.background import Background

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class Site:
    db: Database
    admin_token: str = field(repr=False)
    allowed_hosts: Sequence[str] = LOOPBACK_HOSTS
    searcher: Searcher | None = None
    """Without one, search is by keyword alone."""
    edgar: Edgar | None = None
    """Only asked which company a ticker means. Without it, only stored ones can be followed."""
    stopping: threading.Event = field(default_factory=threading.Event)
    """Set when the process is asked to stop, so that endless responses can end."""
    policy: Policy = field(default_factory=Policy)
    """The advisory policy of this process's environment, which the stored row overrides."""
    background: Background = field(default_factory=Background)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


# Coroutines, since FastAPI would hand a plain function to a thread.
async def _site(request: Request) -> Site:
    return site_of(request)


async def _db(request: Request) -> Database:
    return site_of(request).db


async def _read(request: Request) -> Queries:
    site = site_of(request)
    return Queries(site.db, site.searcher)


CurrentSite = Annotated[Site, Depends(_site)]
Store = Annotated[Database, Depends(_db)]
Read = Annotated[Queries, Depends(_read)]
