"""Earnings releases as sheets of a workbook."""

from collections.abc import Iterator
from decimal import Decimal

from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Unit
from tieout.core.figures import Figure, FigureStatus
from tieout.financials.earnings import layout
from tieout.financials.earnings.layout import EarningsTable
from tieout.financials.earnings.models import Earnings
from tieout.render.sheets.guidance import guidance_sheet
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow

_SHEETS = {
    "Earnings": ("Results", "Segments", "KPIs", "Quarters"),
    "Bridges": ("Bridges",),
}
_RATE = "0.0%;(0.0%)"
_NUMBER_FORMATS = {
    Unit.MONEY: "#,##0;(#,##0)",
    Unit.SHARES: "#,##0",
    Unit.PER_SHARE: "0.00##;(0.00##)",
    Unit.PERCENT: _RATE,
}
_BOLD = CellStyle(bold=True)
_COLUMN_HEAD = CellStyle(bold=True, align="right")


def earnings_sheets(earnings: Earnings) -> list[Sheet]:
    """The latest release with the quarters before it, the bridges, and guidance. Unscaled."""
    groups = layout.tables(earnings)
    sheets = {
        name: [row for part in parts for table in groups.get(part, ()) for row in _rows(table)]
        for name, parts in _SHEETS.items()
    }
    sheets["Earnings"] += ([layout.revision(value)] for value in earnings.revised)
    results = [
        Sheet(name, rows, label_width=56, frozen_rows=0) for name, rows in sheets.items() if rows
    ]
    return [*results, guidance_sheet(earnings.guidance)] if earnings.guidance.histories else results


def _rows(table: EarningsTable) -> Iterator[SheetRow]:
    yield [SheetCell(table.title, _BOLD), *(SheetCell(head, _COLUMN_HEAD) for head in table.heads)]
    for row in table.rows:
        style = _BOLD if row.is_total or not row.cells else CellStyle()
        yield [SheetCell(row.label, style), *map(_cell, row.cells)]
    yield []


def _cell(cell: Figure | Decimal | None) -> SheetCell:
    if not isinstance(cell, Figure):
        return SheetCell(cell, CellStyle(_RATE, italic=True))
    amount, note = cell.amount, ""
    if cell.status is FigureStatus.PRELIMINARY:
        note = f"Preliminary: up to {in_full(cell.high)}." if cell.high else "Preliminary."
    number_format = _NUMBER_FORMATS.get(amount.unit, "") if amount.unit else ""
    return SheetCell(amount.value, CellStyle(number_format), note=note)
