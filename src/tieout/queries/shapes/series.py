"""Series, and a company's segments and KPIs."""

from collections.abc import Iterable
from datetime import date
from typing import Self

from tieout.core.amounts.models import Unit
from tieout.core.figures import Figure, Origin, ScopeKind
from tieout.financials.series.models import SegmentTable, Series, SeriesValue
from tieout.queries.shapes import DecimalText, Shape


class EarlierValueJson(Shape):
    value: DecimalText
    accession: str | None
    filed: date | None

    @classmethod
    def of(cls, figure: Figure) -> Self:
        source = figure.source
        return cls(value=figure.amount.value, accession=source.accession, filed=source.filed)


class SeriesValueJson(Shape):
    start: date | None
    """Null for a balance."""
    end: date
    fiscal_year: int | None
    fiscal_period: str | None
    value: DecimalText
    accession: str | None
    form: str | None
    filed: date | None
    origin: Origin
    block: int | None
    cell: int | None
    derived: bool
    working: str | None
    earlier: list[EarlierValueJson]
    """The other values that earlier filings gave, as they printed them."""

    @classmethod
    def of(cls, value: SeriesValue) -> Self:
        period, source = value.period, value.figure.source
        return cls(
            start=period.start,
            end=period.end,
            fiscal_year=period.fiscal_year,
            fiscal_period=period.fiscal_period or None,
            value=value.value,
            accession=source.accession,
            form=source.form,
            filed=source.filed,
            origin=source.origin,
            block=source.block_id,
            cell=source.cell,
            derived=value.is_derived,
            working=value.working or None,
            earlier=list(map(EarlierValueJson.of, value.earlier)),
        )


class SeriesJson(Shape):
    label: str
    metric: str | None
    scope: list[str]
    """The segment, product or region. Empty for the whole company."""
    basis: str
    unit: Unit | None
    currency: str | None
    values: list[SeriesValueJson]

    @classmethod
    def of(cls, series: Series) -> Self:
        return cls(
            label=series.label,
            metric=series.measure.metric,
            scope=[part.name for part in series.scope],
            basis=series.basis,
            unit=series.unit,
            currency=series.currency,
            values=list(map(SeriesValueJson.of, series.values)),
        )


class SeriesListJson(Shape):
    series: list[SeriesJson]
    """Best match first."""

    @classmethod
    def of(cls, series: Iterable[Series]) -> Self:
        return cls(series=list(map(SeriesJson.of, series)))


class SegmentTableJson(Shape):
    title: str
    by: ScopeKind
    parts: list[SeriesJson]
    overlapping: list[SeriesJson]
    """Subtotals and subdivisions of the parts, which are not to be added to them."""
    remainder: SeriesJson | None
    """Eliminations and other."""
    total: SeriesJson | None

    @classmethod
    def of(cls, table: SegmentTable) -> Self:
        return cls(
            title=table.title,
            by=table.by,
            parts=[SeriesJson.of(p) for p in table.parts if p.id not in table.overlapping],
            overlapping=[SeriesJson.of(p) for p in table.parts if p.id in table.overlapping],
            remainder=SeriesJson.of(table.remainder) if table.remainder else None,
            total=SeriesJson.of(table.total) if table.total else None,
        )


class SegmentsJson(Shape):
    segments: list[SegmentTableJson]
    kpis: list[SeriesJson]

    @classmethod
    def of(cls, tables: Iterable[SegmentTable], kpis: Iterable[Series]) -> Self:
        return cls(
            segments=list(map(SegmentTableJson.of, tables)), kpis=list(map(SeriesJson.of, kpis))
        )
