"""Statements, the source of each figure, and the spreadsheets."""

from datetime import date
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from tieout.filings.models import Filing
from tieout.filings.store import filings_of
from tieout.financials import display
from tieout.financials.models import FiledFact
from tieout.render import charts
from tieout.render.sheets.financials import financials_csv
from tieout.render.sheets.workbook import workbook_xlsx
from tieout.web.downloads import download
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Read, Store
from tieout.web.views import reading

router = APIRouter(prefix="/companies/{company}")

_COLUMNS = 8


@router.get("/financials")
def statements_page(
    page: Render,
    read: Read,
    company: NamedCompany,
    view: Literal["annual", "quarterly"] = "annual",
    everything: Annotated[bool, Query(alias="all")] = False,
) -> Response:
    statements = read.financials(company)
    available = statements.years if view == "annual" else statements.quarters
    periods = available if everything else available[-_COLUMNS:]
    lines = statements.lines(periods)
    return page(
        "company/financials/standard.html",
        company=company,
        view=view,
        statements=statements,
        periods=periods,
        hidden=len(available) - len(periods),
        lines=lines,
        scale=display.Scale.fitting(value for _, cells in lines for value in cells if value),
        charts=charts.charts(statements, periods),
        display=display,
    )


@router.get("/financials/{metric}/{fiscal_period}/{end}")
def figure(
    page: Render,
    read: Read,
    db: Store,
    company: NamedCompany,
    metric: str,
    fiscal_period: str,
    end: date,
) -> Response:
    statements = read.financials(company)
    periods = (*statements.years, *statements.quarters)
    period = next((p for p in periods if (p.fiscal_period, p.end) == (fiscal_period, end)), None)
    value = statements.get(metric, period) if period else None
    if value is None:
        raise HTTPException(404, f"The statements of {company.name} have no such figure.")
    parse_id, block_id, cell = value.source.parse_id, value.source.block_id, value.source.cell
    blocks = []
    if parse_id is not None and block_id is not None and not value.is_derived:
        blocks = db.run(reading.around, parse_id, block_id)
    known = {filing.accession: filing for filing in db.run(filings_of, company.cik)}

    def filing_of(fact: FiledFact) -> Filing:
        """Company facts reach further back than the filings that are listed."""
        unlisted = Filing(company.cik, fact.accession, fact.form, fact.filed)
        return known.get(fact.accession, unlisted)

    return page(
        "company/financials/figure.html",
        company=company,
        value=value,
        filing_of=filing_of,
        table=reading.laid_out(blocks),
        focus=reading.Focus(block_id, cells=() if cell is None else (cell,)),
        in_words=partial(
            display.in_words, measure=value.metric.measure, currency=statements.currency
        ),
    )


@router.get("/financials.csv")
def as_csv(read: Read, company: NamedCompany) -> Response:
    content = financials_csv(company, read.financials(company), read.segments(company))
    return download(content, f"{company.symbol}-financials.csv")


@router.get("/financials.xlsx")
def as_xlsx(read: Read, company: NamedCompany) -> Response:
    content = workbook_xlsx(read.workbook(company))
    return download(content, f"{company.symbol}-financials.xlsx")
