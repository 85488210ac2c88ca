"""Works an expression out for every company at once.

It follows `core.expressions.Evaluator` step for step, and a test holds the two to the same results.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.expressions import DefinedTerm, Expression, Missing, TermRef, formula_of
from tieout.core.expressions.evaluator import AVERAGE_SHARES, DIVIDEND, OF_BANKS, UNLIKE_SHARES
from tieout.core.expressions.operations import unit_of
from tieout.core.expressions.syntax import (
    Days,
    Earlier,
    FunctionCall,
    InPeriod,
    Number,
    Operation,
    Trailing,
)
from tieout.core.metrics import Measure, Metric
from tieout.core.periods.fiscal import UNEVEN_DAYS, YEAR_DAYS
from tieout.core.periods.models import PARTS_OF_A_YEAR, QUARTER_DAYS
from tieout.errors import PermanentError
from tieout.market.columns.arithmetic import combined
from tieout.market.columns.reader import NO_QUARTER, Array, ColumnReader, Versions


class ColumnResult(NamedTuple):
    versions: Versions
    unit: Unit | None
    quarters: Array | None
    """Those that its first term ends with. None for a bare number."""


class _Moments(NamedTuple):
    """For each company, the period of `length` quarters that ends with its own of `quarters`."""

    quarters: Array
    length: int
    quarters_back: int = 0

    def only(self, chosen: Array) -> "_Moments":
        return self._replace(quarters=np.where(chosen, self.quarters, NO_QUARTER))


class ColumnEvaluator:
    def __init__(
        self,
        reader: ColumnReader,
        defined: Mapping[str, DefinedTerm],
        takes_defined: Array,
        supplied: Callable[[str], ColumnResult],
    ) -> None:
        """`defined` terms apply to the companies that take them. Any other that is no metric is
        `supplied`."""
        self._reader, self._supplied = reader, supplied
        self._defined, self._takes_defined = defined, takes_defined
        self._terms: dict[tuple[TermRef, int, bytes], ColumnResult] = {}

    def evaluate(self, expression: Expression, quarters: Array) -> ColumnResult:
        """Over the twelve months that end with each company's quarter."""
        return self._at(Trailing(expression), _Moments(quarters, 1))

    def _at(self, expression: Expression, at: _Moments) -> ColumnResult:
        match expression:
            case TermRef():
                key = expression, at.length, at.quarters.tobytes()
                if key not in self._terms:
                    self._terms[key] = self._term(expression, at._replace(quarters_back=0))
                return self._terms[key]
            case Operation(_, left, right):
                return _applied(expression, [self._at(x, at) for x in (left, right)], self._reader)
            case FunctionCall(_, operands):
                return _applied(expression, [self._at(x, at) for x in operands], self._reader)
            case Number(value):
                return _bare(np.where(at.quarters >= 0, float(value), np.nan))
            case Days():
                return _bare(self._days(at.quarters, at.length))
            case Earlier(operand, years, periods):
                back = 4 * years + periods * (1 if at.length == 1 else 4)
                earlier = self._before(at.quarters, back)
                return self._at(operand, _Moments(earlier, at.length, at.quarters_back + back))
            case InPeriod(operand, year, part):
                last, length = PARTS_OF_A_YEAR[part]
                named = np.where(at.quarters >= 0, 4 * year + last - 1, NO_QUARTER)
                return self._at(operand, _Moments(self._before(named, at.quarters_back), length))
            case Trailing(operand):
                days = self._days(at.quarters, 4)
                is_odd = (days < YEAR_DAYS.start) | (days >= YEAR_DAYS.stop)
                return self._at(operand, at.only(~is_odd)._replace(length=4))

    def _days(self, quarters: Array, length: int) -> Array:
        return np.subtract(self._reader.closes(quarters), self._reader.closes(quarters - length))

    def _before(self, quarters: Array, back: int) -> Array:
        """None across a change of year end, where labels and dates part ways."""
        is_unlike = abs(self._days(quarters, back) - back * QUARTER_DAYS) > UNEVEN_DAYS
        return np.where(is_unlike | (quarters < back), NO_QUARTER, quarters - back)

    def _term(self, term: TermRef, at: _Moments) -> ColumnResult:
        if defined := self._defined.get(term.name):
            found, at = Versions.unknown(self._reader.size), at.only(self._takes_defined)
            for each in defined.formulas:
                found = found.where(found.is_known, self._at(each, at).versions)
            return ColumnResult(found, defined.unit, at.quarters)
        metric = metrics.find(term.name)
        if metric is None:
            supplied = self._supplied(term.name)
            unknown = Versions.unknown(self._reader.size)
            return supplied._replace(versions=supplied.versions.where(at.quarters >= 0, unknown))
        found, is_settled = self._reported(metric, at)
        if formula := formula_of(metric):
            wanted = ~is_settled
            if not metric.is_for_banks:
                wanted &= ~self._at(OF_BANKS, at).versions.is_known
            found = found.where(is_settled, self._at(formula, at.only(wanted)).versions)
        return ColumnResult(found, metric.measure.unit, at.quarters)

    def _reported(self, metric: Metric, at: _Moments) -> tuple[Versions, Array]:
        """Also where that settles it, with a value or not, so that no formula is tried."""
        if not metric.recipes or at.length not in (1, 4):
            return Versions.unknown(self._reader.size), np.zeros(self._reader.size, bool)
        if at.length == 1:
            found = self._reader.at(metric.key, at.quarters)
            return found, found.is_known
        is_year = (at.quarters >= 0) & (at.quarters % 4 == 3)
        year = self._reader.at(metric.key, at.only(is_year).quarters, whole_year=True)
        running, is_settled = self._from_quarters(metric, at.only(~is_year).quarters)
        return year.where(is_year, running), year.is_known | is_settled

    def _from_quarters(self, metric: Metric, last: Array) -> tuple[Versions, Array]:
        """Four quarters, or else the last year with the quarters since in place of its own."""
        found = self._reader.at(metric.key, last)
        if metric.measure is Measure.BALANCE:
            return found, found.is_known
        is_settled, last = np.zeros_like(found.is_known), np.where(found.is_known, last, NO_QUARTER)
        found = Versions.unknown(self._reader.size)
        if metric.measure is Measure.FLOW:
            found, is_settled = self._total(metric, last, range(4))
        for elapsed in (1, 2, 3):
            wanted = ~is_settled & (last >= 0) & (last % 4 + 1 == elapsed)
            if wanted.any():
                rolled, is_whole = self._rolled(metric, np.where(wanted, last, NO_QUARTER), elapsed)
                found, is_settled = rolled.where(is_whole, found), is_settled | is_whole
        return found, is_settled

    def _rolled(self, metric: Metric, last: Array, elapsed: int) -> tuple[Versions, Array]:
        year = self._reader.at(metric.key, self._before(last, elapsed), whole_year=True)
        since, has_since = self._total(metric, last, range(elapsed))
        before, has_before = self._total(metric, last, range(4, 4 + elapsed))
        change = combined("-", [since, before])
        if metric.measure is Measure.SHARES:
            change = change._replace(value=change.value / 4)
        if metric.measure is Measure.PER_SHARE and metric.key != DIVIDEND.name:
            is_unlike = self._are_shares_unlike(last, elapsed)
            change = change._replace(value=np.where(is_unlike, np.nan, change.value))
        return combined("+", [year, change]), year.is_known & has_since & has_before

    def _are_shares_unlike(self, last: Array, elapsed: int) -> Array:
        shares, is_unlike = AVERAGE_SHARES.name, np.zeros(self._reader.size, bool)
        year = self._reader.at(shares, self._before(last, elapsed), whole_year=True).value
        for back in range(4, 4 + elapsed):
            quarter = self._reader.at(shares, self._before(last, back)).value
            is_unlike |= np.maximum(year, quarter) > UNLIKE_SHARES * np.minimum(year, quarter)
        return is_unlike

    def _total(self, metric: Metric, last: Array, backs: range) -> tuple[Versions, Array]:
        each = [self._reader.at(metric.key, self._before(last, back)) for back in backs]
        has_all = np.logical_and.reduce([quarter.is_known for quarter in each])
        return combined("sum", each) if len(each) > 1 else each[0], has_all


def _bare(value: Array) -> ColumnResult:
    return ColumnResult(Versions.undated(value), None, None)


def _applied(
    expression: Operation | FunctionCall, operands: list[ColumnResult], reader: ColumnReader
) -> ColumnResult:
    name = expression.operator if isinstance(expression, Operation) else expression.function
    unit = unit_of(name, [operand.unit for operand in operands])
    if isinstance(unit, Missing):
        raise PermanentError(f"The expression has no result for any company. {unit.reason}")
    dated = [operand.quarters for operand in operands if operand.quarters is not None]
    more = []
    if name == "cagr":
        days = reader.closes(dated[0]) - reader.closes(dated[-1]) if dated else np.zeros(1)
        more = [np.round(days / QUARTER_DAYS)]
    versions = combined(name, [operand.versions for operand in operands], *more)
    return ColumnResult(versions, unit, dated[0] if dated else None)
