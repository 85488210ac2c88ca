"""Gives an untagged metric the sign that its tag would have."""

import re
from dataclasses import replace

from tieout.core import metrics
from tieout.core.amounts.models import Amount
from tieout.core.metrics import Metric
from tieout.parsing.tables.models import Table, TableRow

_ONLY_A_LOSS = re.compile(r"(?!.*(?:income|earnings|profit))(?:.*(?:net|operating) )?loss\b", re.I)


def signed(amount: Amount, metric: Metric | None, row: TableRow, table: Table) -> Amount:
    """A cost or a payment in brackets is positive, and a "Net loss" without them negative."""
    if metric is None or amount.is_rate or not _is_reversed(metric, row, table):
        return amount
    return replace(amount, value=-amount.value)


def _is_reversed(metric: Metric, row: TableRow, table: Table) -> bool:
    values = [cell.value for cell in row.cells if cell.value and cell.unit == metric.measure.unit]
    if metric.key == "revenue":
        return False  # Eliminations are negative revenue.
    if metric.key == "income_tax":
        return _is_added_to_pretax_income(row, table)
    if _ONLY_A_LOSS.match(row.label) and metric.is_signed:
        return all(value > 0 for value in values)
    is_payment = any(":Payments" in recipe.terms[0] for recipe in metric.recipes[:1])
    return (is_payment or not metric.is_signed) and all(value < 0 for value in values)


def _is_added_to_pretax_income(tax: TableRow, table: Table) -> bool:
    for total in table.rows:
        added = [table.rows[index] for index, sign in total.parts if sign > 0]
        if any(row is tax for row in added):
            named = (metrics.of_label(row.label) for row in added)
            return any(metric and metric.key == "pretax_income" for metric in named)
    return False
