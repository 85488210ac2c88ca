"""Narrows candidates to the kind of figure asserted, a level or a change, and its period."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

from tieout.checking.assertions.models import Assertion
from tieout.checking.assertions.terms import METRICS, ONE_OFF, SIGNED
from tieout.checking.evidence.entries import Entry, Origin
from tieout.checking.evidence.quarters import Quarters, Viewpoint
from tieout.checking.matching import arithmetic
from tieout.checking.matching.candidates import Candidate
from tieout.core.amounts.models import Unit

_PERIOD_NOT_SAID = 0.6
_PERIOD_OVERLAPS = 0.3
_RATE_AS_CHANGE = 0.5


def readings_of(assertion: Assertion, lines: list[Candidate]) -> list[Candidate]:
    """Those lines, or their changes, that are the kind of figure asserted, in any period."""
    return list((_changes if assertion.is_change else _levels)(assertion, lines))


def _same_unit(assertion: Assertion, entry: Entry) -> bool:
    unit = assertion.amount.unit
    if unit is Unit.MONEY:
        return entry.in_dollars and entry.currency == assertion.amount.currency
    # "The margin rose 0.7%" is a common way to say points.
    return entry.unit is unit or (unit, entry.unit) == (Unit.PERCENT, Unit.POINTS)


def _levels(assertion: Assertion, lines: list[Candidate]) -> Iterator[Candidate]:
    for found in lines:
        entry = found.entry
        # Comparable sales are a change, but are spoken of as a level: "comps were 4%".
        is_level = not entry.is_change or "comparable_sales" in assertion.subject.terms
        if is_level and _same_unit(assertion, entry):
            yield found


def _changes(assertion: Assertion, lines: list[Candidate]) -> Iterator[Candidate]:
    series = by_series(lines)
    for found in lines:
        entry = found.entry
        if (
            entry.unit is Unit.NUMBER
            and not entry.may_be_dollars
            and "revenue" in assertion.subject.terms
        ):
            continue  # the growth of revenue is not that of the units sold
        if entry.is_change:
            if _same_unit(assertion, entry) and _has_same_base(assertion, found):
                yield found
            continue
        for moved in movements(assertion, entry, found.calendar, series[entry.series]):
            if _same_unit(assertion, moved):
                yield replace(found, entry=moved)
        is_rate = (
            entry.origin is Origin.CELL and entry.unit is Unit.PERCENT is assertion.amount.unit
        )
        if is_rate and _has_same_base(assertion, found):
            # A table of growth rates need not say that they are changes.
            rate = replace(entry, is_change=True, direction=-1 if entry.value < 0 else 1)
            yield Candidate(rate, found.distance + _RATE_AS_CHANGE, found.calendar)


def _has_same_base(assertion: Assertion, found: Candidate) -> bool:
    """A change from the last quarter is not one from a year ago."""
    entry, calendar = found.entry, found.calendar
    ours = {period.last_quarter for period in _bases(assertion, entry.period, calendar)}
    return any(p.last_quarter in ours for p in calendar.earlier(entry.period, entry.base))


def _bases(assertion: Assertion, period: Quarters, calendar: Viewpoint) -> list[Quarters]:
    """The periods that the sentence could be comparing this one with."""
    bases = calendar.earlier(period, None if assertion.is_base else assertion.base)
    if assertion.when is None and bases[0].last_quarter == period.last_quarter:
        return calendar.earlier(period, None)  # "fell over 2021" means during it
    return [base for base in dict.fromkeys(bases) if base.last_quarter < period.last_quarter]


def by_series(lines: list[Candidate]) -> dict[Hashable, list[Entry]]:
    series = defaultdict(list)
    for found in lines:
        if not found.entry.is_change:
            series[found.entry.series].append(found.entry)
    return series


def movements(
    assertion: Assertion, entry: Entry, calendar: Viewpoint, series: list[Entry]
) -> Iterator[Entry]:
    """The entry's change from each period that the sentence could be comparing it with."""
    in_size = assertion.is_loss or not assertion.subject.terms & SIGNED
    for period in _bases(assertion, entry.period, calendar):
        earlier = [e for e in series if e.period.is_same(period) and e.period != entry.period]
        # A filing's own comparative is adjusted for splits and restatements; an older one is not.
        own = [e for e in earlier if e.source == entry.source] or earlier
        if own and assertion.is_annualized:
            yield from filter(None, [arithmetic.annualized(entry, own[0])])
        elif own:
            unit = assertion.amount.unit
            yield from filter(None, [arithmetic.change(entry, own[0], unit, in_size=in_size)])


def in_period(assertion: Assertion, readings: list[Candidate]) -> Iterator[Candidate]:
    for found in readings:
        calendar = found.calendar
        wanted = [calendar.resolve(assertion.when) if assertion.when else calendar.current]
        if assertion.is_base:
            is_balance = found.entry.period.months is None
            main = replace(wanted[0], months=None) if is_balance else wanted[0]
            wanted = calendar.earlier(main, assertion.base)
        costs = [_period_cost(assertion, period, found.entry) for period in wanted]
        if possible := [cost for cost in costs if cost is not None]:
            yield replace(found, distance=found.distance + min(possible))


def _period_cost(assertion: Assertion, wanted: Quarters, entry: Entry) -> float | None:
    period = entry.period
    if wanted.is_same(period):
        return 0
    # A quarter's write-down may be the year's, but a quarter's revenue never is.
    recurs = assertion.subject.terms & METRICS - ONE_OFF and period.months
    is_dated = period.is_event or wanted.is_event or (entry.is_prose and not recurs)
    if is_dated and (wanted.contains(period) or (wanted.is_event and period.contains(wanted))):
        return _PERIOD_OVERLAPS * (1 if period.is_event or wanted.is_event else 2)
    if assertion.when is None and not assertion.is_base:
        return _PERIOD_NOT_SAID
    return None
