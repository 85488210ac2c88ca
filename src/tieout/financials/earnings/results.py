"""Chooses one figure for each of the company's metrics in one period, or none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import GAAP, Figure
from tieout.core.metrics import Measure, Statement
from tieout.financials.earnings import bottom_lines
from tieout.financials.earnings.bottom_lines import PerShareWords
from tieout.financials.earnings.bridges import is_adjustment, name_of
from tieout.financials.earnings.printed import Printed, agreed, grouped
from tieout.financials.reported.models import StatementKind

_HOMES = {
    Statement.INCOME: StatementKind.INCOME,
    Statement.BALANCE: StatementKind.BALANCE,
    Statement.CASH_FLOW: StatementKind.CASH_FLOW,
}
_BY_PLACE = {"revenue": bottom_lines.revenue, "net_income": bottom_lines.net_income}
_AT_OTHER_RATES = re.compile("currency|organic|pro.?forma", re.I)
_SURE_DIGITS = 3


def results_in(cells: Sequence[Printed], bridged: Iterable[Figure]) -> list[Printed]:
    """`cells` are of one period, and `bridged` the ends of its reconciliations.

    The statements come first. Another table is believed only if it repeats one of their figures,
    since a segment's table that was taken for the company's repeats none.
    """
    per_share = list(bottom_lines.earnings_per_share(cells))
    found = _from_statements(cells)
    found |= _by_metric(filter(None, [_diluted(p for p in per_share if p[0].figure.basis == GAAP)]))
    for key in ("eps_basic", "eps_diluted") if "net_income" in found else ():
        count = key in found and bottom_lines.share_count(cells, found["net_income"], found[key])
        found = _by_metric([count] if count else []) | found
    whole = [each for each in cells if each.metric and each.figure.scope == ()]
    has_statements = any(each.statement for each in cells)
    anchored = _anchored(cells, found.values())
    others = [each for each in whole if each.table.id in anchored or not has_statements]
    gaap = (each for each in others if each.figure.basis == GAAP)
    found = _by_metric(e for e in gaap if not has_statements or _is_supplementary(e)) | found

    adjusted = [each for each in whole if _is_adjusted(each)]
    ends = {figure.amount.value for figure in bridged}
    believed = [each for each in adjusted if each in others or each.value in ends]
    believed = [each for each in believed if each.metric != "eps_diluted_adjusted"]
    believed += _adjusted_per_share(per_share, adjusted)
    for candidates in grouped(believed, lambda each: each.metric):
        chosen = _adjusted(candidates, ends)
        if chosen and chosen.metric and not _only_repeats(chosen, found):
            found[chosen.metric] = _under_its_own_name(chosen)
    return list(found.values())


def _from_statements(cells: Sequence[Printed]) -> dict[str, Printed]:
    named = (each for each in cells if each.figure.scope == () and each.figure.basis == GAAP)
    at_home = grouped(filter(_is_at_home, named), lambda each: each.metric)
    found = _by_metric(each for group in at_home for each in group if each.table is group[0].table)
    income = (each for each in cells if each.statement is StatementKind.INCOME)
    tables = grouped(income, lambda each: each.table.id)
    for key, read in _BY_PLACE.items() if tables else ():
        found.pop(key, None)
        if line := next(filter(None, map(read, tables)), None):
            found[key] = line
    if not _are_all_costs(found):
        found.pop("total_costs", None)
    return found


def _are_all_costs(found: dict[str, Printed]) -> bool:
    """Some call their cost of sales alone "total costs and expenses"."""
    lines = [found.get(key) for key in ("revenue", "total_costs", "operating_income")]
    revenue, costs, income = (line.value if line else Decimal(0) for line in lines)
    return not all(lines) or abs(revenue - costs - income) * 1000 <= revenue


def _is_at_home(each: Printed) -> bool:
    """Depreciation in the income statement, or cash in the cash flow's, may be another amount."""
    metric = metrics.find(each.metric or "")
    home = _HOMES.get(metric.statement) if metric else None
    return home is not None and each.statement is home


def _is_supplementary(each: Printed) -> bool:
    """Statements often leave it to another table."""
    metric = metrics.get(each.metric or "")
    is_amount = metric.measure in (Measure.FLOW, Measure.BALANCE)
    return not is_amount or metric.key in ("free_cash_flow", "operating_cash_flow", "ebitda")


def _by_metric(cells: Iterable[Printed]) -> dict[str, Printed]:
    chosen = map(agreed, grouped(cells, lambda each: each.metric))
    return {each.metric: each for each in chosen if each and each.metric}


def _anchored(cells: Sequence[Printed], known: Iterable[Printed]) -> set[int]:
    sizes = {abs(e.value) for e in known if e.figure.amount.digits >= _SURE_DIGITS}
    return {each.table.id for each in cells if abs(each.value) in sizes}


def _diluted(per_share: Iterable[tuple[Printed, PerShareWords]]) -> Printed | None:
    """The statement's, and one that says "diluted", before any other."""
    usable = [(each, words) for each, words in per_share if words.is_diluted or not words.is_basic]
    has_discontinued = any(
        "discontinued" in row.label.lower() for each, _ in usable for row in each.table.rows
    )
    ranked = [
        ((each.statement is StatementKind.INCOME, words.is_diluted, not words.is_continuing), each)
        for each, words in usable
        if not (words.is_continuing and has_discontinued)
    ]
    best = max((rank for rank, _ in ranked), default=None)
    return agreed(each for rank, each in ranked if rank == best)


def _is_adjusted(each: Printed) -> bool:
    basis = each.figure.basis or GAAP
    is_other = _AT_OTHER_RATES.search(f"{basis} {each.row.label} {each.column_name}")
    return basis != GAAP and bool(each.value) and not is_other and not is_adjustment(each)


def _adjusted_per_share(
    per_share: Sequence[tuple[Printed, PerShareWords]], adjusted: Sequence[Printed]
) -> Iterator[Printed]:
    named = [(each, words) for each, words in per_share if _is_adjusted(each)]
    diluted = [each for each, words in named if words.is_diluted or not words.is_basic]
    yield from diluted
    read = {each.cell for each, _ in named}
    for each in adjusted:
        if each.metric == "eps_diluted_adjusted" and each.cell not in read:
            yield each


def _adjusted(candidates: Sequence[Printed], ends: set[Decimal]) -> Printed | None:
    """Of two that differ, the one that is reconciled, and then the one that is printed most."""
    if only := agreed(candidates):
        return only
    values = grouped(candidates, lambda each: each.value)
    ranks = [(group[0].value in ends, len(group)) for group in values]
    best = max(ranks)
    return values[ranks.index(best)][0] if ranks.count(best) == 1 else None


def _only_repeats(adjusted: Printed, found: dict[str, Printed]) -> bool:
    """A summary of non-GAAP results repeats revenue, which nobody adjusted."""
    plain = found.get((adjusted.metric or "").removesuffix("_adjusted"))
    is_per_share = adjusted.figure.amount.unit is Unit.PER_SHARE
    return plain is not None and abs(plain.value) == abs(adjusted.value) and not is_per_share


def _under_its_own_name(each: Printed) -> Printed:
    assert each.figure.measure
    measure = replace(each.figure.measure, label=name_of(each.figure))
    return replace(each, figure=replace(each.figure, measure=measure))
