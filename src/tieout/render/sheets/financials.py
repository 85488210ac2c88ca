"""Standard statements as CSV and as sheets."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby

from tieout.core.expressions import Computed, TermRef
from tieout.core.metrics import Measure, Metric
from tieout.core.periods.models import Period
from tieout.filings.models import Company
from tieout.financials import display
from tieout.financials.models import Statements, Value
from tieout.financials.series.models import SegmentTable
from tieout.financials.standard import derived
from tieout.financials.workbook import Workbook
from tieout.queries.shapes.financials import FinancialsJson, ValueJson
from tieout.render.sheets.cells import BOLD, COLUMN_HEAD, FilingLinks, as_input
from tieout.render.sheets.formulas import formula_for
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, reference, to_csv

_WHOLE_NUMBER = "#,##0;(#,##0)"
_NUMBER_FORMATS = {
    Measure.PER_SHARE: "0.00##;(0.00##)",
    Measure.RATIO: "0.0%;(0.0%)",
    Measure.MULTIPLE: '0.00"x";(0.00"x")',
    Measure.DAYS: "0.0;(0.0)",
}
_ROUNDING = Decimal("0.000001")


def financials_csv(
    company: Company, statements: Statements, segments: Sequence[SegmentTable]
) -> bytes:
    return to_csv(_sources(company, statements, segments))


def financials_sheets(book: Workbook, links: FilingLinks) -> list[Sheet]:
    """A sheet of years, a sheet of quarters, and a sheet that gives the source of every value."""
    company, statements = book.company, book.standard
    tables = [
        Sheet(name, _table(company, statements, periods, links), frozen_rows=2)
        for name, periods in (("Years", statements.years), ("Quarters", statements.quarters))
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
    per_share = next(filter(None, map(display.per_share, statements.values)), "")
    units = statements.currency + (per_share and f", with EPS{per_share}")
    rows: list[SheetRow] = [
        [SheetCell(company.name, BOLD), *(SheetCell(p.label, COLUMN_HEAD) for p in periods)],
        [f"{units}; derived in italics", *(period.end for period in periods)],
    ]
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
        figure = _cell(value, statements.currency, links)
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


def _cell(value: Value, currency: str, links: FilingLinks) -> SheetCell:
    number_format = _NUMBER_FORMATS.get(value.metric.measure, _WHOLE_NUMBER)
    provenance = display.provenance(value, currency)
    is_changed = display.marks(value).strip("d")
    cell = SheetCell(value.amount, CellStyle(number_format), note=provenance if is_changed else "")
    return as_input(cell, links.url(value.accession), provenance, is_derived=value.is_derived)
