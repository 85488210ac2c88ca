"""Asking for an advisory note, and reading the latest."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from fastapi import APIRouter, HTTPException, Response
from pydantic import Field

from tieout.advisory import policy, service, shapes, store
from tieout.advisory.messages import Symbol, Wire
from tieout.advisory.policy import SwitchedOffError
from tieout.advisory.symbols import SymbolFinder
from tieout.db import Connection
from tieout.web.access import ADMIN
from tieout.web.site import CurrentSite, Store

router = APIRouter(prefix="/advisory", tags=["Advisory"])

SWITCHED_OFF: dict[int | str, dict[str, Any]] = {
    503: {"description": "The policy refuses it. `detail` says how to turn it on."}
}


@contextmanager
def refusing_when_off() -> Iterator[None]:
    try:
        yield
    except SwitchedOffError as error:
        raise HTTPException(503, str(error)) from None


class NoteRequest(Wire):
    symbol: Symbol


class Requested(Wire):
    job_id: int | None = None
    existing_job_id: int | None = None
    warning: str | None = Field(None, description="Why the job will wait, if it will.")


class LatestNote(shapes.WholeNote):
    status: Literal["ready"] = "ready"
    has_pending_job: bool


class NoNote(Wire):
    status: Literal["no-advisory"] = "no-advisory"
    symbol: str
    has_pending_job: bool


@router.post(
    "/request",
    status_code=202,
    dependencies=ADMIN,
    response_model_exclude_none=True,
    responses={200: {"model": Requested, "description": "One already waits or runs."}}
    | SWITCHED_OFF,
)
def request_note(request: NoteRequest, site: CurrentSite, response: Response) -> Requested:
    """Ask for an advisory note. `llm.advisory.ready` announces it."""
    with refusing_when_off():
        job = site.db.run(service.request_from_site, site.policy, request.symbol)
    warning = site.db.run(policy.in_force, site.policy).why_parked
    if job.is_new:
        return Requested(job_id=job.id, warning=warning)
    response.status_code = 200
    return Requested(existing_job_id=job.id, warning=warning)


@router.get("/{symbol:path}")
def latest_note(symbol: Symbol, db: Store) -> LatestNote | NoNote:
    """The symbol's latest advisory note, with its citations and the messages behind it."""
    return db.run(_latest, symbol)


@router.delete("/{symbol:path}", status_code=204, dependencies=ADMIN)
def remove_symbol(symbol: Symbol, db: Store) -> None:
    """Delete the symbol, its advisory notes and any request. Its next message tracks it again."""
    if not db.run(service.remove, symbol):
        raise HTTPException(404, f"{symbol} has no advisory note, signal or request to remove.")


def _latest(conn: Connection, typed: str) -> LatestNote | NoNote:
    symbol = SymbolFinder(conn).symbol(typed)
    # In this order: a job that ends between the two must not look like neither a job nor a note.
    is_pending = service.has_pending_job(conn, symbol)
    note = store.latest_note(conn, symbol)
    if note is None:
        return NoNote(symbol=typed, has_pending_job=is_pending)
    return LatestNote(**dict(shapes.whole(note)), has_pending_job=is_pending)
