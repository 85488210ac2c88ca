"""The few figures that open a page: of the latest period, or of an earnings release."""

from dataclasses import dataclass
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.formatting import in_words
from tieout.core.figures import Figure
from tieout.core.periods.models import Period
from tieout.filings.models import Company
from tieout.financials import display
from tieout.financials.earnings.models import Earnings, Release
from tieout.financials.models import Statements, Value
from tieout.queries.service import Queries
from tieout.web import links

# Each with the metric of its growth. The others are set beside their value a year before.
_OF_A_PERIOD = {
    "revenue": "revenue_growth",
    "operating_income": "operating_income_growth",
    "operating_margin": None,
    "net_income": "net_income_growth",
    "eps_diluted": "eps_growth",
    "free_cash_flow": None,
}
_OF_A_RELEASE = (
    "revenue", "gross_margin", "operating_income", "net_income", "eps_diluted",
    "eps_diluted_adjusted",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Headline:
    label: str
    text: str
    source: str
    """The address of its cell, or of its working."""
    on_the_year: str
    on_guidance: str = ""


@dataclass(frozen=True)
class Headlines:
    period: Period
    figures: list[Headline]
    release: Release | None = None
    """If they are its figures."""


def latest(read: Queries, company: Company, statements: Statements) -> Headlines | None:
    """Of the last year or, once a later one has a result, the last quarter."""
    results = (
        value
        for period in (*statements.years, *statements.quarters)
        for key in display.HEADLINE
        if (value := statements.get(key, period))
    )
    newest = max(results, key=lambda value: value.period.end, default=None)
    if newest is None:
        return None
    # Only the release has the year-ago figures that go with its own.
    if newest.is_from_release and newest.period.is_quarter:
        released = of_release(company.cik, read.earnings(company))
        if released and released.period.is_same(newest.period):
            return released
    return _of_period(company.cik, statements, newest.period)


def _of_period(cik: int, statements: Statements, period: Period) -> Headlines:
    def worded(value: Value) -> str:
        return display.in_words(value.amount, value.metric.measure, statements.currency)

    year_before = statements.year_before(period)
    found = []
    for key, growth_key in _OF_A_PERIOD.items():
        if value := statements.get(key, period):
            growth = statements.get(growth_key, period) if growth_key else None
            before = statements.get(key, year_before) if year_before else None
            found.append(
                Headline(
                    label=value.metric.label,
                    text=worded(value),
                    source=links.figure(cik, key, period),
                    on_the_year=_on_the_year(
                        growth.amount if growth else None, worded(before) if before else ""
                    ),
                )
            )
    return Headlines(period, found)


def of_release(cik: int, earnings: Earnings) -> Headlines | None:
    """Of the latest, if it has any."""
    release = earnings.latest
    if release is None or release.period is None:
        return None
    outcomes = {
        (history.guided.metric, history.guided.period.months): history.outcome
        for history in earnings.guidance.settled_by(release.source.accession)
    }
    found = []
    for key in _OF_A_RELEASE:
        if (figure := release.result(key, release.period)) and figure.period:
            before, outcome = release.year_before(figure), outcomes.get((key, figure.period.months))
            found.append(
                Headline(
                    label=metrics.get(key).label,
                    text=_worded(figure),
                    source=links.printed(cik, figure.source),
                    on_the_year=_on_the_year(
                        release.growth(figure), _worded(before) if before else ""
                    ),
                    on_guidance=f"{outcome.landing.capitalize()} guidance" if outcome else "",
                )
            )
    return Headlines(release.period, found, release) if found else None


def _worded(figure: Figure) -> str:
    return " to ".join(in_words(end) for end in (figure.amount, figure.high) if end)


def _on_the_year(growth: Decimal | None, before: str) -> str:
    if growth is not None:
        return f"{'Down' if growth < 0 else 'Up'} {display.percent(abs(growth))} on the year"
    return before and f"{before} a year ago"
