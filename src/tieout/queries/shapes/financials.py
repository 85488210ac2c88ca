"""Standard statements, as one row for each value. The CSV and the workbook have the same rows."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Self

from tieout.core.forms import form_spec
from tieout.core.metrics import Measure, Metric
from tieout.core.periods.models import Period
from tieout.filings.models import Company
from tieout.financials.models import Statements, Value
from tieout.financials.series.models import SegmentTable, SeriesValue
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
    def of_part(cls, table: SegmentTable, name: str, period: Period, value: SeriesValue) -> Self:
        source, measure = value.figure.source, value.figure.measure
        first = value.earlier[0] if value.earlier else None
        return cls(
            metric=f"revenue_by_{table.by}",
            label=name,
            fiscal_year=period.fiscal_year,
            fiscal_period=period.fiscal_period,
            start=period.start,
            end=period.end,
            value=value.value,
            unit=value.amount.currency or table.parts[0].currency,
            accession=source.accession,
            form=source.form,
            filed=source.filed,
            concept=measure.concept if measure and not value.is_derived else None,
            derived=value.is_derived,
            formula=value.working or None,
            original_value=first.amount.value if first else None,
            original_accession=first.source.accession if first else None,
            from_release=not form_spec(source.form or "").is_periodic,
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
    def of(
        cls, company: Company, statements: Statements, segments: Iterable[SegmentTable] = ()
    ) -> Self:
        revenues = [table for table in segments if table.is_revenue]
        periods = sorted((*statements.years, *statements.quarters), key=lambda period: period.end)
        return cls(
            cik=company.cik or None,
            name=company.name,
            rows=[ValueJson.of(value) for value in statements.values],
            breakdowns=[
                ValueJson.of_part(table, name, period, value)
                for period in periods
                for table in revenues
                for name, value in table.parts_in(period)
            ],
            splits=[SplitJson.model_validate(split) for split in statements.splits],
            metrics=[MetricJson.of(metric) for metric in statements.metrics],
        )
