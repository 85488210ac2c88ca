"""Statements as reported, as sheets and as CSV."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.financials.reported import footing
from tieout.financials.reported.display import PrintedScale, provenance
from tieout.financials.reported.models import (
    ReportedLine,
    ReportedStatement,
    ReportedStatements,
    StatementKind,
)
from tieout.render.sheets import cells
from tieout.render.sheets.cells import BOLD, COLUMN_HEAD, FilingLinks
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, to_csv, to_xlsx

_WIDTH_UNDER_NAMES = 17
_REMARK = CellStyle(font_color="#B00020")


def statements_csv(statements: ReportedStatements) -> bytes:
    records = list(statements.records())
    return to_csv([*(list(first) for first in records[:1]), *(list(r.values()) for r in records)])


def statements_xlsx(name: str, statements: Sequence[ReportedStatement], cik: int | None) -> bytes:
    links = FilingLinks(cik)
    return to_xlsx(own_sheet(name, statement, links) for statement in statements)


def own_sheet(name: str, statement: ReportedStatement, links: FilingLinks) -> Sheet:
    head = replace(COLUMN_HEAD, text_wrap=True)
    rows: list[SheetRow] = [
        [SheetCell(name, BOLD), *(SheetCell(column.label, head) for column in statement.columns)],
        [cells.KEY],
    ]
    rows += _rows(statement, range(1, len(statement.columns) + 1), len(rows), links)
    return Sheet(statement.kind.label, rows, cells.LABEL_WIDTH, _WIDTH_UNDER_NAMES, frozen_rows=2)


def stitched_sheet(
    sheet_name: str, name: str, statements: Sequence[ReportedStatement], links: FilingLinks
) -> Sheet:
    """One above another, with a period in the same column throughout."""
    stacked = [each for each in statements if each.kind is not StatementKind.EQUITY]
    dated = {column.period for each in stacked for column in each.columns if column.period}
    periods = sorted(dated, key=lambda period: period.end)
    rows = cells.period_heads(name, periods)
    for statement in stacked:
        places = [periods.index(column.period) + 1 for column in statement.columns if column.period]
        rows += _rows(statement, places, len(rows), links)
    return cells.period_sheet(sheet_name, rows)


def _rows(
    statement: ReportedStatement, places: Sequence[int], top: int, links: FilingLinks
) -> list[SheetRow]:
    """`places` has the sheet's column for each of the statement's, and `top` is its first row."""
    scale = PrintedScale.of(statement)
    rows: list[SheetRow] = [[], [SheetCell(statement.title, BOLD)], [scale.caption]]
    first_line = top + len(rows)

    def cell(line: ReportedLine, column: int) -> SheetCell | None:
        value = line.values[column]
        if value is None:
            return None
        shown_as = cells.number_format(value.amount.unit, scale.power(value), scale.places(value))
        figure = cells.as_input(
            SheetCell(value.value, CellStyle(shown_as, bold=line.is_total, top=int(line.is_total))),
            links.url(value.sources[0].accession),
            provenance(value),
            is_derived=bool(value.formula),
        )
        if not value.parts:
            return figure
        rounding = value.value - footing.added(statement.lines, column, value.parts)
        terms = ((first_line + index, sign) for index, sign in value.parts)
        return cells.as_total(figure, places[column], terms, rounding)

    for line in statement.lines:
        row: list[SheetCell | None] = [None] * (max(places) + 1)
        row[0] = SheetCell(line.label, CellStyle(bold=line.is_total, indent=line.level))
        for column, place in enumerate(places):
            row[place] = cell(line, column)
        rows.append(row)
    return rows + [[SheetCell(remark, _REMARK)] for remark in statement.remarks]
