"""The headline figures of a company's latest year, and the source of each part of its revenue."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tieout.core.periods.models import Period
from tieout.financials import display
from tieout.financials.models import FiledFact, Statements, Value

MixCell = tuple[Decimal | None, FiledFact | None]

_HEADLINES = {
    "revenue": "revenue_growth",
    "operating_income": "operating_income_growth",
    "net_income": "net_income_growth",
    "eps_diluted": "eps_growth",
    "operating_margin": None,
    "free_cash_flow": None,
}


@dataclass(frozen=True)
class Headline:
    value: Value
    text: str
    against: str
    """How it compares with the year before."""


def headlines(statements: Statements) -> list[Headline]:
    latest = (statements.years or statements.quarters)[-1:]
    values = (statements.get(metric, period) for period in latest for metric in _HEADLINES)
    return [
        Headline(value, _in_words(statements, value), _against(statements, value))
        for value in values
        if value
    ]


def _against(statements: Statements, value: Value) -> str:
    growth_metric, period = _HEADLINES[value.metric.key], value.period
    if growth := growth_metric and statements.get(growth_metric, period):
        return f"{'Down' if growth.amount < 0 else 'Up'} {display.percent(abs(growth.amount))}"
    year_before = statements.year_before(period)
    before = year_before and statements.get(value.metric.key, year_before)
    return f"From {_in_words(statements, before)}" if before else ""


def _in_words(statements: Statements, value: Value) -> str:
    return display.in_words(value.amount, value.metric.measure, statements.currency)


def revenue_mix(
    statements: Statements, periods: Sequence[Period]
) -> dict[str, list[tuple[str, list[MixCell]]]]:
    """As `Statements.revenue_mix`, with the fact that states each amount. A remainder has none."""
    parts = {(b.by, b.period): b.parts for b in statements.breakdowns}

    def cell(by: str, label: str, period: Period, amount: Decimal | None) -> MixCell:
        # A part may be labelled otherwise in an earlier year, and two may have the same amount.
        alike = (part for part in parts.get((by, period), ()) if part.amount == amount)
        part = max(alike, key=lambda part: part.label == label, default=None)
        return amount, part.source if part else None

    return {
        by: [
            (label, [cell(by, label, *pair) for pair in zip(periods, amounts, strict=True)])
            for label, amounts in lines
        ]
        for by, lines in statements.revenue_mix(periods).items()
    }
