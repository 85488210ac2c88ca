"""A company's statements, and the headline figures of its latest year."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from tieout.db import Connection, Database
from tieout.filings.store import filings_of
from tieout.financials import display
from tieout.financials import store as financials
from tieout.financials.models import FiledFact, Period, Statements, Value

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


def statements(db: Database, cik: int) -> Statements:
    """Building them takes ten times as long as the rest of a page, so recent ones are kept."""
    return _built(db, cik, db.run(_inputs, cik))


def _inputs(conn: Connection, cik: int) -> tuple[object, ...]:
    return financials.stamp(conn, cik), *filings_of(conn, cik)


@lru_cache(maxsize=64)
def _built(db: Database, cik: int, inputs: tuple[object, ...]) -> Statements:
    return db.run(financials.statements, cik)


def headlines(statements: Statements) -> list[Headline]:
    latest = (statements.years or statements.quarters)[-1:]
    values = (statements.get(metric, period) for period in latest for metric in _HEADLINES)
    return [
        Headline(value, _in_words(statements, value), _against(statements, value))
        for value in values
        if value
    ]


def labelled(statements: Statements, row: str, column: str) -> Value | None:
    """The value behind a cell of the report's table, which keeps only labels."""
    period = next((p for p in (*statements.years, *statements.quarters) if p.label == column), None)
    values = (value for value in statements.values if value.metric.label == row)
    return next((value for value in values if value.period == period), None)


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
