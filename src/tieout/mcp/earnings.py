"""The `earnings` tool."""

from datetime import date
from typing import Self

from pydantic import Field

from tieout.core.figures import Figure
from tieout.financials.earnings import layout
from tieout.financials.earnings.models import Release
from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.queries.shapes import DecimalText, Shape
from tieout.queries.shapes.earnings import BridgeJson

_MOST_ROWS = 60


class BriefResultJson(Shape):
    name: str
    """A key of the catalogue, or else the company's words. A segment's name comes first."""
    period: str
    value: DecimalText
    high: DecimalText | None = Field(None, exclude_if=lambda high: high is None)
    year_ago: DecimalText | None = Field(None, exclude_if=lambda value: value is None)

    @classmethod
    def of(cls, figure: Figure, release: Release) -> Self:
        assert figure.measure
        before = release.year_before(figure)
        parts = [part.name for part in figure.scope or ()]
        return cls(
            name=": ".join([*parts, figure.measure.metric or figure.measure.label]),
            period=figure.period.label if figure.period else "",
            value=figure.amount.value,
            high=figure.high.value if figure.high else None,
            year_ago=before.amount.value if before else None,
        )


class BriefEarningsJson(Shape):
    accession: str | None
    issued: date | None
    preliminary: bool
    results: list[BriefResultJson]
    segments: list[BriefResultJson]
    kpis: list[BriefResultJson]
    bridges: list[BridgeJson]
    revised: list[str]
    """Figures of this or an earlier release that the later report gave otherwise."""


def earnings(read: Queries, company: CompanyName, bridges: bool = False) -> BriefEarningsJson:
    """The quarter in the latest earnings release. `bridges` adds the way from GAAP to adjusted."""
    found = read.earnings(company)
    latest = found.latest
    assert latest

    def rows(figures: tuple[Figure, ...]) -> list[BriefResultJson]:
        of_quarter = (figure for figure in figures if _is_of_quarter(figure))
        return [BriefResultJson.of(figure, latest) for figure in of_quarter][:_MOST_ROWS]

    return BriefEarningsJson(
        accession=latest.source.accession,
        issued=latest.issued,
        preliminary=latest.is_preliminary,
        results=rows(latest.results),
        segments=rows(latest.segments),
        kpis=rows(latest.kpis),
        bridges=[BridgeJson.of(b) for b in latest.bridges if bridges and _is_of_quarter(b.end)],
        revised=[layout.revision(value) for value in found.revised][:_MOST_ROWS],
    )


def _is_of_quarter(figure: Figure) -> bool:
    return figure.period is not None and figure.period.months <= 3
