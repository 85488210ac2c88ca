"""The pages. Each module has one `router`."""

from tieout.web.pages import (
    advisory,
    changes,
    company,
    earnings,
    filings,
    financials,
    home,
    insiders,
    letters,
    market,
    reference,
    search,
    series,
    signin,
    statements,
    status,
)

ROUTERS = (
    home.router,
    company.router,
    changes.router,
    earnings.router,
    financials.router,
    statements.router,
    series.router,
    insiders.router,
    filings.router,
    letters.router,
    market.router,
    search.router,
    advisory.router,
    status.router,
    signin.router,
    reference.router,
)
