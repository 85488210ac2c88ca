"""The `tables` tool."""

from typing import Annotated

from pydantic import Field

from tieout.mcp.companies import CompanyName
from tieout.parsing.tables.finding import with_id
from tieout.parsing.tables.models import Table, TableCell
from tieout.queries.service import Queries
from tieout.queries.shapes import Shape

_MOST_IN_FULL = 2
_MOST_ROWS = 80
_MOST_LISTED = 80
_LONGEST_TEXT = 120


class BriefTableJson(Shape):
    id: int
    title: str
    columns: list[str] = Field([], exclude_if=lambda columns: not columns)
    rows: list[list[str | None]] = Field([], exclude_if=lambda rows: not rows)
    """A label, and then each column's value."""
    rows_left_out: int = Field(0, exclude_if=lambda count: not count)


class BriefTablesJson(Shape):
    accession: str
    filing: str
    tables: list[BriefTableJson]


def tables(
    read: Queries,
    company: CompanyName,
    find: Annotated[str, Field(max_length=200, description="Words of a title or a row.")] = "",
    accession: Annotated[str | None, Field(description="The newest with a match if unset.")] = None,
    table_id: Annotated[int | None, Field(description="One table of that filing.")] = None,
) -> BriefTablesJson:
    """Any table of a filing: segments, debt, KPIs. The best matches come whole, the rest by title.

    Values are in full and percentages are fractions. One in quotation marks is as printed.
    """
    found = read.tables(company, find, accession=accession)
    chosen = found.tables if table_id is None else [with_id(found.tables, table_id)]
    whole = _MOST_IN_FULL if find or table_id is not None else 0
    listed = [BriefTableJson(id=t.id, title=t.title[:_LONGEST_TEXT]) for t in chosen[whole:]]
    return BriefTablesJson(
        accession=found.filing.accession,
        filing=found.filing.label,
        tables=[*map(_whole, chosen[:whole]), *listed[:_MOST_LISTED]],
    )


def _whole(table: Table) -> BriefTableJson:
    columns = range(len(table.columns))
    return BriefTableJson(
        id=table.id,
        title=table.title,
        columns=[column.header for column in table.columns],
        rows=[
            [row.label[:_LONGEST_TEXT], *(_value(row.cell(at)) for at in columns if row.cells)]
            for row in table.rows[:_MOST_ROWS]
        ],
        rows_left_out=len(table.rows[_MOST_ROWS:]),
    )


def _value(cell: TableCell | None) -> str | None:
    if cell is None:
        return None
    return (
        f"“{cell.text[:_LONGEST_TEXT]}”" if cell.value is None or cell.high else f"{cell.value:f}"
    )
