"""A company's own free cash flow, EBITDA or net debt, which it prints in a table and never tags."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Span
from tieout.parsing.models import Fact, ParsedFiling
from tieout.parsing.tables.models import TableRow

_OWN = {key: metrics.get(f"{key}_own") for key in ("free_cash_flow", "ebitda", "net_debt")}
LABELS = tuple(metrics.get(key).label.lower() for key in _OWN)
"""A filing prints none of them unless some row's label has one of these."""


def facts_of(filing: ParsedFiling) -> list[Fact]:
    """Where its tables give several amounts for a period, as for segments, there is none."""
    if not any(words in (b.label or "").lower() for b in filing.blocks for words in LABELS):
        return []
    copies: dict[tuple[str, Span], dict[Decimal, Fact]] = defaultdict(dict)
    for fact in _printed(filing):
        copies[fact.concept, Span(fact.start, fact.end)].setdefault(fact.value, fact)
    return [fact for facts in copies.values() if len(facts) == 1 for fact in facts.values()]


def _printed(filing: ParsedFiling) -> Iterator[Fact]:
    for table in filing.tables:
        for row in table.rows:
            own = _own_metric(row)
            for cell in row.cells if own else ():
                column, amount, period = table.columns[cell.column], cell.amount, cell.period
                if not (own and amount and period) or column.is_change or column.name:
                    continue
                if amount.unit is Unit.MONEY and amount.currency and not period.is_estimated:
                    yield Fact(
                        concept=own.recipes[0].added[0],
                        value=amount.value,
                        unit=amount.currency,
                        start=period.start,
                        end=period.end,
                        dimensions=(),
                        decimals=None,
                        block_id=cell.block_id,
                        cell=cell.index,
                    )


def _own_metric(row: TableRow) -> metrics.Metric | None:
    """Each is non-GAAP already, and so says nothing more by that word. An adjusted one differs."""
    named = metrics.of_label(row.label)
    if named is None or "adj" in row.label.lower():
        return None
    return _OWN.get((named.adjusts or named).key)
