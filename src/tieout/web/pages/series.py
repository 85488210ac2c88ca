"""Segments and KPIs, and any one series with its chart and the source of each value."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from tieout.core.amounts.formatting import in_full
from tieout.core.periods.models import Period
from tieout.financials.display import MARKS
from tieout.financials.series import display
from tieout.financials.series.models import Series, columns_of
from tieout.render import charts
from tieout.web.path_parameters import LONGEST_NAME, NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Read

router = APIRouter(prefix="/companies/{company}")

_MOST_MATCHES = 12
_MOST_CHARTED = 20
_COLUMNS = 8


@router.get("/segments")
def segments_page(
    page: Render,
    read: Read,
    company: NamedCompany,
    view: Literal["annual", "quarterly"] = "annual",
    everything: Annotated[bool, Query(alias="all")] = False,
) -> Response:
    grids = display.grids(
        read.segments(company),
        read.kpis(company),
        quarterly=view == "quarterly",
        most=None if everything else _COLUMNS,
    )
    return page(
        "company/financials/segments.html",
        company=company,
        view=view,
        everything=everything,
        grids=list(grids),
        display=display,
        marks={mark: MARKS[mark] for mark in "drs"},
    )


@router.get("/series")
def series_page(
    page: Render,
    read: Read,
    company: NamedCompany,
    words: Annotated[str, Query(max_length=LONGEST_NAME)] = "",
    row: Annotated[str, Query(max_length=LONGEST_NAME)] = "",
    period: str = "",
) -> Response:
    """`period` is the label of the value to mark."""
    matches = read.series(company, words)[:_MOST_MATCHES]
    shown = matches[0] if matches else None
    if row:
        remainders = (table.remainder for table in read.segments(company) if table.remainder)
        shown = next((s for s in (*read.series(company), *remainders) if s.id == row), None)
        if shown is None:
            raise HTTPException(404, f"The filings of {company.name} have no such series now.")
    return page(
        "company/financials/series.html",
        company=company,
        words=words,
        period=period,
        series=shown,
        others=[each for each in matches if each is not shown],
        charts=_charts(shown) if shown else [],
        in_full=in_full,
    )


def _charts(series: Series) -> list[charts.Chart]:
    views = {"Quarters": True, "Years": False}
    periods = {title: columns_of([series], quarterly=each) for title, each in views.items()}
    return [
        _chart(title, series, columns[-_MOST_CHARTED:])
        for title, columns in periods.items()
        if len(columns) > 1
    ]


def _chart(title: str, series: Series, periods: list[Period]) -> charts.Chart:
    amounts = [value.amount if value else None for value in map(series.at, periods)]
    return charts.chart(title, {series.title: amounts}, periods)
