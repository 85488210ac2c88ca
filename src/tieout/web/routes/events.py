"""The outbox as server-sent events."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Annotated

import anyio
from fastapi import APIRouter, Depends, Header, HTTPException, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field

from tieout.db import Connection, StoreUnavailableError
from tieout.jobs import outbox
from tieout.jobs.models import Event
from tieout.web.background import LOOK_EVERY
from tieout.web.site import CurrentSite

MOST_STREAMS = 1000

router = APIRouter(tags=["Advisory"])

_Topic = Annotated[str, Field(pattern=r"^[\w.-]{1,100}$")]


async def _start(
    site: CurrentSite, last_event_id: Annotated[int | None, Header(ge=0)] = None
) -> AsyncIterator[int]:
    """Settled before the response begins, so that a client that has connected misses nothing."""
    if site.background.streams >= MOST_STREAMS:
        raise HTTPException(503, f"This process already serves {MOST_STREAMS:,} event streams.")
    site.background.streams += 1
    try:
        latest = await site.background.run(lambda: site.db.run(outbox.latest_position))
        # An id past the end is from before a restore, and would hide the events up to it.
        yield latest if last_event_id is None else min(last_event_id, latest)
    finally:
        site.background.streams -= 1


@router.get("/events", response_class=EventSourceResponse)
async def events(
    site: CurrentSite,
    position: Annotated[int, Depends(_start)],
    topics: Annotated[list[_Topic] | None, Query(alias="topic", max_length=20)] = None,
) -> AsyncIterator[ServerSentEvent]:
    """What happens from now on, or since `Last-Event-ID`. Each event is named for its topic."""
    # With this id, a client that reconnects before any event still gets what it missed.
    yield ServerSentEvent(comment="connected", id=str(position))
    while not site.stopping.is_set():
        found: list[Event] = []
        with suppress(StoreUnavailableError):
            if await site.background.latest_event(site.db) > position:
                found, position = await site.background.run(
                    site.db.run, _since, position, topics or ()
                )
        for event in found:
            yield ServerSentEvent(event=event.topic, id=str(event.position), data=event.payload)
        if not found:
            await anyio.sleep(LOOK_EVERY)


def _since(conn: Connection, position: int, topics: Sequence[str]) -> tuple[list[Event], int]:
    """The next events of these topics, and the position to read on from."""
    end = outbox.latest_position(conn)
    found = outbox.read(conn, position, topics=topics)
    return found, found[-1].position if found else end
