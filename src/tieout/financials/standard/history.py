"""Every version of one line, and the value that they add up to for a year or a quarter."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cache, partial
from itertools import pairwise, product
from statistics import median_low

from tieout.core.metrics import Measure, Metric
from tieout.core.periods.fiscal import FiscalYear
from tieout.core.periods.models import Period, Span
from tieout.financials.models import Value
from tieout.financials.standard import signs
from tieout.financials.standard.readings import Reading, same_but_for_rounding
from tieout.financials.standard.reports import step

# Each way to a quarter: the first span less the others, as pairs of quarter ends.
_SUBTRACTIONS: dict[int, dict[str, tuple[tuple[int, int], ...]]] = {
    1: {"Six months less Q2": ((0, 2), (1, 2))},
    2: {"Six months less Q1": ((0, 2), (0, 1))},
    3: {
        "Nine months less six months": ((0, 3), (0, 2)),
        "Nine months less Q1 and Q2": ((0, 3), (0, 1), (1, 2)),
    },
    4: {
        "Year less nine months": ((0, 4), (0, 3)),
        "Year less Q1, Q2 and Q3": ((0, 4), (0, 1), (1, 2), (2, 3)),
    },
}
_SLIGHT_RECAST = Decimal("0.02")
_DAYS_TO_REPORT = 120
"""A quarter that is first reported later than this may have been known by subtraction."""
_MISTAKEN_SCALES = (1000, 1_000_000)

_Run = list[Reading]
"""Successive readings of a span that agree. A restatement starts the next run."""


@dataclass(slots=True)
class _Difference:
    basis: int
    name: str
    readings: tuple[Reading, ...]
    runs: tuple[_Run, ...]

    def as_first_filed(self) -> "_Difference":
        """From the first filings that gave its terms, under whichever concept they used."""
        firsts = min(_under_each_concept([run[::-1] for run in self.runs]), key=_all_filed)
        return _Difference(self.basis, self.name, firsts, self.runs)

    @property
    def amount(self) -> Decimal:
        whole, *parts = [reading.amount for reading in self.readings]
        return whole - sum(parts)


class History:
    def __init__(
        self, line: Metric, readings: Iterable[tuple[Span, Reading]], years: Sequence[FiscalYear]
    ) -> None:
        """`readings` come oldest first."""
        self._line, self._years = line, years
        versions = _by_span(list(readings))
        if line.is_signed:
            versions = signs.without_flips(versions, years)
        usual = cache(partial(_usual_size, versions))
        self._runs = {span: _runs(found, usual) for span, found in versions.items()}
        large = self._recast_dates(_SLIGHT_RECAST)
        # Where no two amounts share a basis exactly, a slight recast between them is let pass.
        every = sorted({*large, *self._recast_dates(Decimal(0))})
        self._recasts = [every] if every == large else [every, large]

    def versions(self) -> Iterator[list[Value]]:
        """For each period that has a value, what successive filings made it."""
        ends = sorted({span.end for span in self._runs})
        for year in self._years:
            last_day = max([year.end, *filter(None, year.quarter_ends)])
            if bisect_left(ends, year.start) == bisect_right(ends, last_day):
                continue  # no filing gives the line in this year
            for number, quarter in year.quarters():
                reported = self._reported(quarter)
                if not reported or (reported[0].filed - quarter.end).days > _DAYS_TO_REPORT:
                    until = reported[0].filed if reported else date.max
                    subtracted = self._subtracted(year, number, quarter)
                    reported[:0] = [value for value in subtracted if value.filed < until]
                if reported:
                    yield reported
            if year.whole and (reported := self._reported(year.whole)):
                yield reported

    def _reported(self, period: Period) -> list[Value]:
        runs = self._runs.get(Span(None if self._line.is_instant else period.start, period.end))
        if not runs:
            return []
        unchanged = _best_of_each_filing(runs[0])
        values = [self._value(period, reading) for reading in unchanged]
        first, original = unchanged[0], values[0]
        for run in runs[1:]:
            for reading in _best_of_each_filing(run):
                value = self._value(period, reading)
                if not reading.agrees_with(first):
                    value = replace(value, original=original, restated_on=run[0].filed)
                values.append(value)
        return values

    def _subtracted(self, year: FiscalYear, quarter: int, period: Period) -> list[Value]:
        """A quarter from figures for the year to date that share a concept and a basis."""
        if self._line.measure is not Measure.FLOW:
            return []
        for recasts in self._recasts:
            if found := list(self._differences(year, quarter, recasts)):
                break
        else:
            return []
        best = {difference.basis: difference for difference in reversed(found)}
        on_each_basis = [best[basis] for basis in sorted(best)]
        if on_each_basis[-1].amount < 0 and not self._line.is_signed:
            return []
        values, original = [], self._derived(period, on_each_basis[0])
        for difference in on_each_basis:
            is_restated = not same_but_for_rounding(difference.amount, original.amount)
            earliest = difference.as_first_filed()
            is_retold = _all_filed(earliest.readings) < _all_filed(difference.readings)
            for version in (earliest, difference) if is_retold else (difference,):
                value = original if version is on_each_basis[0] else self._derived(period, version)
                if is_restated:
                    restated_on = min(reading.filed for reading in version.readings)
                    value = replace(value, original=original, restated_on=restated_on)
                values.append(value)
        return [value for value in values if value.amount >= 0 or self._line.is_signed]

    def _differences(
        self, year: FiscalYear, quarter: int, recasts: list[date]
    ) -> Iterator[_Difference]:
        for name, ends in _SUBTRACTIONS[quarter].items():
            spans = [year.between(*pair) for pair in ends]
            for runs in product(*(reversed(self._runs.get(s, [])) if s else () for s in spans)):
                since = bisect_right(recasts, max([run[0].filed for run in runs]))
                until = bisect_right(recasts, min([run[-1].filed for run in runs]))
                if since <= until and (readings := next(_under_each_concept(runs), None)):
                    yield _Difference(until, name, readings, runs)

    def _recast_dates(self, least: Decimal) -> list[date]:
        """The fewest changes of basis that explain every restatement of more than `least`.

        After a business is sold, each later filing recasts its own comparatives. That is one
        change, dated by the first filing to show it. Amounts filed on either side do not mix.
        """
        restatements = sorted(
            (new[0].filed, old[-1].filed)
            for runs in self._runs.values()
            if len(runs) > 1
            for old, new in pairwise(runs)
            if abs(new[0].amount - old[-1].amount) > least * abs(old[-1].amount)
        )
        dates: list[date] = []
        for changed, last_unchanged in restatements:
            if not dates or dates[-1] <= last_unchanged:
                dates.append(changed)
        return dates

    def _value(self, period: Period, reading: Reading) -> Value:
        formula = _terms(reading) if len(reading.facts) > 1 else ""
        metric, factor = self._line, reading.split_factor
        return Value(metric, period, reading.amount, reading.facts, formula, None, factor)

    def _derived(self, period: Period, difference: _Difference) -> Value:
        facts = tuple(fact for reading in difference.readings for fact in reading.facts)
        amounts = " − ".join(f"{reading.amount:,f}" for reading in difference.readings)
        formula = f"{difference.name}: {amounts} ({_terms(difference.readings[0])})"
        return Value(self._line, period, difference.amount, facts, formula)


def _by_span(readings: Sequence[tuple[Span, Reading]]) -> dict[Span, list[Reading]]:
    """Without the notes that give one period's amount under the date of another."""
    versions: dict[Span, list[Reading]] = {}
    first_given = cache(lambda: {reading.amount: span for span, reading in reversed(readings)})
    for span, reading in readings:
        known = versions.setdefault(span, [])
        is_doubtful = reading.is_aside and known and not reading.agrees_with(known[-1])
        if not is_doubtful or first_given()[reading.amount] == span:
            known.append(reading)
    return versions


def _usual_size(versions: dict[Span, list[Reading]]) -> Decimal:
    return median_low(abs(r.amount) for found in versions.values() for r in found if r.amount)


def _runs(readings: list[Reading], usual: Callable[[], Decimal]) -> list[_Run]:
    if readings and all(reading.amount == readings[0].amount for reading in readings):
        return [readings]
    named = {reading.facts[0].accession for reading in readings if not reading.recipe.is_stand_in}
    runs: list[_Run] = []
    for reading in readings:
        if runs and reading.agrees_with(runs[-1][-1]):
            runs[-1].append(reading)
        elif not runs or _corrects(reading, runs[-1], usual, named):
            runs = [*runs[:-1], [reading]]
        elif not _is_misleading(reading, runs[-1], named):
            runs.append([reading])
    return runs


def _corrects(new: Reading, run: _Run, usual: Callable[[], Decimal], named: set[str]) -> bool:
    """Whether what came before was never the line's amount, and so was not restated."""
    old = run[-1]
    if _differ_in_scale(old.amount, new.amount):
        return _distance(new.amount, usual()) < _distance(old.amount, usual())
    was_named = any(reading.facts[0].accession in named for reading in run)
    return not was_named and new.facts[0].accession in named and not new.is_aside


def _is_misleading(new: Reading, run: _Run, named: set[str]) -> bool:
    """Whether a later, different amount is something other than a restatement."""
    old, gap = run[-1], abs(new.amount - run[-1].amount)
    filings = {reading.facts[0].accession for reading in run}
    return (
        _differ_in_scale(old.amount, new.amount)
        or (new.facts[0].accession not in named and not named.isdisjoint(filings))
        # "$1.2 billion" in the prose of a later filing.
        or (step(new.amount) > 10**6 and gap * 2 <= step(new.amount) and gap * 20 < abs(old.amount))
        or (new.is_aside and not old.is_aside and gap * 2 > abs(old.amount))
    )


def _differ_in_scale(a: Decimal, b: Decimal) -> bool:
    return bool(a and b) and any(abs(_distance(a, b) / s - 1) * 100 < 1 for s in _MISTAKEN_SCALES)


def _distance(a: Decimal, b: Decimal) -> Decimal:
    return max(abs(a / b), abs(b / a))


def _best_of_each_filing(run: _Run) -> list[Reading]:
    return list({reading.filed: reading for reading in run}.values())


def _under_each_concept(runs: Sequence[_Run]) -> Iterator[tuple[Reading, ...]]:
    """The last reading of each run, for each concept that all have. The last used comes first."""
    latest = [{reading.recipe: reading for reading in run} for run in runs]
    for recipe in dict.fromkeys([reading.recipe for reading in reversed(runs[0])]):
        if all(recipe in by_recipe for by_recipe in latest):
            yield tuple([by_recipe[recipe] for by_recipe in latest])


def _all_filed(readings: tuple[Reading, ...]) -> date:
    return max([reading.filed for reading in readings])


def _terms(reading: Reading) -> str:
    return " − ".join((" + ".join(reading.recipe.added), *reading.recipe.subtracted))
