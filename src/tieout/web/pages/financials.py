"""Statements, the source of each figure, and the spreadsheets."""

import re
from datetime import date
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from tieout.filings.models import Company, Filing
from tieout.filings.store import filings_of
from tieout.financials import display, export
from tieout.financials.models import FiledFact
from tieout.web.rendering import Render
from tieout.web.site import Store
from tieout.web.subjects import NamedCompany
from tieout.web.views import charts, figures, reading

router = APIRouter(prefix="/companies/{company}")

_COLUMNS = 8
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.get("/financials")
def statements_page(
    page: Render,
    db: Store,
    company: NamedCompany,
    view: Literal["annual", "quarterly"] = "annual",
    everything: Annotated[bool, Query(alias="all")] = False,
) -> Response:
    statements = figures.statements(db, company.cik)
    available = statements.years if view == "annual" else statements.quarters
    periods = available if everything else available[-_COLUMNS:]
    lines = statements.lines(periods)
    return page(
        "financials.html",
        company=company,
        view=view,
        statements=statements,
        periods=periods,
        hidden=len(available) - len(periods),
        lines=lines,
        mix=figures.revenue_mix(statements, periods),
        scale=display.Scale.fitting(value for _, cells in lines for value in cells if value),
        charts=charts.charts(statements, periods),
        display=display,
    )


@router.get("/financials/{metric}/{fiscal_period}/{end}")
def figure(
    page: Render, db: Store, company: NamedCompany, metric: str, fiscal_period: str, end: date
) -> Response:
    statements = figures.statements(db, company.cik)
    periods = (*statements.years, *statements.quarters)
    period = next((p for p in periods if (p.fiscal_period, p.end) == (fiscal_period, end)), None)
    value = statements.get(metric, period) if period else None
    if value is None:
        raise HTTPException(404, f"The statements of {company.name} have no such figure.")
    parse_id, block_id = value.source.parse_id, value.source.block_id
    blocks = []
    if parse_id is not None and block_id is not None and not value.is_derived:
        blocks = db.run(reading.around, parse_id, block_id)
    known = {filing.accession: filing for filing in db.run(filings_of, company.cik)}

    def filing_of(fact: FiledFact) -> Filing:
        """Company facts reach further back than the filings that are listed."""
        unlisted = Filing(company.cik, fact.accession, fact.form, fact.filed)
        return known.get(fact.accession, unlisted)

    return page(
        "figure.html",
        company=company,
        value=value,
        filing_of=filing_of,
        table=reading.laid_out(blocks),
        focus=reading.Focus(block_id),
        in_words=partial(
            display.in_words, measure=value.metric.measure, currency=statements.currency
        ),
    )


@router.get("/financials.csv")
def as_csv(db: Store, company: NamedCompany) -> Response:
    content = export.to_csv(figures.statements(db, company.cik))
    return Response(content, media_type="text/csv", headers=_saved_as(company, "csv"))


@router.get("/financials.xlsx")
def as_xlsx(db: Store, company: NamedCompany) -> Response:
    content = export.to_xlsx(figures.statements(db, company.cik), company.name)
    return Response(content, media_type=_XLSX, headers=_saved_as(company, "xlsx"))


def _saved_as(company: Company, suffix: str) -> dict[str, str]:
    name = re.sub(r"[^\w-]", "_", company.symbol, flags=re.ASCII)
    return {"Content-Disposition": f'attachment; filename="{name}-financials.{suffix}"'}
