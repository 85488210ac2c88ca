"""The `financials` tool."""

from datetime import date
from typing import Annotated

from pydantic import Field

from tieout.errors import TieoutError
from tieout.financials import display
from tieout.financials.models import Value
from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.queries.shapes import DecimalText, Shape


class BriefValueJson(Shape):
    metric: str
    period: str
    end: date
    value: DecimalText
    accession: str
    note: str | None = Field(None, exclude_if=lambda note: note is None)
    """How it was derived, restated or adjusted, if it was."""


class BriefFinancialsJson(Shape):
    currency: str
    rows: list[BriefValueJson]


def financials(
    read: Queries,
    company: CompanyName,
    metrics: Annotated[
        list[str] | None, Field(description="Such as revenue or eps_diluted. All by default.")
    ] = None,
    years: Annotated[int, Field(ge=1, le=40)] = 3,
    quarterly: bool = False,
) -> BriefFinancialsJson:
    """Income statement, balance sheet, cash flow and margins. Ratios are fractions."""
    statements = read.financials(company, years=years)
    known = list(dict.fromkeys(value.metric.key for value in statements.values))
    if unknown := [metric for metric in metrics or () if metric not in known]:
        raise TieoutError(f"{company} has no {unknown[0]}. It has: {', '.join(known)}.")
    rows = [
        _row(value, statements.currency)
        for value in statements.values
        if value.period.is_quarter == quarterly and value.metric.key in (metrics or known)
    ]
    return BriefFinancialsJson(currency=statements.currency, rows=rows)


def _row(value: Value, currency: str) -> BriefValueJson:
    is_adjusted = value.is_derived or display.marks(value)
    return BriefValueJson(
        metric=value.metric.key,
        period=value.period.label,
        end=value.period.end,
        value=value.amount,
        accession=value.accession,
        note=display.provenance(value, currency) if is_adjusted else None,
    )
