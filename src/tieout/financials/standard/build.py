"""From facts to statements. Nothing here needs a database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from tieout.collector import collector_paused
from tieout.core.fingerprint import fingerprint
from tieout.core.metrics import METRICS, Metric
from tieout.core.periods.models import Span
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
from tieout.financials.standard.versions import StandardValues

LINES = tuple(metric for metric in METRICS if metric.recipes)
CONCEPTS = frozenset().union(
    *(line.parts for line in LINES),
    *(recipe.concepts for line in LINES for recipe in line.recipes),
    *(m.EVIDENCE for m in (capex, debt, depreciation, earnings, plausibility, revenue, splits)),
)
"""All that statements are built from."""
_UNSPLIT = Decimal(1)

VERSION = 7
"""Raise it when the same facts would give other values. A change of recipes is seen by itself."""
RECIPES = fingerprint(VERSION, CONCEPTS, [(line.key, line.recipes) for line in LINES])


def build(facts: Iterable[FiledFact]) -> Statements:
    return derived.completed(standard_values(facts).latest)


@collector_paused()
def standard_values(facts: Iterable[FiledFact]) -> StandardValues:
    usable = reports.periodic(fact for fact in facts if fact.concept in CONCEPTS)
    currency = reports.currency_of(usable)
    filings = reports.by_filing(usable, currency)
    doubts.settle(filings, (capex.votes, depreciation.votes))
    calendar = calendar_of(filings)
    found_splits = splits.find(filings)
    places = {span: calendar.place(span) for span in {s for f in filings for s in f.columns}}
    histories = (
        History(line, _readings(line, filings, places, found_splits), calendar.years)
        for line in LINES
    )
    versions = _without_partial_costs([each for one in histories for each in one.versions()])
    latest = Statements(
        values=tuple(each[-1] for each in versions),
        splits=found_splits,
        currency=currency,
        calendar=calendar,
    )
    return StandardValues(
        latest=latest,
        earlier=tuple(value for each in versions for value in each[:-1]),
    )


def _without_partial_costs(versions: list[list[Value]]) -> list[list[Value]]:
    partial = costs.partial_concepts(each[-1] for each in versions)
    return [each for each in versions if each[-1].source.concept not in partial]


def _readings(
    line: Metric,
    filings: Sequence[reports.PeriodicReport],
    places: Mapping[Span, Span | None],
    found: Sequence[Split],
) -> Iterator[tuple[Span, readings.Reading]]:
    is_split = bool(found) and line.measure.counts_shares
    for filing in filings:
        factor = splits.factor(found, filing.filed) if is_split else _UNSPLIT
        for span, reading in readings.read(line, filing, factor):
            if placed := places[span]:
                yield placed, reading
