"""The lines that the catalogue's formulas give, and any other expression over the statements."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import product

from tieout.collector import collector_paused
from tieout.core.amounts.models import Amount
from tieout.core.expressions import Computed, Evaluator, TermRef, TermValue, formula_of, in_words
from tieout.core.metrics import METRICS, Measure, Metric
from tieout.core.periods.models import Period
from tieout.financials.models import Statements, Value

_ORDER = {metric.key: position for position, metric in enumerate(METRICS)}
_WORKED_OUT = tuple(metric for metric in METRICS if metric.formula)
_SLIGHT_RECAST = Decimal("0.005")
_PLACES = 6


@collector_paused()
def completed(reported: Statements) -> Statements:
    """With a value by formula for each line and period that the company did not report."""
    periods = reported.years + reported.quarters
    lacking = ((m, p) for m in _WORKED_OUT for p in periods if not reported.get(m.key, p))
    new = _values(reported, lacking)
    return replace(reported, values=_in_order([*reported.values, *new]))


def view(statements: Statements, *, years: int | None, ltm: bool) -> Statements:
    """The latest years alone, if so asked. Twelve months may draw on quarters before them."""
    shown = trailing(statements) if ltm else statements
    return shown.last(years) if years else shown


def trailing(statements: Statements) -> Statements:
    """Every line over the twelve months to the end of each quarter, in place of the periods."""
    twelve_months_to = evaluator(statements).twelve_months_to
    periods = dict.fromkeys(map(twelve_months_to, statements.years + statements.quarters))
    values = _values(statements, product(METRICS, filter(None, periods)))
    return replace(statements, values=_in_order(values))


def evaluator(statements: Statements) -> Evaluator[Value]:
    """For expressions whose terms are all metrics."""
    return Evaluator(lambda term, period: term_value(statements, term, period), statements.calendar)


def term_value(statements: Statements, term: TermRef, period: Period) -> TermValue[Value] | None:
    """A reported line. Those by formula are left to the evaluator, which shows their working."""
    value = None if term.arguments else statements.get(term.name, period)
    if value is None or value.is_by_formula:
        return None
    measure = value.metric.measure
    currency = None if measure is Measure.SHARES else statements.currency
    return TermValue(
        label=value.metric.label,
        amount=Amount(value.amount, measure.unit, currency),
        measure=measure,
        source=value,
        filed=value.filed,
        recast_on=recast_on(value),
    )


def recast_on(value: Value) -> date | None:
    """When a filing changed it by enough to matter."""
    first = value.original
    is_recast = first and abs(value.amount - first.amount) > _SLIGHT_RECAST * abs(value.amount)
    return value.restated_on if is_recast else None


def _values(statements: Statements, wanted: Iterable[tuple[Metric, Period]]) -> Iterator[Value]:
    originals = tuple(value.original or value for value in statements.values)
    latest, first = evaluator(statements), evaluator(replace(statements, values=originals))
    for metric, period in wanted:
        result = latest.evaluate(TermRef(metric.key), period)
        if not isinstance(result, Computed):
            continue
        value = _value(metric, period, result)
        is_worked_out_amount = not result.given and not metric.measure.is_pure
        used = result.sources if is_worked_out_amount else []
        if restated_on := [each.restated_on for each in used if each.restated_on]:
            earlier = first.evaluate(TermRef(metric.key), period)
            if isinstance(earlier, Computed) and earlier.value != result.value:
                original = _value(metric, period, earlier)
                value = replace(value, original=original, restated_on=max(restated_on))
        yield value


def _value(metric: Metric, period: Period, result: Computed[Value]) -> Value:
    if result.given:
        return replace(result.given.source, period=period)
    used = result.sources
    is_over_quarters = all(value.metric is metric for value in used)
    return Value(
        metric=metric,
        period=period,
        amount=round(result.value, _PLACES) if metric.measure.is_pure else result.value,
        sources=tuple(fact for value in used for fact in value.sources),
        formula=_over_quarters(used) if is_over_quarters else _in_words(metric),
        is_by_formula=True,
    )


def _over_quarters(used: list[Value]) -> str:
    labels = [value.period.label for value in used]
    added = len(used) if used[0].period.is_quarter else (len(used) + 1) // 2
    if used[0].metric.measure is Measure.SHARES:
        change = " − ".join([" + ".join(labels[1:added]), *labels[added:]])
        return f"{labels[0]} + ({change}) / 4"
    return " − ".join([" + ".join(labels[:added]), *labels[added:]])


@cache
def _in_words(metric: Metric) -> str:
    formula = formula_of(metric)
    return in_words(formula) if formula else ""


def _in_order(values: Iterable[Value]) -> tuple[Value, ...]:
    return tuple(sorted(values, key=lambda value: (_ORDER[value.metric.key], value.period.end)))
