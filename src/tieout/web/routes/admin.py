"""The advisory service's state and switches."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import Field
from pydantic.alias_generators import to_camel

from tieout.advisory import policy, service
from tieout.advisory.messages import Symbol, Wire, milliseconds
from tieout.advisory.models import Session, State
from tieout.advisory.policy import SETTINGS, Overrides, PolicySource
from tieout.web.access import ADMIN
from tieout.web.routes.advisory import SWITCHED_OFF, refusing_when_off
from tieout.web.site import CurrentSite, Store

router = APIRouter(prefix="/admin", tags=["Advisory"])


class PolicySetting(Wire):
    value: bool | float | str
    source: PolicySource


class WorkerSession(Wire):
    session_id: str
    worker_id: str | None
    provider: str | None
    model_id: str | None
    started_at: int
    ended_at: int | None
    exit_reason: str | None
    jobs_processed: int
    jobs_failed: int
    error: str | None


class ServiceState(Wire):
    state: State
    policy: dict[str, PolicySetting] = Field(description="Each setting in force, and its source.")
    runtime_config: Overrides
    pending_jobs: int = Field(description="Advisory jobs that wait or run.")
    tracked_symbols: int
    last_worker_session: WorkerSession | None
    ts: int


class Stored(Wire):
    runtime_config: Overrides


class Brief(Wire, extra="forbid"):
    symbols: list[Symbol] | None = Field(None, max_length=5000)


class Briefed(Wire):
    job_ids: list[int]
    count: int


class Woken(Wire):
    status: str = "woken"


@router.get("/state")
def state(site: CurrentSite) -> ServiceState:
    """What the service is doing, and under which settings."""
    now = site.db.run(service.overview, site.policy)
    in_force = {
        to_camel(name): PolicySetting(
            value=getattr(now.policy, name), source=now.policy.source(name)
        )
        for name in SETTINGS
    }
    return ServiceState(
        state=now.state,
        policy=in_force,
        runtime_config=now.overrides,
        pending_jobs=now.pending_jobs,
        tracked_symbols=now.tracked_symbols,
        last_worker_session=_session(now.last_session) if now.last_session else None,
        ts=milliseconds(now.at),
    )


@router.put("/state", dependencies=ADMIN)
def change_state(changes: Overrides, db: Store) -> Stored:
    """Override settings in every process. A field left out stays; null inherits again."""
    return Stored(runtime_config=db.run(policy.override, changes))


@router.post("/watchlist-brief", status_code=202, dependencies=ADMIN, responses=SWITCHED_OFF)
def watchlist_brief(site: CurrentSite, brief: Annotated[Brief | None, Body()] = None) -> Briefed:
    """Ask for an advisory note on each of the symbols or, by default, on the watchlist."""
    with refusing_when_off():
        job_ids = site.db.run(service.brief, site.policy, brief.symbols if brief else None)
    return Briefed(job_ids=job_ids, count=len(job_ids))


@router.post("/trigger-worker", dependencies=ADMIN, responses=SWITCHED_OFF)
def trigger_worker(site: CurrentSite) -> Woken:
    """Have idle workers look for a job now."""
    with refusing_when_off():
        site.db.run(service.wake_workers, site.policy)
    return Woken()


def _session(session: Session) -> WorkerSession:
    started, ended = session.started_at, session.ended_at
    times = {"started_at": milliseconds(started), "ended_at": ended and milliseconds(ended)}
    return WorkerSession.model_validate(vars(session) | times | {"session_id": session.id})
