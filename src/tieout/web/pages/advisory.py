"""Advisory notes as they arrive, and the switches of the service."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response
from fastapi.responses import RedirectResponse

from tieout.advisory import policy, service, store
from tieout.advisory.policy import Overrides, TriggerMode
from tieout.db import Connection
from tieout.web import links
from tieout.web.access import ADMIN
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import CurrentSite
from tieout.web.views import advisory_notes

router = APIRouter()

_LATEST_REJECTIONS = 5


@router.get("/advisory")
def advisory_page(page: Render, site: CurrentSite) -> Response:
    def read(conn: Connection) -> dict[str, object]:
        overview = service.overview(conn, site.policy)
        return {
            "overview": overview,
            "requests": advisory_notes.requests(conn, overview.policy),
            "notes": store.latest_notes(conn),
            "rejections": store.rejections(conn, _LATEST_REJECTIONS),
        }

    modes, settings = list(TriggerMode), policy.SETTINGS
    return page("advisory.html", modes=modes, settings=settings, **site.db.run(read))


@router.post("/notes", dependencies=ADMIN)
def request_note(site: CurrentSite, symbol: Annotated[str, Form()]) -> Response:
    site.db.run(service.request_from_site, site.policy, symbol)
    return RedirectResponse("/advisory", 303)


@router.post("/notes/remove", dependencies=ADMIN)
def remove_symbol(site: CurrentSite, symbol: Annotated[str, Form()]) -> Response:
    site.db.run(service.remove, symbol)
    return RedirectResponse("/advisory", 303)


@router.post("/notes/brief", dependencies=ADMIN)
def request_brief(site: CurrentSite) -> Response:
    if not site.db.run(service.brief, site.policy):
        raise HTTPException(409, "No followed company has a ticker. Add one to the watchlist.")
    return RedirectResponse("/advisory", 303)


@router.post("/notes/switches", dependencies=ADMIN)
def set_switches(
    site: CurrentSite,
    trigger_mode: Annotated[TriggerMode, Form()],
    trigger_mode_was: Annotated[TriggerMode, Form()],
    enabled_was: Annotated[bool, Form()],
    worker_enabled_was: Annotated[bool, Form()],
    enabled: Annotated[bool, Form()] = False,
    worker_enabled: Annotated[bool, Form()] = False,
) -> Response:
    """Only what the reader changed is saved: the rest may have been set elsewhere since."""
    chosen = {
        "enabled": (enabled_was, enabled),
        "worker_enabled": (worker_enabled_was, worker_enabled),
        "trigger_mode": (trigger_mode_was, trigger_mode),
    }
    changed = {name: now for name, (was, now) in chosen.items() if now != was}
    site.db.run(policy.override, Overrides.model_validate(changed))
    return RedirectResponse("/advisory", 303)


@router.get("/companies/{company}/note")
def company_note(
    page: Render, site: CurrentSite, company: NamedCompany, job: int | None = None
) -> Response:
    return page("company/note.html", company=company, note_panel=_note_panel(site, company, job))


@router.post("/companies/{company}/note", dependencies=ADMIN)
def request_company_note(site: CurrentSite, company: NamedCompany) -> Response:
    job = site.db.run(service.request_from_site, site.policy, _note_panel(site, company).symbol)
    return RedirectResponse(links.company(company.cik, "note", job=job.id), 303)


def _note_panel(
    site: CurrentSite, company: NamedCompany, awaited: int | None = None
) -> advisory_notes.NotePanel:
    if note_panel := site.db.run(advisory_notes.note_panel, site.policy, company, awaited):
        return note_panel
    raise HTTPException(404, f"{company.name} has no ticker, so it has no advisory notes.")
