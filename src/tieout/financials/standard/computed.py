"""Lines that are worked out from others: gross profit, free cash flow, margins and growth."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.core import metrics
from tieout.core.metrics.recipes import concepts
from tieout.financials.models import Metric, Period, Statements, Value

_DIFFERENCES = {
    metrics.get("gross_profit"): ("revenue", "cost_of_revenue"),
    metrics.get("free_cash_flow"): ("operating_cash_flow", "capex"),
}
_MARGINS = {
    metrics.get("gross_margin"): "gross_profit",
    metrics.get("operating_margin"): "operating_income",
    metrics.get("net_margin"): "net_income",
    metrics.get("free_cash_flow_margin"): "free_cash_flow",
}
_GROWTH = {
    metrics.get("revenue_growth"): "revenue",
    metrics.get("operating_income_growth"): "operating_income",
    metrics.get("net_income_growth"): "net_income",
    metrics.get("eps_growth"): "eps_diluted",
}
_ORDER = {metric.key: position for position, metric in enumerate(metrics.METRICS)}
_SLIGHT_RECAST = Decimal("0.005")


def completed(reported: Statements) -> Statements:
    statements = _without_partial_costs(reported)
    for derive in (_differences, _ratios):
        periods = statements.years + statements.quarters
        added = [value for period in periods for value in derive(statements, period)]
        statements = replace(statements, values=(*statements.values, *added))
    in_order = sorted(statements.values, key=lambda v: (_ORDER[v.metric.key], v.period.end))
    return replace(statements, values=tuple(in_order))


def _without_partial_costs(statements: Statements) -> Statements:
    """A restaurant or a utility puts "cost of goods sold" on a small part of what sales cost."""
    costs = [value for value in statements.values if value.metric.key == "cost_of_revenue"]
    verdicts: dict[str, int] = {}
    for cost in costs:
        concept = cost.source.concept
        verdicts[concept] = verdicts.get(concept, 0) + _evidence_of_whole(statements, cost)
    partial = {c for c, net in verdicts.items() if net <= 0} - set(concepts("CostOfRevenue"))
    kept = (
        value
        for value in statements.values
        if value.metric.key != "cost_of_revenue" or value.source.concept not in partial
    )
    return replace(statements, values=tuple(kept))


def _evidence_of_whole(statements: Statements, cost: Value) -> int:
    revenue, gross, operating, pretax = (
        statements.get(key, cost.period)
        for key in ("revenue", "gross_profit", "operating_income", "pretax_income")
    )
    if revenue and gross:
        is_whole = abs(revenue.amount - gross.amount - cost.amount) * 20 <= revenue.amount
    elif revenue and (profit := operating or pretax):
        is_whole = cost.amount * 2 >= revenue.amount - profit.amount
    else:
        return 0
    return 1 if is_whole else -1


def _differences(statements: Statements, period: Period) -> Iterator[Value]:
    for metric, keys in _DIFFERENCES.items():
        whole, part = (statements.get(key, period) for key in keys)
        if whole and part and not statements.get(metric.key, period) and _comparable(whole, part):
            formula = f"{whole.metric.label} less {part.metric.label.lower()}"
            value = _from(whole, part, metric, whole.amount - part.amount, formula)
            yield _with_original(value, whole, part)


def _with_original(value: Value, whole: Value, part: Value) -> Value:
    first_whole, first_part = whole.original or whole, part.original or part
    amount = first_whole.amount - first_part.amount
    if amount == value.amount:
        return value
    original = _from(first_whole, first_part, value.metric, amount, value.formula)
    restated_on = max(v.restated_on for v in (whole, part) if v.restated_on)
    return replace(value, original=original, restated_on=restated_on)


def _ratios(statements: Statements, period: Period) -> Iterator[Value]:
    revenue = statements.get("revenue", period)
    for metric, key in _MARGINS.items():
        profit = statements.get(key, period)
        if profit and revenue and revenue.amount > 0 and _comparable(profit, revenue):
            margin = round(profit.amount / revenue.amount, 6)
            yield _from(profit, revenue, metric, margin, f"{profit.metric.label} over revenue")
    if (earlier := statements.year_before(period)) is None:
        return
    for metric, key in _GROWTH.items():
        now, before = statements.get(key, period), statements.get(key, earlier)
        # A change from a loss, or into one, has no meaningful percentage.
        if now and before and now.amount >= 0 < before.amount and _comparable(now, before):
            growth = round(now.amount / before.amount - 1, 6)
            yield _from(now, before, metric, growth, f"{now.metric.label} against {earlier.label}")


def _comparable(a: Value, b: Value) -> bool:
    """False when one was recast after the other was last reported."""
    return not any(
        one.original
        and one.restated_on
        and one.restated_on > max(fact.filed for fact in other.sources)
        and abs(one.amount - one.original.amount) > _SLIGHT_RECAST * abs(one.amount)
        for one, other in ((a, b), (b, a))
    )


def _from(a: Value, b: Value, metric: Metric, amount: Decimal, formula: str) -> Value:
    return Value(metric, a.period, amount, a.sources + b.sources, formula)
