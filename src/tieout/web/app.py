"""The application: every router, behind the guards."""

from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles

from tieout.web import failures, pages
from tieout.web.guards import Guards
from tieout.web.routes import admin, advisory, api, events, feed, health, market
from tieout.web.site import Site

_LARGEST_BODY = 2**20

_FOR_PROGRAMS: list[APIRouter] = [
    admin.router,
    advisory.router,
    market.router,
    events.router,
    health.router,
    *api.ROUTERS,
    feed.router,
]


def create_app(site: Site) -> FastAPI:
    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(
        title="Tieout",
        version=version("tieout"),
        docs_url=None,
        redoc_url=None,
        max_body_size=_LARGEST_BODY,
    )
    app.state.site = site
    app.add_middleware(Guards, allowed_hosts=site.allowed_hosts)
    failures.install(app)
    for router in _FOR_PROGRAMS:
        app.include_router(router)
    for router in pages.ROUTERS:
        app.include_router(router, include_in_schema=False)
    app.mount(
        "/static", StaticFiles(packages=[("tieout.web", "static"), ("tieout.render", "static")])
    )
    return app
