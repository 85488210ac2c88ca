"""One workbook to model from: standard lines, statements as reported, segments, KPIs, earnings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.financials.display import Scale
from tieout.financials.reported.models import StatementKind
from tieout.financials.series.models import SegmentTable, Series, SeriesValue, columns_of
from tieout.financials.workbook import Workbook
from tieout.render.sheets import cells
from tieout.render.sheets.cells import BOLD, FilingLinks
from tieout.render.sheets.earnings import earnings_sheets
from tieout.render.sheets.financials import financials_sheets
from tieout.render.sheets.statements import own_sheet, stitched_sheet
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, to_xlsx

_WIDTH = 17
_MOST_PLACES = 4
_NOT_ADDED = " (overlaps other rows)"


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
    sheets += [*_segment_sheets(book, links), *_kpi_sheets(book, links)]
    return to_xlsx([*sheets, *(earnings_sheets(book.earnings, links) if book.earnings else ())])


def _segment_sheets(book: Workbook, links: FilingLinks) -> Iterator[Sheet]:
    scale = Scale.fitting(book.standard.values)
    units = scale.caption(book.standard.currency)
    for name, periods in _columns(book, [s for table in book.segments for _, s in table.rows]):
        rows = cells.period_heads(book.company.name, periods, units)
        for table in book.segments:
            rows += _segment_rows(table, periods, len(rows), links, scale)
        yield cells.period_sheet(f"Segments, {name}", rows, _WIDTH)


def _kpi_sheets(book: Workbook, links: FilingLinks) -> Iterator[Sheet]:
    for name, periods in _columns(book, book.kpis):
        rows = cells.period_heads(book.company.name, periods)
        for series in (each for each in book.kpis if any(map(each.at, periods))):
            label = f"{series.title} ({series.currency})" if series.currency else series.title
            rows.append(_row(label, series, periods, links, Scale(0)))
        yield cells.period_sheet(f"KPIs, {name}", rows, _WIDTH)


def _columns(book: Workbook, series: Sequence[Series]) -> Iterator[tuple[str, list[Period]]]:
    since = _since(book)
    for name, quarterly in (("years", False), ("quarters", True)):
        if periods := [p for p in columns_of(series, quarterly=quarterly) if p.end > since]:
            yield name, periods


def _since(book: Workbook) -> date:
    years = book.standard.years
    return (years[0].start if book.years and len(years) == book.years else None) or date.min


def _segment_rows(
    table: SegmentTable, periods: Sequence[Period], top: int, links: FilingLinks, scale: Scale
) -> list[SheetRow]:
    shown = [(name, series) for name, series in table.rows if any(map(series.at, periods))]
    if not any(series in table.parts for _, series in shown):
        return []
    heads: list[SheetRow] = [[], [SheetCell(table.title, BOLD)]]
    rows = [
        _row(name + _NOT_ADDED * (series.id in table.overlapping), series, periods, links, scale)
        for name, series in shown
    ]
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
    label: str, series: Series, periods: Sequence[Period], links: FilingLinks, scale: Scale
) -> list[SheetCell | None]:
    values = (series.at(period) for period in periods)
    return [SheetCell(label), *(_cell(value, links, scale) if value else None for value in values)]


def _cell(value: SeriesValue, links: FilingLinks, scale: Scale) -> SheetCell:
    amount, source = value.amount, value.figure.source
    places = -int(value.value.normalize().as_tuple().exponent) - 2 * amount.is_rate
    least = 2 if amount.unit is Unit.PER_SHARE else int(amount.is_rate)
    shown_as = cells.number_format(amount.unit, places=min(max(places, least), _MOST_PLACES))
    if scale.power and amount.unit is Unit.MONEY:
        shown_as = cells.number_format(amount.unit, scale.power, scale.places)
    return cells.as_input(
        SheetCell(value.value, CellStyle(shown_as)),
        links.url(value.accession),
        value.working or f"Printed in the {source.form} filed {source.filed}.",
        is_derived=bool(value.working),
    )
