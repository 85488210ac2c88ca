"""A filing's table as a spreadsheet. Numbers are in full, and what was not read stays as text."""

from collections.abc import Sequence

from tieout.parsing.tables.amounts.scales import scales_in
from tieout.parsing.tables.models import Table, TableCell, TableRow
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, to_csv, to_xlsx

_HEADER = CellStyle(bold=True, align="right")
_DEEPEST_INDENT = 8


def table_csv(table: Table) -> bytes:
    return to_csv(_rows(table))


def tables_xlsx(tables: Sequence[Table]) -> bytes:
    return to_xlsx(
        Sheet(table.title or f"Table {table.id}", _rows(table), label_width=56, frozen_rows=2)
        for table in tables
    )


def _rows(table: Table) -> list[SheetRow]:
    title = SheetCell(table.title, CellStyle(bold=True))
    headers = [SheetCell(_header(column.headers), _HEADER) for column in table.columns]
    periods = [SheetCell(c.period.label if c.period else None, _HEADER) for c in table.columns]
    body = (_row(row, len(table.columns)) for row in table.rows)
    return [[title, *headers], ["Period", *periods], *body]


def _header(stack: tuple[str, ...]) -> str:
    """Without a note such as "(In millions)", which is untrue of numbers in full."""
    return " ".join(text for text in stack if not (text[0] == "(" and scales_in(text)))


def _row(row: TableRow, width: int) -> SheetRow:
    style = CellStyle(bold=row.is_total, indent=min(row.level, _DEEPEST_INDENT))
    cells = [SheetCell(None)] * width
    for cell in row.cells:
        beside = cells[cell.column].value
        cells[cell.column] = _cell(cell, row.is_total)
        if beside is not None:
            shared = (other.text for other in row.cells if other.column == cell.column)
            cells[cell.column] = SheetCell(" ".join(shared))
    return [SheetCell(row.label, style), *cells]


def _cell(cell: TableCell, is_total: bool) -> SheetCell:
    amount = cell.amount
    if amount is None or cell.high:
        return SheetCell(cell.text, CellStyle(bold=is_total, align="right" if cell.printed else ""))
    step = (amount.step or amount.scale) * (100 if amount.is_rate else 1)
    places = max(0, -step.adjusted())
    digits = f"#,##0{'.' * bool(places)}{'0' * places}{'%' * amount.is_rate}"
    style = CellStyle(num_format=f"{digits}_);({digits})", bold=is_total)
    return SheetCell(amount.value, style)
