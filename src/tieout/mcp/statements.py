"""The `statements` tool."""

from typing import Annotated

from pydantic import Field

from tieout.errors import TieoutError
from tieout.financials.reported.models import Frequency, ReportedStatement, StatementKind
from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.queries.shapes import DecimalText, Shape


class BriefLineJson(Shape):
    label: str
    level: int
    is_total: bool
    values: list[DecimalText | None]
    """One for each column, in full and with the printed sign. A heading has none."""


class BriefColumnJson(Shape):
    label: str
    accessions: list[str]
    """The filings that its values come from."""
    is_derived: bool
    """No filing prints it: a fourth quarter is the year less nine months."""


class BriefStatementJson(Shape):
    title: str
    currency: str | None
    columns: list[BriefColumnJson]
    rows: list[BriefLineJson]
    remarks: list[str]
    """Where it does not foot, and what could not be read."""


class BriefStatementsJson(Shape):
    statements: list[BriefStatementJson]


def statements(
    read: Queries,
    company: CompanyName,
    kind: StatementKind = StatementKind.INCOME,
    by: Annotated[
        Frequency, Field(description="ytd is year to date; ltm, twelve months.")
    ] = Frequency.YEAR,
    years: Annotated[int, Field(ge=1, le=15)] = 3,
) -> BriefStatementsJson:
    """Every line of one statement, in the company's own order and words, for any industry."""
    found = [each for each in read.statements(company, by=by, years=years) if each.kind is kind]
    if not found:
        raise TieoutError(f"The store has no {kind.label.lower()} by {by} for {company}.")
    return BriefStatementsJson(statements=[_brief(statement) for statement in found])


def _brief(statement: ReportedStatement) -> BriefStatementJson:
    columns = []
    for at, column in enumerate(statement.columns):
        values = [value for line in statement.lines if (value := line.values[at])]
        accessions = {s.accession for value in values for s in value.sources if s.accession}
        is_derived = any(value.formula for value in values)
        columns.append(
            BriefColumnJson(
                label=column.label, accessions=sorted(accessions), is_derived=is_derived
            )
        )
    rows = [
        BriefLineJson(
            label=line.label,
            level=line.level,
            is_total=line.is_total,
            values=[] if line.is_heading else [v.value if v else None for v in line.values],
        )
        for line in statement.lines
    ]
    return BriefStatementJson(
        title=statement.title,
        currency=statement.currency,
        columns=columns,
        rows=rows,
        remarks=statement.remarks,
    )
