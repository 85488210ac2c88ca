"""What the web process has, and how a route asks for it."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from tieout.db import Database
from tieout.search.embedders import Embedder

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class Site:
    db: Database
    admin_token: str = field(repr=False)
    allowed_hosts: Sequence[str] = LOOPBACK_HOSTS
    embedder: Embedder | None = None
    stopping: threading.Event = field(default_factory=threading.Event)
    """Set when the process is asked to stop, so that endless responses can end."""


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


# Coroutines, since FastAPI would hand a plain function to a thread.
async def _site(request: Request) -> Site:
    return site_of(request)


async def _db(request: Request) -> Database:
    return site_of(request).db


CurrentSite = Annotated[Site, Depends(_site)]
Store = Annotated[Database, Depends(_db)]
