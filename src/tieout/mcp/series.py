"""The `series` and `segments` tools."""

from typing import Annotated

from pydantic import Field

from tieout.core.amounts.models import Unit
from tieout.financials.series.models import Series
from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.queries.shapes import DecimalText, Shape

_MOST_MATCHES = 3
_MOST_LISTED = 10
_MOST_ROWS = 12
_Periods = Annotated[int, Field(ge=1, le=40, description="How many of the latest periods.")]


class BriefSeriesJson(Shape):
    title: str
    unit: Unit | None
    currency: str | None
    values: list[tuple[str, DecimalText, str | None]]
    """A period, its value, and its accession or, when it is derived, its working."""


class BriefMatchesJson(Shape):
    series: list[BriefSeriesJson]
    also_matching: list[str]


class BriefSegmentsJson(Shape):
    segments: dict[str, list[BriefSeriesJson]]
    kpis: list[BriefSeriesJson]


def series(
    read: Queries,
    company: CompanyName,
    words: Annotated[str, Field(max_length=200, description="Of a row's label or its segment.")],
    periods: _Periods = 12,
) -> BriefMatchesJson:
    """Any row or KPI through time, from filings and earnings releases: members, backlog, a ratio.

    Values are in full and percentages are fractions.
    """
    matches = read.series(company, words)
    return BriefMatchesJson(
        series=[_brief(each.title, each, periods) for each in matches[:_MOST_MATCHES]],
        also_matching=[each.title for each in matches[_MOST_MATCHES:][:_MOST_LISTED]],
    )


def segments(read: Queries, company: CompanyName, periods: _Periods = 3) -> BriefSegmentsJson:
    """Revenue and profit by segment, product and region, and the company's own KPIs."""
    return BriefSegmentsJson(
        segments={
            table.title: [
                _brief(name + " (overlaps others)" * (row.id in table.overlapping), row, periods)
                for name, row in table.rows
                if row not in table.parts[_MOST_ROWS:]
            ]
            for table in read.segments(company)
        },
        kpis=[_brief(each.title, each, periods) for each in read.kpis(company)],
    )


def _brief(title: str, series: Series, periods: int) -> BriefSeriesJson:
    whole = [v for v in series.values if v.period.months not in (6, 9)] or series.values
    return BriefSeriesJson(
        title=title,
        unit=series.unit,
        currency=series.currency,
        values=[
            (v.period.label, v.value, v.working if v.is_derived else v.accession)
            for v in whole[-periods:]
        ],
    )
