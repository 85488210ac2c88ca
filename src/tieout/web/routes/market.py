"""Market messages over HTTP: the same intake as Kafka's, with no broker."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Response
from pydantic import Field, SkipValidation

from tieout.advisory import intake
from tieout.advisory.messages import RECOMMENDATIONS, SIGNALS, Recommendation, Signal, Wire
from tieout.advisory.models import Rejection
from tieout.web.access import ADMIN
from tieout.web.site import CurrentSite, Site

MOST_MESSAGES = 1000


class SkippedMessage(Wire):
    index: int
    reason: str


class Taken(Wire):
    accepted: int = Field(description="Valid messages. A late or repeated one changes nothing.")
    enqueued: int = Field(description="Note jobs that they triggered.")
    rejected: list[SkippedMessage]


_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"description": f"Over {MOST_MESSAGES:,} messages, or over 1 MiB."},
    422: {"model": Taken, "description": "No message was valid."},
}
router = APIRouter(prefix="/market", tags=["Advisory"], dependencies=ADMIN, responses=_REFUSALS)


# Each message is validated alone, so that a bad one costs no other its place.
@router.post("/signals", status_code=202)
async def signals(
    body: Annotated[SkipValidation[Signal | list[Signal]], Body()],
    site: CurrentSite,
    response: Response,
) -> Taken:
    """Take one signal or a list. A bad one is recorded and skipped."""
    return await site.background.run(_take, SIGNALS, body, site, response)


@router.post("/recommendations", status_code=202)
async def recommendations(
    body: Annotated[SkipValidation[Recommendation | list[Recommendation]], Body()],
    site: CurrentSite,
    response: Response,
) -> Taken:
    """Take one recommendation or a list. A bad one is recorded and skipped."""
    return await site.background.run(_take, RECOMMENDATIONS, body, site, response)


def _take(topic: str, body: object, site: Site, response: Response) -> Taken:
    if isinstance(body, bytes):
        raise HTTPException(415, "Send the messages with `Content-Type: application/json`.")
    sent = body if isinstance(body, list) else [body]
    if len(sent) > MOST_MESSAGES:
        raise HTTPException(413, f"Send at most {MOST_MESSAGES:,} messages in one request.")
    batch = [
        intake.read(topic, json.dumps(each).encode(), f"HTTP item {i}")
        for i, each in enumerate(sent)
    ]
    enqueued = site.db.run(intake.take, site.policy, batch)
    rejected = [
        SkippedMessage(index=index, reason=each.reason)
        for index, each in enumerate(batch)
        if isinstance(each, Rejection)
    ]
    if rejected and len(rejected) == len(batch):
        response.status_code = 422
    return Taken(accepted=len(batch) - len(rejected), enqueued=enqueued, rejected=rejected)
