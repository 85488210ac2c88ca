"""A filing checks its own reading: a metric has one value for a scope and a period.

A row that prints another value under that name is something else, such as the stock compensation
within cost of revenue. A row that repeats a known row's values is that row, whatever it is called.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from tieout.core import metrics
from tieout.core.amounts.models import Amount
from tieout.core.figures import Figure, FigureStatus, Nature, Scope

_SURE_DIGITS = 7
"""Two rows share this many significant digits, in the same periods, only if they are one."""
_MARGIN = ("revenue", "total_costs", "operating_income")


class Trust(NamedTuple):
    """Of two figures with one name, the greater is the surer."""

    is_tagged: bool = False
    is_as_reported: bool = False
    """A segment's revenue with its sales to other segments, and a product's without them."""
    concept_rank: int = 0
    says_whose: bool = False
    """Plain "Net income" includes the minority's share where another row says "attributable"."""
    is_statement: bool = False
    names_scope: bool = False


@dataclass(slots=True)
class Candidate:
    figure: Figure
    table: int | None
    trust: Trust

    @property
    def row(self) -> Hashable:
        """The cells of one printed row that were read alike."""
        figure = self.figure
        return figure.source.block_id, figure.measure, figure.scope, figure.basis


def settle(candidates: list[Candidate]) -> None:
    levels = [c for c in candidates if _is_level(c.figure)]
    doubted = _contradicted(levels)
    _follow_tags(levels, doubted)
    _rescope(candidates, levels, doubted)
    _follow_revenue(candidates)
    doubted = _contradicted(levels) | _short_of_all_costs(levels)
    for candidate in candidates:
        figure = candidate.figure
        if figure.measure and figure.measure.metric and candidate.row in doubted:
            candidate.figure = replace(figure, measure=replace(figure.measure, metric=None))


def agree(one: Amount, other: Amount) -> bool:
    """To the precision of the rounder, whatever their signs."""
    return one.admits(other.value) or other.admits(one.value)


def _is_level(figure: Figure) -> bool:
    is_actual = figure.status is FigureStatus.ACTUAL
    return is_actual and figure.nature is Nature.LEVEL and figure.period is not None


def _by_line(levels: Iterable[Candidate]) -> Iterable[list[Candidate]]:
    lines: defaultdict[Hashable, list[Candidate]] = defaultdict(list)
    for candidate in levels:
        figure = candidate.figure
        if figure.measure and figure.measure.metric and figure.scope is not None:
            lines[figure.series, figure.period, figure.amount.currency].append(candidate)
    return lines.values()


def _contradicted(levels: Iterable[Candidate]) -> set[Hashable]:
    """The rows that differ from the surest figure of the same name."""
    doubted = set()
    for line in _by_line(levels):
        if len(line) == 1:
            continue
        printed = Counter(abs(candidate.figure.amount.value) for candidate in line)
        surest = max(line, key=lambda c: (c.trust, printed[abs(c.figure.amount.value)]))
        doubted |= {c.row for c in line if not agree(c.figure.amount, surest.figure.amount)}
    return doubted


def _short_of_all_costs(levels: Iterable[Candidate]) -> set[Hashable]:
    """Rows called "Total costs" in a table where more costs come off before operating income."""
    columns: defaultdict[Hashable, dict[str, Candidate]] = defaultdict(dict)
    for candidate in levels:
        figure = candidate.figure
        if figure.measure and figure.measure.metric in _MARGIN and figure.scope == ():
            columns[candidate.table, figure.period][figure.measure.metric] = candidate
    doubted = set()
    for column in (column for column in columns.values() if len(column) == len(_MARGIN)):
        revenue, costs, income = (column[key].figure.amount.value for key in _MARGIN)
        is_short = (revenue - abs(costs) - income) * 20 > abs(costs)
        if is_short and not column["total_costs"].trust.is_tagged:
            doubted.add(column["total_costs"].row)
    return doubted


def _follow_tags(levels: list[Candidate], doubted: set[Hashable]) -> None:
    """An untagged row that repeats a tagged one, as the MD&A's do, takes its measure and scope."""
    tagged: defaultdict[Hashable, dict[Hashable, Figure]] = defaultdict(dict)
    rows: defaultdict[Hashable, list[Candidate]] = defaultdict(list)
    for candidate in levels:
        figure = candidate.figure
        if candidate.trust.is_tagged:
            tagged[_amount_in_period(figure)].setdefault(figure.series, figure)
        elif figure.amount.value:
            rows[candidate.row].append(candidate)
    for row, cells in rows.items():
        figures = [cell.figure for cell in cells]
        first = figures[0]
        if first.measure and first.measure.metric and row not in doubted:
            continue
        twins = [tagged.get(_amount_in_period(figure), {}) for figure in figures]
        shared = [twin for series, twin in twins[0].items() if all(series in t for t in twins)]
        shared = [twin for twin in shared if twin.basis == first.basis]
        if len(shared) == 1 and sum(figure.amount.digits for figure in figures) >= _SURE_DIGITS:
            for cell, alike in zip(cells, twins, strict=True):
                cell.figure = _as(cell.figure, alike[shared[0].series])


def _as(figure: Figure, twin: Figure) -> Figure:
    assert twin.measure
    own = figure.measure or twin.measure
    measure = replace(own, metric=twin.measure.metric, concept=twin.measure.concept)
    amount = replace(figure.amount, value=twin.amount.value)
    return replace(figure, amount=amount, measure=measure, scope=twin.scope)


def _amount_in_period(figure: Figure) -> tuple[Hashable, Decimal]:
    return figure.period, abs(figure.amount.value)


def _rescope(candidates: list[Candidate], levels: list[Candidate], doubted: set[Hashable]) -> None:
    """A table whose scope was only supposed, and none of whose metrics bears that out, has another.

    It is of the part whose figures it repeats, or else of no known scope.
    """
    sound: defaultdict[Hashable, list[Figure]] = defaultdict(list)
    wrong: defaultdict[int | None, list[Figure]] = defaultdict(list)
    confirmed = {c.table for c in levels if c.trust.is_tagged or c.trust.is_statement}
    for line in _by_line(levels):
        tables = {candidate.table for candidate in line if candidate.row not in doubted}
        for candidate in line:
            if candidate.row in doubted:
                # Two rows of one table that differ say nothing of its scope.
                if candidate.table not in tables:
                    wrong[candidate.table].append(candidate.figure)
                continue
            sound[_metric_in_period(candidate.figure)].append(candidate.figure)
            if len(tables) > 1:
                confirmed.add(candidate.table)
    scopes: dict[int | None, Scope | None] = {}
    for table in wrong.keys() - confirmed:
        found = {
            twin.scope
            for figure in wrong[table]
            for twin in sound[_metric_in_period(figure)]
            if twin.scope and agree(twin.amount, figure.amount)
        }
        scopes[table] = found.pop() if len(found) == 1 else None
    for candidate in candidates:
        figure = candidate.figure
        if candidate.table in scopes and not candidate.trust.names_scope:
            scope, measure = scopes[candidate.table], figure.measure
            if scope is None and measure:
                measure = replace(measure, metric=None)
            candidate.figure = replace(figure, scope=scope, measure=measure)


def _follow_revenue(candidates: list[Candidate]) -> None:
    """A table whose plain "Revenues" turned out to be one part's is that part's throughout."""
    scopes: defaultdict[int | None, set[Scope | None]] = defaultdict(set)
    unnamed = [candidate for candidate in candidates if not candidate.trust.names_scope]
    for candidate in unnamed:
        measure = candidate.figure.measure
        is_revenue = measure and measure.metric == "revenue" and metrics.of_label(measure.label)
        if is_revenue and _is_level(candidate.figure):
            scopes[candidate.table].add(candidate.figure.scope)
    for candidate in unnamed:
        figure, found = candidate.figure, scopes[candidate.table]
        repeats_a_tag = figure.measure and figure.measure.concept
        if figure.scope == () and len(found) == 1 and all(found) and not repeats_a_tag:
            candidate.figure = replace(figure, scope=next(iter(found)))


def _metric_in_period(figure: Figure) -> Hashable:
    return figure.measure and figure.measure.metric, figure.period
