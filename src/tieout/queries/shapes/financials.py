"""Standard statements, as one row for each value. The CSV and the workbook have the same rows."""

from datetime import date
from decimal import Decimal
from typing import Self

from tieout.core.metrics import Measure, Metric
from tieout.filings.models import Company
from tieout.financials.models import Breakdown, Part, Statements, Value
from tieout.queries.shapes import DecimalText, Shape


class ValueJson(Shape):
    """One value with all that is known of it."""

    metric: str
    label: str
    fiscal_year: int
    fiscal_period: str
    start: date | None
    """Null for a balance."""
    end: date
    value: DecimalText
    unit: str
    accession: str
    form: str
    filed: date
    concept: str | None
    derived: bool = False
    formula: str | None = None
    original_value: DecimalText | None = None
    """As first reported, if a later filing changed it."""
    original_accession: str | None = None
    split_factor: DecimalText = Decimal(1)
    from_release: bool = False
    """It rests on an earnings release, since no report has given it."""
    preliminary: bool = False
    released_value: DecimalText | None = None
    """As the earnings release gave it, if the report then gave another."""

    @classmethod
    def of(cls, value: Value) -> Self:
        period, source, measure = value.period, value.source, value.metric.measure
        return cls(
            metric=value.metric.key,
            label=value.metric.label,
            fiscal_year=period.fiscal_year,
            fiscal_period=period.fiscal_period,
            start=None if measure is Measure.BALANCE else period.start,
            end=period.end,
            value=value.amount,
            unit="pure" if measure.is_pure else source.unit,
            accession=source.accession,
            form=source.form,
            filed=source.filed,
            concept=None if value.is_derived or value.is_from_release else source.concept,
            derived=value.is_derived,
            formula=value.formula or None,
            original_value=value.original.amount if value.original else None,
            original_accession=value.original.accession if value.original else None,
            split_factor=value.split_factor,
            from_release=value.is_from_release,
            preliminary=value.is_preliminary,
            released_value=value.released.amount if value.released else None,
        )

    @classmethod
    def of_part(cls, breakdown: Breakdown, part: Part) -> Self:
        period, source = breakdown.period, part.source
        return cls(
            metric=f"revenue_by_{breakdown.by}",
            label=part.label,
            fiscal_year=period.fiscal_year,
            fiscal_period=period.fiscal_period,
            start=period.start,
            end=period.end,
            value=part.amount,
            unit=source.unit,
            accession=source.accession,
            form=source.form,
            filed=source.filed,
            concept=source.concept,
        )


class SplitJson(Shape):
    ratio: DecimalText
    first_filed: date


class MetricJson(Shape):
    metric: str
    label: str
    statement: str
    definition: str
    formula: str | None
    """The expression that gives it where the company reports none."""

    @classmethod
    def of(cls, metric: Metric) -> Self:
        return cls(
            metric=metric.key,
            label=metric.label,
            statement=metric.statement.value,
            definition=metric.definition,
            formula=metric.formula or None,
        )


class MetricsJson(Shape):
    metrics: list[MetricJson]


class FinancialsJson(Shape):
    cik: int | None
    """Null for files that do not give it."""
    name: str
    rows: list[ValueJson]
    breakdowns: list[ValueJson]
    splits: list[SplitJson]
    metrics: list[MetricJson]
    """The definition of each line that has a row."""

    @classmethod
    def of(cls, company: Company, statements: Statements) -> Self:
        parts = ((each, part) for each in statements.breakdowns for part in each.parts)
        return cls(
            cik=company.cik or None,
            name=company.name,
            rows=[ValueJson.of(value) for value in statements.values],
            breakdowns=[ValueJson.of_part(breakdown, part) for breakdown, part in parts],
            splits=[SplitJson.model_validate(split) for split in statements.splits],
            metrics=[MetricJson.of(metric) for metric in statements.metrics],
        )
