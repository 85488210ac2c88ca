"""Earnings releases as sheets of a workbook."""

from collections.abc import Iterator
from decimal import Decimal

from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Unit
from tieout.core.figures import Figure, FigureStatus
from tieout.financials.earnings import layout
from tieout.financials.earnings.layout import EarningsTable
from tieout.financials.earnings.models import Earnings
from tieout.render.sheets.cells import BOLD, COLUMN_HEAD, FilingLinks, as_input, usual_format
from tieout.render.sheets.guidance import guidance_sheet
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow

_SHEETS = {
    "Earnings": ("Results", "Segments", "KPIs", "Quarters"),
    "Bridges": ("Bridges",),
}


def earnings_sheets(earnings: Earnings, links: FilingLinks) -> list[Sheet]:
    """The latest release with the quarters before it, the bridges, and guidance."""
    groups = layout.tables(earnings)
    sheets = {
        name: [
            row for part in parts for table in groups.get(part, ()) for row in _rows(table, links)
        ]
        for name, parts in _SHEETS.items()
    }
    sheets["Earnings"] += ([layout.revision(value)] for value in earnings.revised)
    results = [
        Sheet(name, rows, label_width=56, frozen_rows=0) for name, rows in sheets.items() if rows
    ]
    return [*results, guidance_sheet(earnings.guidance)] if earnings.guidance.histories else results


def _rows(table: EarningsTable, links: FilingLinks) -> Iterator[SheetRow]:
    title = f"{table.title} ({table.caption})" if table.caption else table.title
    yield [SheetCell(title, BOLD), *(SheetCell(head, COLUMN_HEAD) for head in table.heads)]
    power = table.power
    for row in table.rows:
        style = BOLD if row.is_total or not row.cells else CellStyle()
        yield [SheetCell(row.label, style), *(_cell(cell, power, links) for cell in row.cells)]
    yield []


def _cell(cell: Figure | Decimal | None, power: int, links: FilingLinks) -> SheetCell:
    if not isinstance(cell, Figure):
        return SheetCell(cell, CellStyle(usual_format(Unit.PERCENT), italic=True))
    amount, note = cell.amount, ""
    if cell.status is FigureStatus.PRELIMINARY:
        note = f"Preliminary: up to {in_full(cell.high)}." if cell.high else "Preliminary."
    is_finer = abs(amount.value) % 10**power > 0
    shown_as = usual_format(amount.unit, power, int(is_finer))
    figure = SheetCell(amount.value, CellStyle(shown_as), note=note)
    return as_input(figure, links.url(cell.source.accession), "", is_derived=False)
