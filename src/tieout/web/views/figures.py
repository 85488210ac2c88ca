"""The headline figures of a company's latest year."""

from dataclasses import dataclass

from tieout.financials import display
from tieout.financials.models import Statements, Value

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
