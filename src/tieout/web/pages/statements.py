"""Statements as reported, and each line of them by itself."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from tieout.financials.display import MARKS
from tieout.financials.reported import display
from tieout.financials.reported.models import Frequency, StatementKind
from tieout.render import charts
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Read

router = APIRouter(prefix="/companies/{company}/statements")

_YEARS_SHOWN = {Frequency.YEAR: 8}
_FREQUENCIES = {
    Frequency.YEAR: "Annual",
    Frequency.QUARTER: "Quarterly",
    Frequency.YEAR_TO_DATE: "Year to date",
    Frequency.LAST_TWELVE_MONTHS: "Twelve months",
}


@router.get("")
def statements_page(
    page: Render,
    read: Read,
    company: NamedCompany,
    by: Frequency = Frequency.YEAR,
    everything: Annotated[bool, Query(alias="all")] = False,
) -> Response:
    years = None if everything else _YEARS_SHOWN.get(by, 2)
    statements = read.statements(company, by=by, years=years)
    # The statement of equity is the same in every view, and alone would pass for the others.
    has_columns = any(statement.kind is not StatementKind.EQUITY for statement in statements)
    return page(
        "company/financials/statements.html",
        company=company,
        by=by,
        frequencies=_FREQUENCIES,
        years=years,
        statements=statements if has_columns else (),
        display=display,
        marks={mark: MARKS[mark] for mark in "drs"},
    )


@router.get("/{line_id}")
def line_page(
    page: Render,
    read: Read,
    company: NamedCompany,
    line_id: str,
    by: Frequency = Frequency.YEAR,
    end: date | None = None,
) -> Response:
    """Its chart and its values. With `end`, the working of that one value comes first."""
    for statement in read.statements(company, by=by):
        lines = dict(zip(display.line_ids(statement), statement.lines, strict=True))
        if statement.kind is not StatementKind.EQUITY and (line := lines.get(line_id)):
            cells = zip(statement.columns, line.values, strict=True)
            dated = [(column.period, value) for column, value in cells if column.period]
            amounts = [value.amount if value else None for _, value in dated]
            chart = charts.chart(
                _FREQUENCIES[by], {line.label: amounts}, [period for period, _ in dated]
            )
            return page(
                "company/financials/line.html",
                company=company,
                statement=statement,
                line=line,
                chart=chart,
                values=[
                    (p, value) for p, value in reversed(dated) if value and end in (None, p.end)
                ],
                display=display,
            )
    raise HTTPException(404, f"The statements of {company.name} have no such line.")
