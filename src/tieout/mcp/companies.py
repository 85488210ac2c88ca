"""The `companies` tool, and how the other tools name one."""

from typing import Annotated

from pydantic import Field

from tieout.queries.service import Queries
from tieout.queries.shapes import Shape
from tieout.queries.shapes.companies import BriefCompanyJson

CompanyName = Annotated[str | int, Field(description="A ticker, a name or a CIK.")]


class BriefCompaniesJson(Shape):
    companies: list[BriefCompanyJson]


def companies(read: Queries) -> BriefCompaniesJson:
    """The companies that the other tools can answer for."""
    listed = [BriefCompanyJson.model_validate(company) for company in read.companies()]
    return BriefCompaniesJson(companies=listed)
