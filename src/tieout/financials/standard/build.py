"""From facts to statements. Nothing here needs a database."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tieout.core.metrics import METRICS, Metric
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Span
from tieout.financials import breakdowns
from tieout.financials.calendars import calendar_of
from tieout.financials.models import FiledFact, Split, Statements, Value
from tieout.financials.standard import (
    capex,
    costs,
    debt,
    depreciation,
    derived,
    doubts,
    earnings,
    plausibility,
    readings,
    reports,
    revenue,
    splits,
)
from tieout.financials.standard.history import History

LINES = tuple(metric for metric in METRICS if metric.recipes)
CONCEPTS = frozenset().union(
    *(line.parts for line in LINES),
    *(recipe.concepts for line in LINES for recipe in line.recipes),
    *(m.EVIDENCE for m in (capex, debt, depreciation, earnings, plausibility, revenue, splits)),
)
"""All that statements are built from."""


def build(facts: Iterable[FiledFact], rows: breakdowns.Rows | None = None) -> Statements:
    usable = reports.periodic(fact for fact in facts if fact.concept in CONCEPTS)
    currency = reports.currency_of(usable)
    filings = reports.by_filing(usable, currency)
    doubts.settle(filings, (capex.votes, depreciation.votes))
    calendar = calendar_of(filings)
    found_splits = splits.find(filings)
    values = tuple(
        value
        for line in LINES
        for value in _values(
            History(line, _readings(line, filings, calendar, found_splits)), calendar
        )
    )
    reported = Statements(values, splits=found_splits, currency=currency, calendar=calendar)
    statements = derived.completed(costs.without_partial_costs(reported))
    return replace(statements, breakdowns=breakdowns.find(usable, statements, calendar, rows or {}))


def _readings(
    line: Metric,
    filings: Sequence[reports.Report],
    calendar: FiscalCalendar,
    found: Sequence[Split],
) -> Iterator[tuple[Span, readings.Reading]]:
    for filing in filings:
        for span, reading in readings.read(line, filing, splits.factor(found, filing.filed)):
            if placed := calendar.place(span):
                yield placed, reading


def _values(history: History, calendar: FiscalCalendar) -> Iterator[Value]:
    for year in calendar.years:
        for number, quarter in year.quarters():
            if value := history.reported(quarter) or history.subtracted(year, number, quarter):
                yield value
        if year.whole and (value := history.reported(year.whole)):
            yield value
