"""Standard statements as CSV and as sheets."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby

from tieout.core.expressions import Computed, TermRef
from tieout.core.metrics import Metric
from tieout.core.periods.models import Period
from tieout.filings.models import Company
from tieout.financials import display
from tieout.financials.models import Statements, Value
from tieout.financials.series.models import SegmentTable
from tieout.financials.standard import derived
from tieout.financials.workbook import Workbook
from tieout.queries.shapes.financials import FinancialsJson, ValueJson
from tieout.render.sheets.cells import (
    BOLD,
    FilingLinks,
    as_input,
    number_format,
    period_heads,
    period_sheet,
    usual_format,
)
from tieout.render.sheets.formulas import formula_for
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, reference, to_csv

_ROUNDING = Decimal("0.000001")


def financials_csv(
    company: Company, statements: Statements, segments: Sequence[SegmentTable]
) -> bytes:
    return to_csv(_sources(company, statements, segments))


def financials_sheets(book: Workbook, links: FilingLinks) -> list[Sheet]:
    """A sheet of years, a sheet of quarters, and a sheet that gives the source of every value."""
    company, statements = book.company, book.standard
    tables = [
        period_sheet(name, _table(company, statements, periods, links))
        for name, periods in (("Years", statements.years), ("Quarters", statements.quarters))
        if periods
    ]
    sources = _sources(company, statements, book.segments)
    return [*tables, Sheet("Sources", sources, label_width=22, width=22, frozen_columns=0)]


def _sources(
    company: Company, statements: Statements, segments: Sequence[SegmentTable]
) -> list[SheetRow]:
    shape = FinancialsJson.of(company, statements, segments)
    header = [SheetCell(name, BOLD) for name in ValueJson.model_fields]
    return [header, *([value for _, value in row] for row in shape.rows + shape.breakdowns)]


def _table(
    company: Company, statements: Statements, periods: list[Period], links: FilingLinks
) -> list[SheetRow]:
    scale = display.Scale.fitting(statements.values)
    rows = period_heads(company.name, periods, scale.caption(statements.currency))
    lines: dict[int, tuple[Metric, list[Value | None]]] = {}
    for statement, group in groupby(statements.lines(periods), lambda line: line[0].statement):
        rows += [[], [SheetCell(statement.value, BOLD)]]
        for line in group:
            lines[len(rows)] = line
            rows.append([])
    places = {
        (metric.key, value.period): reference(row, column)
        for row, (metric, values) in lines.items()
        for column, value in enumerate(values, 1)
        if value
    }
    evaluator = derived.evaluator(statements)

    def cell(value: Value) -> SheetCell:
        figure = _cell(value, statements.currency, scale, links)
        if not value.is_by_formula:
            return figure
        # A first column's growth rests on a year that was cut off, and stays a number.
        result = evaluator.evaluate(TermRef(value.metric.key), value.period)
        if not isinstance(result, Computed) or abs(result.value - value.amount) > _ROUNDING:
            return figure
        return replace(figure, formula=formula_for(result, places), link="")

    for row, (metric, values) in lines.items():
        label = SheetCell(metric.label, note=metric.definition)
        rows[row] = [label, *(cell(value) if value else None for value in values)]
    return rows


def _cell(value: Value, currency: str, scale: display.Scale, links: FilingLinks) -> SheetCell:
    measure = value.metric.measure
    shown_as = usual_format(measure.unit, scale.power, scale.places) or number_format(
        None, places=1
    )
    provenance = display.provenance(value, currency)
    is_changed = display.marks(value).strip("d")
    cell = SheetCell(value.amount, CellStyle(shown_as), note=provenance if is_changed else "")
    return as_input(cell, links.url(value.accession), provenance, is_derived=value.is_derived)
