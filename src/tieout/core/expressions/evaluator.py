"""Works an expression out for one company, in one period."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Generic, NamedTuple

from tieout.core import metrics
from tieout.core.amounts.models import Amount
from tieout.core.expressions import operations
from tieout.core.expressions.explaining import name_of
from tieout.core.expressions.parser import formula_of
from tieout.core.expressions.results import Computed, DefinedTerm, Missing, SourceT, TermValue
from tieout.core.expressions.syntax import (
    Days,
    Earlier,
    Expression,
    Function,
    FunctionCall,
    InPeriod,
    Number,
    Operation,
    Operator,
    TermRef,
    Trailing,
)
from tieout.core.metrics import Measure
from tieout.core.periods.fiscal import UNEVEN_DAYS, YEAR_DAYS, FiscalCalendar
from tieout.core.periods.models import QUARTER_DAYS, Period, When

_TWELVE_MONTHS = When(months=12, is_running=True)
OF_BANKS = TermRef("noninterest_expense")
"""A company that reports it is a bank."""
AVERAGE_SHARES = TermRef("diluted_shares")
UNLIKE_SHARES = 1.25
"""A year's EPS less a quarter's means nothing when their counts of shares are this far apart."""
DIVIDEND = TermRef("dividends_per_share")
"""It is declared for each share, and so adds up whatever their number."""
_FOUR = Decimal(4)


class _Moment(NamedTuple):
    period: Period
    quarters_back: int = 0
    """How far it has been moved. A named period inside `growth` or `prior` moves as far."""


class Evaluator(Generic[SourceT]):
    """`lookup` gives a term's value for a year or a quarter, or a balance's at its end.

    A metric that it lacks is worked out by its formula, and twelve months from their quarters.
    `defined` has the caller's own formulas, or why each does not apply to this company.
    """

    def __init__(
        self,
        lookup: Callable[[TermRef, Period], TermValue[SourceT] | None],
        calendar: FiscalCalendar,
        defined: Mapping[str, DefinedTerm | Missing] | None = None,
    ) -> None:
        self._lookup, self._calendar, self._defined = lookup, calendar, defined or {}
        self._terms: dict[tuple[TermRef, Period], Computed[SourceT] | Missing] = {}
        self._earlier: dict[tuple[Period, int], Period | None] = {}
        self._twelve_months: dict[Period, Period | None] = {}

    def evaluate(self, expression: Expression, period: Period) -> Computed[SourceT] | Missing:
        return self._at(expression, _Moment(period))

    def twelve_months_to(self, period: Period) -> Period | None:
        """To the end of a fourth quarter, they are the fiscal year."""
        if period not in self._twelve_months:
            found = self._calendar.resolve(_TWELVE_MONTHS, period)
            fits = found and found.end == period.end and found.span.days in YEAR_DAYS
            self._twelve_months[period] = found if fits else None
        return self._twelve_months[period]

    def _at(self, expression: Expression, moment: _Moment) -> Computed[SourceT] | Missing:
        period = moment.period
        match expression:
            case TermRef():
                return self._term(expression, period)
            case Operation(name, left, right):
                return _combined(expression, name, (self._at(x, moment) for x in (left, right)))
            case FunctionCall(function, operands):
                return _combined(expression, function, (self._at(x, moment) for x in operands))
            case Number(value):
                return Computed(expression, Amount(value))
            case Days():
                return Computed(expression, Amount(Decimal(period.span.days)))
            case Earlier(operand, years, periods):
                back = 4 * years + periods * (1 if period.is_quarter else 4)
                if earlier := self._before(period, back):
                    return self._at(operand, _Moment(earlier, moment.quarters_back + back))
                return Missing(f"No earlier period is like {period.label}.")
            case InPeriod(operand, year, part):
                named = self._calendar.period(year, part)
                if named and (moved := self._before(named, moment.quarters_back)):
                    return self._at(operand, _Moment(moved))
                return Missing(f"There is no {part} in {year}.")
            case Trailing(operand):
                if twelve_months := self.twelve_months_to(period):
                    return self._at(operand, _Moment(twelve_months, moment.quarters_back))
                return Missing(f"There are no twelve months that end with {period.label}.")

    def _before(self, period: Period, quarters: int) -> Period | None:
        """None across a change of year end, where labels and dates part ways."""
        if (period, quarters) not in self._earlier:
            found = self._calendar.shift(period, -quarters)
            if found and abs((period.end - found.end).days - quarters * QUARTER_DAYS) > UNEVEN_DAYS:
                found = None
            self._earlier[period, quarters] = found
        return self._earlier[period, quarters]

    def _term(self, term: TermRef, period: Period) -> Computed[SourceT] | Missing:
        found = self._terms.get((term, period))
        if found is None:
            found = self._given(term, period) or self._worked_out(term, period)
            self._terms[term, period] = found
        return found

    def _given(self, term: TermRef, period: Period | None) -> Computed[SourceT] | None:
        given = self._lookup(term, period) if period else None
        if given is None:
            return None
        filed, recast_on = given.filed or date.max, given.recast_on or date.min
        return Computed(term, given.amount, period, (), given, given.label, filed, recast_on)

    def _by_definition(self, term: TermRef, period: Period) -> Computed[SourceT] | Missing:
        defined = self._defined[term.name]
        if isinstance(defined, Missing):
            return defined
        results = [self.evaluate(formula, period) for formula in defined.formulas]
        found = next((each for each in results if isinstance(each, Computed)), None)
        if found is None:
            return results[-1]
        amount, label = replace(found.amount, unit=defined.unit), defined.label
        return Computed(term, amount, period, (found,), None, label, found.filed, found.recast_on)

    def _worked_out(self, term: TermRef, period: Period) -> Computed[SourceT] | Missing:
        if term.name in self._defined:
            return self._by_definition(term, period)
        metric = None if term.arguments else metrics.find(term.name)
        found = self._from_quarters(term, period) if period.fiscal_period == "LTM" else None
        if found is None and metric and (formula := formula_of(metric)):
            if not metric.is_for_banks and isinstance(self._term(OF_BANKS, period), Computed):
                return Missing(f"{metric.label} does not apply to a bank.")
            found = self.evaluate(formula, period)
        if not isinstance(found, Computed):
            return found or Missing(f"{name_of(term)} is not known for {period.label}.")
        if found.given:
            return found
        amount = replace(found.amount, unit=metric.measure.unit) if metric else found.amount
        label = name_of(term)
        return Computed(term, amount, period, (found,), None, label, found.filed, found.recast_on)

    def _from_quarters(self, term: TermRef, period: Period) -> Computed[SourceT] | Missing | None:
        """Four quarters, or else the last year with the quarters since in place of its own."""
        last = self._calendar.last_ended(period.end)
        latest = self._given(term, last)
        if last is None or latest is None or latest.given is None:
            return None
        measure = latest.given.measure
        if measure is Measure.BALANCE:
            return latest

        def total(backs: range) -> Computed[SourceT] | Missing | None:
            each = [self._given(term, self._before(last, back)) for back in reversed(backs)]
            known = [quarter for quarter in each if quarter]
            if len(known) < len(each):
                return None
            return _combined(FunctionCall("sum", ()), "sum", known) if len(known) > 1 else known[0]

        if measure is Measure.FLOW and (whole := total(range(4))):
            return whole
        if measure.is_pure:
            return None
        elapsed = int(last.fiscal_period[1])
        year = self._given(term, self._before(period, elapsed))
        since, before = total(range(elapsed)), total(range(4, 4 + elapsed))
        if not (year and since and before):
            return None
        if measure is Measure.SHARES:
            # An average over the year moves by a fourth of each quarter's change.
            four: Computed[SourceT] = Computed(Number(_FOUR), Amount(_FOUR))
            change = _combined(Operation("-", term, term), "-", (since, before))
            moved = _combined(Operation("/", term, term), "/", (change, four))
            return _combined(Operation("+", term, term), "+", (year, moved))
        if term != DIVIDEND and self._are_shares_unlike(period, last, elapsed):
            return Missing(f"The number of shares changed too much for {period.label} to add up.")
        with_since = _combined(Operation("+", term, term), "+", (year, since))
        return _combined(Operation("-", term, term), "-", (with_since, before))

    def _are_shares_unlike(self, period: Period, last: Period, elapsed: int) -> bool:
        """In the last year, and in any of its quarters that twelve months leave out."""
        year = self._given(AVERAGE_SHARES, self._before(period, elapsed))
        for back in range(4, 4 + elapsed):
            if year and (quarter := self._given(AVERAGE_SHARES, self._before(last, back))):
                fewer, more = sorted([float(year.value), float(quarter.value)])
                if more > UNLIKE_SHARES * fewer:
                    return True
        return False


def _combined(
    expression: Expression,
    name: Operator | Function,
    results: Iterable[Computed[SourceT] | Missing],
) -> Computed[SourceT] | Missing:
    operands: list[Computed[SourceT]] = []
    period, filed, recast_on = None, date.max, date.min
    for operand in results:
        if isinstance(operand, Missing):
            return operand
        operands.append(operand)
        period = period or operand.period
        filed, recast_on = min(filed, operand.filed), max(recast_on, operand.recast_on)
    if name in operations.OF_CONDITIONS:
        filed, recast_on = date.max, date.min
    if recast_on > filed:
        reason = f"One of its terms was recast on {recast_on}, and another was not."
        return Missing(reason, is_across_a_recast=True)
    amount = operations.apply(name, operands)
    if isinstance(amount, Missing):
        return amount
    return Computed(expression, amount, period, tuple(operands), filed=filed, recast_on=recast_on)
