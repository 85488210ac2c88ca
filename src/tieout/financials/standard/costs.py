"""Tell the whole cost of revenue from a part of it, by the profit that it leaves."""

from collections import Counter
from collections.abc import Iterable

from tieout.core.metrics.recipes import concepts
from tieout.financials.models import Statements, Value

_ALWAYS_WHOLE = frozenset(concepts("CostOfRevenue", "ifrs-full:CostOfSales"))
_ABOVE_AND_BELOW = ("revenue", "gross_profit", "operating_income", "pretax_income")


def partial_concepts(values: Iterable[Value]) -> set[str]:
    """A restaurant or a utility puts "cost of goods sold" on a small part of what sales cost."""
    lines = {"cost_of_revenue", *_ABOVE_AND_BELOW}
    statements = Statements(tuple(value for value in values if value.metric.key in lines))
    verdicts: Counter[str] = Counter()
    for cost in (value for value in statements.values if value.metric.key == "cost_of_revenue"):
        verdicts[cost.source.concept] += _evidence_of_whole(statements, cost)
    return {concept for concept, net in verdicts.items() if net <= 0} - _ALWAYS_WHOLE


def _evidence_of_whole(statements: Statements, cost: Value) -> int:
    revenue, gross, operating, pretax = (statements.get(k, cost.period) for k in _ABOVE_AND_BELOW)
    if revenue and gross:
        is_whole = abs(revenue.amount - gross.amount - cost.amount) * 20 <= revenue.amount
    elif revenue and (profit := operating or pretax):
        is_whole = cost.amount * 2 >= revenue.amount - profit.amount
    else:
        return 0
    return 1 if is_whole else -1
