"""What the pages show, as JSON. A route's return type is its schema in OpenAPI."""

from tieout.web.routes.api import (
    changes,
    companies,
    earnings,
    financials,
    insiders,
    letters,
    market,
    research,
    search,
    series,
    statements,
    status,
    tables,
)

ROUTERS = (
    companies.router,
    research.router,
    changes.router,
    financials.router,
    statements.router,
    earnings.router,
    series.router,
    tables.router,
    letters.router,
    insiders.router,
    market.router,
    search.router,
    status.router,
)
