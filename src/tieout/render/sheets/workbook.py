"""One workbook to model from: standard lines, statements as reported, segments, KPIs, earnings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.financials.reported.models import StatementKind
from tieout.financials.series.models import SegmentTable, Series, SeriesValue, columns_of
from tieout.financials.workbook import Workbook
from tieout.render.sheets import cells
from tieout.render.sheets.cells import BOLD, FilingLinks
from tieout.render.sheets.earnings import earnings_sheets
from tieout.render.sheets.financials import financials_sheets
from tieout.render.sheets.statements import own_sheet, stitched_sheet
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, to_xlsx

_LABEL_WIDTH = 64
_MOST_PLACES = 4


def workbook_xlsx(book: Workbook) -> bytes:
    """A sheet that would be empty is left out."""
    known = {filing.accession: filing for filing in book.filings}
    links = FilingLinks(book.company.edgar_cik, known)
    sheets = financials_sheets(book, links)
    name = book.company.name
    for periods, statements in (("years", book.by_year), ("quarters", book.by_quarter)):
        if any(each.kind is not StatementKind.EQUITY for each in statements):
            sheets.append(stitched_sheet(f"As reported, {periods}", name, statements, links))
    equity = (each for each in book.by_year if each.kind is StatementKind.EQUITY)
    sheets += [own_sheet(name, statement, links) for statement in equity]
    sheets += _series_sheets(book, links)
    return to_xlsx([*sheets, *(earnings_sheets(book.earnings) if book.earnings else ())])


def _series_sheets(book: Workbook, links: FilingLinks) -> Iterator[Sheet]:
    in_segments = [series for table in book.segments for _, series in table.rows]
    for subject, series in (("Segments", in_segments), ("KPIs", book.kpis)):
        for name, quarterly in (("years", False), ("quarters", True)):
            periods = [p for p in columns_of(series, quarterly=quarterly) if p.end > _since(book)]
            rows = cells.period_heads(book.company.name, periods)
            if series is in_segments:
                for table in book.segments:
                    rows += _segment_rows(table, periods, len(rows), links)
            else:
                rows += [row for s in series if any((row := _row(s.title, s, periods, links))[1:])]
            if periods:
                yield Sheet(f"{subject}, {name}", rows, _LABEL_WIDTH, frozen_rows=2)


def _since(book: Workbook) -> date:
    years = book.standard.years
    return (years[0].start if book.years and len(years) == book.years else None) or date.min


def _segment_rows(
    table: SegmentTable, periods: Sequence[Period], top: int, links: FilingLinks
) -> list[SheetRow]:
    shown = [(name, series) for name, series in table.rows if any(map(series.at, periods))]
    if not any(series in table.parts for _, series in shown):
        return []
    heads: list[SheetRow] = [[], [SheetCell(table.title, BOLD)]]
    rows = [_row(name, series, periods, links) for name, series in shown]
    if shown[-1][1] is table.total:
        added = {
            top + len(heads) + at: series
            for at, (_, series) in enumerate(shown[:-1])
            if series.id not in table.overlapping
        }
        rows[-1] = [
            _total(cell, column, added, periods) if cell else None
            for column, cell in enumerate(rows[-1])
        ]
    return [*heads, *rows]


def _total(
    cell: SheetCell, column: int, added: dict[int, Series], periods: Sequence[Period]
) -> SheetCell:
    """A formula only where the parts that are shown come to it."""
    cell = replace(cell, style=replace(cell.style, bold=True, top=1))
    if not isinstance(cell.value, Decimal):
        return cell
    parts = {row: part for row, series in added.items() if (part := series.at(periods[column - 1]))}
    rounding = cell.value - sum(part.value for part in parts.values())
    if not parts or abs(rounding) > sum(part.amount.step or 0 for part in parts.values()):
        return cell
    return cells.as_total(cell, column, ((row, 1) for row in parts), rounding)


def _row(
    label: str, series: Series, periods: Sequence[Period], links: FilingLinks
) -> list[SheetCell | None]:
    values = (series.at(period) for period in periods)
    return [SheetCell(label), *(_cell(value, links) if value else None for value in values)]


def _cell(value: SeriesValue, links: FilingLinks) -> SheetCell:
    amount, source = value.amount, value.figure.source
    places = -int(value.value.normalize().as_tuple().exponent) - 2 * amount.is_rate
    least = 2 if amount.unit is Unit.PER_SHARE else int(amount.is_rate)
    shown_as = cells.number_format(amount.unit, places=min(max(places, least), _MOST_PLACES))
    return cells.as_input(
        SheetCell(value.value, CellStyle(shown_as)),
        links.url(value.accession),
        value.working or f"Printed in the {source.form} filed {source.filed}.",
        is_derived=bool(value.working),
    )
