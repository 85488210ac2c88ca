"""A company's earnings releases."""

from datetime import date
from typing import Self

from tieout.core.figures import Figure, FigureStatus
from tieout.financials.earnings.models import Bridge, Earnings, Release
from tieout.queries.shapes import DecimalText, Shape
from tieout.queries.shapes.financials import ValueJson
from tieout.queries.shapes.guidance import GuidanceJson, GuidedJson


class ResultJson(Shape):
    """One figure of a release."""

    metric: str | None
    """Its key in the catalogue. Null for a measure of the company's own."""
    label: str
    """The company's words."""
    scope: list[str]
    """Empty for the whole company."""
    basis: str | None
    fiscal_year: int | None
    fiscal_period: str
    start: date | None
    """Null for a balance."""
    end: date
    value: DecimalText
    high: DecimalText | None
    """Of an estimate that is a range, the top. `value` is then the bottom."""
    year_ago: DecimalText | None
    unit: str | None
    currency: str | None
    preliminary: bool
    """The company calls it an estimate."""
    accession: str | None
    block_id: int | None

    @classmethod
    def of(cls, figure: Figure, release: Release | None = None) -> Self:
        measure, period = figure.measure, figure.period
        assert measure
        assert period
        before = release.year_before(figure) if release else None
        return cls(
            metric=measure.metric,
            label=measure.label,
            scope=[part.name for part in figure.scope or ()],
            basis=figure.basis,
            fiscal_year=period.fiscal_year,
            fiscal_period=period.fiscal_period,
            start=period.start,
            end=period.end,
            value=figure.amount.value,
            high=figure.high.value if figure.high else None,
            year_ago=before.amount.value if before else None,
            unit=figure.amount.unit,
            currency=figure.amount.currency,
            preliminary=figure.status is FigureStatus.PRELIMINARY,
            accession=figure.source.accession,
            block_id=figure.source.block_id,
        )


class BridgeLineJson(Shape):
    label: str
    value: DecimalText

    @classmethod
    def of(cls, figure: Figure) -> Self:
        return cls(label=figure.measure.label if figure.measure else "", value=figure.amount.value)


class BridgeJson(Shape):
    """`start` and the `adjustments` add up to `adjusted`, to within rounding."""

    name: str
    start: BridgeLineJson
    adjustments: list[BridgeLineJson]
    adjusted: ResultJson

    @classmethod
    def of(cls, bridge: Bridge) -> Self:
        return cls(
            name=bridge.name,
            start=BridgeLineJson.of(bridge.start),
            adjustments=[BridgeLineJson.of(line) for line in bridge.adjustments],
            adjusted=ResultJson.of(bridge.end),
        )


class EarningsJson(Shape):
    name: str
    accession: str | None
    """Of the latest release with results, which the next five fields are from."""
    issued: date | None
    results: list[ResultJson]
    """For the whole company, in the periods just reported."""
    segments: list[ResultJson]
    kpis: list[ResultJson]
    bridges: list[BridgeJson]
    earlier_results: list[ResultJson]
    earlier_bridges: list[BridgeJson]
    revised: list[ValueJson]
    """Each value of a later report that is not its `released_value`."""
    guidance: list[GuidedJson]
    """For the whole company, as it now stands."""
    guidance_history: GuidanceJson

    @classmethod
    def of(cls, name: str, earnings: Earnings) -> Self:
        latest = earnings.latest
        assert latest
        earlier = [release for release in earnings.releases if release is not latest]
        return cls(
            name=name,
            accession=latest.source.accession,
            issued=latest.issued,
            results=[ResultJson.of(figure, latest) for figure in latest.results],
            segments=[ResultJson.of(figure, latest) for figure in latest.segments],
            kpis=[ResultJson.of(figure, latest) for figure in latest.kpis],
            bridges=[BridgeJson.of(bridge) for bridge in latest.bridges],
            earlier_results=[ResultJson.of(f, each) for each in earlier for f in each.results],
            earlier_bridges=[BridgeJson.of(b) for each in earlier for b in each.bridges],
            revised=[ValueJson.of(value) for value in earnings.revised],
            guidance=GuidedJson.standing(earnings.guidance),
            guidance_history=GuidanceJson.of(earnings.guidance),
        )
