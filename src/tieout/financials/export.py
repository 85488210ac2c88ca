"""Statements as JSON, CSV and XLSX: real numbers, and filing text that is never a formula."""

import csv
import io
from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import Any, NamedTuple

from tieout.financials import display
from tieout.financials.models import Measure, Period, Statements

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_WHOLE_NUMBER = "#,##0;(#,##0)"
_NUMBER_FORMATS = {Measure.PER_SHARE: "0.00##;(0.00##)", Measure.RATIO: "0.0%;(0.0%)"}


class Row(NamedTuple):
    """One value with all that is known of it."""

    metric: str
    label: str
    fiscal_year: int
    fiscal_period: str
    start: date | None
    end: date
    value: Decimal
    unit: str
    accession: str
    form: str
    filed: date
    concept: str | None
    derived: bool = False
    formula: str | None = None
    original_value: Decimal | None = None
    original_accession: str | None = None
    split_factor: Decimal = Decimal(1)


def to_json(statements: Statements) -> dict[str, object]:
    """Plain data, except that dates and amounts keep their types."""
    return {
        "rows": [row._asdict() for row in _rows(statements)],
        "breakdowns": [row._asdict() for row in _breakdown_rows(statements)],
        "splits": [asdict(split) for split in statements.splits],
    }


def _rows(statements: Statements) -> Iterator[Row]:
    for value in statements.values:
        period, source, measure = value.period, value.source, value.metric.measure
        yield Row(
            value.metric.key,
            value.metric.label,
            period.fiscal_year,
            period.fiscal_period,
            None if measure is Measure.BALANCE else period.start,
            period.end,
            value.amount,
            "pure" if measure is Measure.RATIO else source.unit,
            source.accession,
            source.form,
            source.filed,
            None if value.is_derived else source.concept,
            value.is_derived,
            value.formula or None,
            value.original.amount if value.original else None,
            value.original.accession if value.original else None,
            value.split_factor,
        )


def _breakdown_rows(statements: Statements) -> Iterator[Row]:
    for breakdown in statements.breakdowns:
        period = breakdown.period
        for part in breakdown.parts:
            yield Row(
                f"revenue_by_{breakdown.by}",
                part.label,
                period.fiscal_year,
                period.fiscal_period,
                period.start,
                period.end,
                part.amount,
                part.source.unit,
                part.source.accession,
                part.source.form,
                part.source.filed,
                part.source.concept,
            )


def to_csv(statements: Statements) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(Row._fields)
    for row in (*_rows(statements), *_breakdown_rows(statements)):
        writer.writerow(map(_csv_field, row))
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark


def _csv_field(field: object) -> object:
    if isinstance(field, Decimal):
        return format(field, "f")
    if isinstance(field, str) and field.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{field}"
    return field


def to_xlsx(statements: Statements, company: str) -> bytes:
    """A sheet of years, a sheet of quarters, and a sheet that gives the source of every value."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        for name, periods in (("Years", statements.years), ("Quarters", statements.quarters)):
            _write_table(book, _text_safe_sheet(book, name), statements, periods, company)
        sources = _text_safe_sheet(book, "Sources")
        sources.write_row(0, 0, Row._fields, book.add_format({"bold": True}))
        for number, row in enumerate((*_rows(statements), *_breakdown_rows(statements)), 1):
            sources.write_row(number, 0, row)
        sources.set_column(0, len(Row._fields) - 1, 22)
        sources.freeze_panes(1, 0)
    return content.getvalue()


def _text_safe_sheet(book: Any, name: str) -> Any:
    # Even with `strings_to_formulas` off, `write` takes "{=...}" for an array formula.
    sheet = book.add_worksheet(name)
    sheet.add_write_handler(str, type(sheet).write_string)
    return sheet


def _write_table(
    book: Any, sheet: Any, statements: Statements, periods: list[Period], company: str
) -> None:
    bold = book.add_format({"bold": True})
    heading = book.add_format({"bold": True, "align": "right"})
    styles = {
        (measure, is_derived): book.add_format(
            {"num_format": _NUMBER_FORMATS.get(measure, _WHOLE_NUMBER), "italic": is_derived}
        )
        for measure in Measure
        for is_derived in (False, True)
    }
    sheet.set_column(0, 0, 40)
    sheet.set_column(1, max(len(periods), 1), 17)
    sheet.freeze_panes(2, 1)
    sheet.write(0, 0, company, bold)
    sheet.write_row(0, 1, [period.label for period in periods], heading)
    sheet.write_row(1, 0, [f"{statements.currency}; derived in italics", *(p.end for p in periods)])
    number = 2
    for statement, lines in groupby(statements.lines(periods), lambda line: line[0].statement):
        sheet.write(number + 1, 0, statement.value, bold)
        number += 2
        for metric, values in lines:
            sheet.write(number, 0, metric.label)
            for column, value in enumerate(values, 1):
                if value:
                    style = styles[metric.measure, value.is_derived]
                    sheet.write(number, column, value.amount, style)
                if value and (value.is_restated or value.is_split_adjusted):
                    note = display.provenance(value, statements.currency)
                    sheet.write_comment(number, column, note)
            number += 1
    for by, parts in statements.revenue_mix(periods).items():
        sheet.write(number + 1, 0, f"Revenue by {by}", bold)
        number += 2
        for label, amounts in parts:
            sheet.write(number, 0, label)
            sheet.write_row(number, 1, amounts, styles[Measure.FLOW, False])
            number += 1
