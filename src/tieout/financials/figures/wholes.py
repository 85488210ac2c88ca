"""Rows with a metric's name that their table or their filing shows to be something else."""

import re
from collections.abc import Iterator
from functools import cache

from tieout.core import metrics
from tieout.core.metrics import Metric
from tieout.financials.figures.names import folded
from tieout.financials.figures.terms import Terms
from tieout.parsing.models import ParsedFiling
from tieout.parsing.tables.models import Table, TableRow

_BY_TERM = re.compile(r"\b(?:non.?current|long.term|net of current portion)\b", re.I)
_ONE_TERM = re.compile(r"\bcurrent (?:liabilities|portion|maturities)\b", re.I)
MINORITY = re.compile(r"non.?controlling|minority", re.I)
_IN_ANY_INDUSTRY = frozenset(
    {"deposits", "interest_income", "credit_loss_allowance", "credit_loss_provision"}
)
"""Other companies use these words too, for something else."""


def other_industries(filing: ParsedFiling) -> frozenset[Metric]:
    """The lines of banks, or of insurers, where it prints none that only they would."""
    labels = {row.label for table in filing.tables for row in table.rows if row.cells}
    named = filter(None, map(metrics.of_label, labels))
    shown = {(), *(_industry(metric) for metric in named if metric.key not in _IN_ANY_INDUSTRY)}
    return frozenset(metric for metric in metrics.METRICS if _industry(metric) not in shown)


@cache
def _industry(metric: Metric) -> tuple[str, ...]:
    """The concepts that mark the only filings that have it."""
    marks = {recipe.only_with for recipe in metric.recipes}
    return marks.pop() if len(marks) == 1 else ()


class Wholes:
    """For one table."""

    def __init__(self, table: Table, terms: Terms) -> None:
        self._table, self._terms = table, terms
        self._totals = {
            table.rows[index].block_id: total for total in table.rows for index, _ in total.parts
        }

    def totals_over(self, row: TableRow) -> Iterator[TableRow]:
        """Those that it goes into, the nearest first."""
        while (total := self._totals.get(row.block_id)) and total.block_id > row.block_id:
            yield (row := total)

    def is_other(self, row: TableRow, metric: Metric) -> bool:
        """Whether the row is only some of the metric, or more than it."""
        if metric.key == "equity":
            above = [other for other in self._table.rows if other.block_id < row.block_id]
            return bool(above and MINORITY.match(above[-1].label))
        if metric.is_instant and self._is_of_one_term(row, metric):
            return True
        if metric.key.startswith("eps_") and "continuing" in " ".join(row.path).lower():
            return any("discontinued" in other.label.lower() for other in self._table.rows)
        if metric.key == "net_income":
            return self._is_before_minority(row)
        return self._goes_into_itself(row, metric)

    def _is_before_minority(self, row: TableRow) -> bool:
        below = next((r for r in self._table.rows if r.cells and r.block_id > row.block_id), None)
        if below is None or "attributable" in row.label.lower():
            return False
        return bool(MINORITY.search(below.label)) and any(cell.value for cell in below.cells)

    def _is_of_one_term(self, row: TableRow, metric: Metric) -> bool:
        """Only its current part, or only the rest."""
        labels = [other.label for other in self._table.rows]
        if _has_both_terms(metric) and any(map(_ONE_TERM.search, (self._table.title, *row.path))):
            return True
        if _has_both_terms(metric) and "total current liabilities" in map(str.lower, labels):
            return True
        name = folded(row.label)
        return any(
            folded(_BY_TERM.sub("", text)) == name for text in filter(_BY_TERM.search, labels)
        )

    def _goes_into_itself(self, row: TableRow, metric: Metric) -> bool:
        """As "Net sales" goes into "Total revenues", or gross equipment into net."""
        own = self._terms.read(row.label)
        for total in self.totals_over(row):
            term = self._terms.read(total.label)
            is_alike = (term.part, term.basis, term.is_whole) == (own.part, own.basis, own.is_whole)
            if is_alike and row.cells and total.cells[0].period == row.cells[0].period:
                return metrics.of_label(term.words) is metric
        return False


def _has_both_terms(metric: Metric) -> bool:
    return metric.key.endswith("lease_liabilities") or metric.key == "deferred_revenue"
