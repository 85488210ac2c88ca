"""The `calculate` tool."""

from typing import Annotated

from pydantic import Field

from tieout.answers.queries import CalculatingQueries
from tieout.answers.shapes import CalculationJson
from tieout.core.amounts.models import Unit
from tieout.errors import PermanentError
from tieout.mcp.companies import CompanyName
from tieout.queries.shapes import DecimalText, Shape


class CalculatedJson(Shape):
    value: DecimalText | None
    """Of a single expression. Several are in the calculation's table."""
    unit: Unit | None
    currency: str | None
    calculation: CalculationJson


def calculate(
    read: CalculatingQueries,
    company: CompanyName,
    expressions: Annotated[list[str], Field(min_length=1, max_length=24)],
) -> CalculatedJson:
    """Work out figures by code, with the working and each source. Use it for all arithmetic.

    Terms are the metric keys of `financials`, segment("Cloud", revenue), line("Advertising
    expense") for any tagged concept or row, guidance_low(revenue), guidance_high(revenue) and
    insider_selling("3 months"). Examples: (capex / revenue)[FY2024], growth(revenue)[Q2 FY2025],
    cagr(revenue, 3), ltm(free_cash_flow), sum(buybacks[FY2022:FY2024]). Percentages are fractions.
    """
    answer = read.calculate(company, *expressions)
    if answer.calculation is None:
        raise PermanentError(answer.verdict)
    return CalculatedJson(
        value=answer.value,
        unit=answer.unit,
        currency=answer.currency,
        calculation=CalculationJson.of(answer.calculation),
    )
