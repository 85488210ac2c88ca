"""Standard statements as CSV and as a workbook."""

from collections.abc import Iterator
from itertools import groupby

from tieout.core.metrics import Measure
from tieout.core.periods.models import Period
from tieout.filings.models import Company
from tieout.financials import display
from tieout.financials.models import Statements, Value
from tieout.queries.shapes.financials import FinancialsJson, ValueJson
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, SheetRow, to_csv, to_xlsx

_WHOLE_NUMBER = "#,##0;(#,##0)"
_NUMBER_FORMATS = {
    Measure.PER_SHARE: "0.00##;(0.00##)",
    Measure.RATIO: "0.0%;(0.0%)",
    Measure.MULTIPLE: '0.00"x";(0.00"x")',
    Measure.DAYS: "0.0;(0.0)",
}
_BOLD = CellStyle(bold=True)
_COLUMN_HEAD = CellStyle(bold=True, align="right")


def financials_csv(company: Company, statements: Statements) -> bytes:
    return to_csv(_sources(company, statements))


def financials_xlsx(company: Company, statements: Statements) -> bytes:
    return to_xlsx(financials_sheets(company, statements))


def financials_sheets(company: Company, statements: Statements) -> list[Sheet]:
    """A sheet of years, a sheet of quarters, and a sheet that gives the source of every value."""
    tables = [
        Sheet(name, list(_table(company, statements, periods)), frozen_rows=2)
        for name, periods in (("Years", statements.years), ("Quarters", statements.quarters))
    ]
    sources = _sources(company, statements)
    return [*tables, Sheet("Sources", sources, label_width=22, width=22, frozen_columns=0)]


def _sources(company: Company, statements: Statements) -> list[SheetRow]:
    shape = FinancialsJson.of(company, statements)
    header = [SheetCell(name, _BOLD) for name in ValueJson.model_fields]
    return [header, *([value for _, value in row] for row in shape.rows + shape.breakdowns)]


def _table(company: Company, statements: Statements, periods: list[Period]) -> Iterator[SheetRow]:
    yield [SheetCell(company.name, _BOLD), *(SheetCell(p.label, _COLUMN_HEAD) for p in periods)]
    yield [f"{statements.currency}; derived in italics", *(period.end for period in periods)]
    for statement, lines in groupby(statements.lines(periods), lambda line: line[0].statement):
        yield []
        yield [SheetCell(statement.value, _BOLD)]
        for metric, values in lines:
            label = SheetCell(metric.label, note=metric.definition)
            yield [label, *(_cell(v, statements.currency) if v else None for v in values)]
    for by, parts in statements.revenue_mix(periods).items():
        yield []
        yield [SheetCell(f"Revenue by {by}", _BOLD)]
        for part, amounts in parts:
            yield [part, *(SheetCell(amount, CellStyle(_WHOLE_NUMBER)) for amount in amounts)]


def _cell(value: Value, currency: str) -> SheetCell:
    number_format = _NUMBER_FORMATS.get(value.metric.measure, _WHOLE_NUMBER)
    is_changed = value.is_restated or value.is_split_adjusted
    return SheetCell(
        value.amount,
        CellStyle(number_format, italic=value.is_derived),
        note=display.provenance(value, currency) if is_changed else "",
    )
