"""Statements as reported, line by line. What could not be read is null."""

from collections.abc import Iterable
from datetime import date
from typing import Self

from tieout.core.amounts.models import Unit
from tieout.financials.reported.models import (
    ReportedLine,
    ReportedStatement,
    ReportedValue,
    StatementKind,
)
from tieout.queries.shapes import DecimalText, Shape


class PrintedCellJson(Shape):
    accession: str | None
    """Or the file, if it does not give one."""
    form: str | None
    filed: date | None
    block_id: int | None
    cell: int | None


class ReportedValueJson(Shape):
    column: int
    start: date | None
    """Null for a balance."""
    end: date | None
    value: DecimalText
    """In full, with the printed sign."""
    unit: Unit | None
    foots: bool | None
    """Whether a total is the sum of its lines. Null for any other line."""
    formula: str | None
    """How it was derived, if no filing prints it."""
    original_value: DecimalText | None
    """As first reported, if a later filing changed it."""
    split_factor: DecimalText
    sources: list[PrintedCellJson]

    @classmethod
    def of(cls, column: int, value: ReportedValue) -> Self:
        return cls(
            column=column,
            start=value.period.start if value.period else None,
            end=value.period.end if value.period else None,
            value=value.value,
            unit=value.amount.unit,
            foots=value.foots,
            formula=value.formula or None,
            original_value=value.original,
            split_factor=value.split_factor,
            sources=[PrintedCellJson.model_validate(source) for source in value.sources],
        )


class ReportedLineJson(Shape):
    label: str
    concept: str | None
    level: int
    is_total: bool
    former_labels: tuple[str, ...]
    values: list[ReportedValueJson]
    """None for a heading."""

    @classmethod
    def of(cls, line: ReportedLine) -> Self:
        return cls(
            label=line.label,
            concept=line.concept,
            level=line.level,
            is_total=line.is_total,
            former_labels=line.former_labels,
            values=[ReportedValueJson.of(at, each) for at, each in enumerate(line.values) if each],
        )


class ReportedStatementJson(Shape):
    kind: StatementKind
    title: str
    currency: str | None
    columns: list[str]
    foots: bool
    """Some total was checked, and none failed."""
    remarks: list[str]
    """Where it does not foot, and what could not be read."""
    rows: list[ReportedLineJson]

    @classmethod
    def of(cls, statement: ReportedStatement) -> Self:
        return cls(
            kind=statement.kind,
            title=statement.title,
            currency=statement.currency,
            columns=[column.label for column in statement.columns],
            foots=statement.foots,
            remarks=statement.remarks,
            rows=[ReportedLineJson.of(line) for line in statement.lines],
        )


class StatementsJson(Shape):
    statements: list[ReportedStatementJson]

    @classmethod
    def of(cls, statements: Iterable[ReportedStatement]) -> Self:
        return cls(statements=[ReportedStatementJson.of(each) for each in statements])
