"""Decides whether one figure ties.

Having the right value is not enough. The entry with that value must also be about the best match
for the sentence's words and period: if another fits them clearly better, the figure conflicts.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from tieout.checking import arithmetic
from tieout.checking.amounts import Amount, Unit
from tieout.checking.candidates import Candidate, candidates
from tieout.checking.entries import Entry, Origin
from tieout.checking.index import Index
from tieout.checking.models import Mark, Verdict
from tieout.checking.periods import Calendar, Period
from tieout.checking.statements import Assertion, Subject
from tieout.checking.terms import METRICS, ONE_OFF, QUALIFIERS, SIGNED

# How much worse than the best fit an entry with the right value may be. The more digits
# agree, the less likely that is chance.
_SLACK_BY_DIGITS = (0.25, 0.25, 0.45, 0.55)
_THE_VERY_LINE = 0.25
_SLACK_AT_THE_VERY_LINE = 0.35
_FARTHEST_MATCH = 3.5
_FARTHEST_CONFLICT = 0.65
_PERIOD_NOT_SAID = 0.6
_PERIOD_OVERLAPS = 0.3
_RATE_AS_CHANGE = 0.5
_HAS_ONE_VERSION = SIGNED | {"revenue", "cost_of_revenue", "assets", "liabilities"}
_WAYS = {1: "rose", -1: "fell", 0: "did not change"}


def judge(assertion: Assertion, indexes: Sequence[Index]) -> Mark:
    amount = assertion.amount
    lines = candidates(assertion.subject, amount.unit, indexes)
    readings = _readings(assertion, lines)
    timely = sorted(_in_period(assertion, readings), key=_preference)
    mark = Mark(amount.start, amount.end, amount.text, Verdict.NOT_FOUND)
    contenders = _contenders(assertion, timely, readings)
    if agreeing := _agreeing(assertion, contenders):
        entry = min(agreeing, key=lambda entry: bool(entry.inputs))
        if moved := _contrary_trend(assertion, entry, lines):
            reason = f"{entry.title} {_WAYS[moved.direction]}: {moved.working}."
            return replace(mark, verdict=Verdict.CONFLICTS, evidence=moved.evidence, reason=reason)
        verdict = Verdict.DERIVED if entry.inputs else Verdict.TIES
        return replace(mark, verdict=verdict, evidence=entry.evidence, working=entry.working)
    hint = _whose(assertion, readings or _of_the_metric(assertion, indexes))
    rivals = [found.entry for found in contenders if found.distance <= _FARTHEST_CONFLICT]
    if rivals and assertion.subject.terms:
        return _conflict(assertion, min(rivals, key=lambda entry: entry.is_prose), mark, hint)
    return replace(mark, reason=f"Nothing in the sources supports {amount.text} here.{hint}")


def _of_the_metric(assertion: Assertion, indexes: Sequence[Index]) -> list[Candidate]:
    """What there is once the words that narrow the metric are dropped."""
    subject = Subject(assertion.subject.terms & METRICS, whole=assertion.subject.whole)
    lines = candidates(subject, assertion.amount.unit, indexes) if subject.terms else []
    return _readings(replace(assertion, subject=subject), lines)


def is_printed(assertion: Assertion, indexes: Sequence[Index]) -> bool:
    """Whether the value is right for some period or part of the company, if not the one said."""
    lines = candidates(assertion.subject, assertion.amount.unit, indexes)
    entries = (found.entry for found in _readings(assertion, lines))
    if assertion.is_change:
        return any(_agrees(assertion, entry) for entry in entries)
    return any(assertion.amount.admits(abs(entry.value)) for entry in entries)


def _agreeing(assertion: Assertion, contenders: list[Candidate]) -> list[Entry]:
    """A tag with that very size and the other sign outweighs any untagged figure."""
    sized = [found.entry for found in contenders if assertion.amount.admits(abs(found.entry.value))]
    agreeing = [entry for entry in sized if _agrees(assertion, entry)]
    is_tagged = bool(sized) and sized[0].is_tagged
    return [entry for entry in agreeing if entry.is_tagged or not is_tagged or sized[0] in agreeing]


def _readings(assertion: Assertion, lines: list[Candidate]) -> list[Candidate]:
    """Those lines, or their changes, that are the kind of figure asserted, in any period."""
    return list((_changes if assertion.is_change else _levels)(assertion, lines))


def _contenders(
    assertion: Assertion, timely: list[Candidate], readings: list[Candidate]
) -> list[Candidate]:
    """The best fit, and those so close to it that the sentence could as well mean them."""
    amount = assertion.amount
    timely = [found for found in timely if not _is_too_rough(amount, found.entry)]
    if not timely:
        return []
    best = timely[0].distance
    reach = best + _SLACK_BY_DIGITS[min(amount.digits, 3)] * max(1, best)
    close = [found for found in timely if found.distance <= min(reach, _FARTHEST_MATCH)]
    if best > _THE_VERY_LINE:
        return close
    # The sentence names a tagged line. An untagged namesake is a segment's or another period's,
    # unless it is management's own version in the text, with a value that no tag accounts for.
    close = [f for f in close if f.distance <= best + _SLACK_AT_THE_VERY_LINE]
    is_tagged_elsewhere = any(f.entry.is_tagged and _agrees(assertion, f.entry) for f in readings)
    # Revenue and profits have no second version, but for rounding.
    terms = assertion.subject.terms
    is_far = abs(abs(timely[0].entry.value) - abs(amount.value)) > 2 * amount.step
    is_settled = is_far and terms & _HAS_ONE_VERSION and not terms & QUALIFIERS
    takes_prose = not is_tagged_elsewhere and not is_settled
    return [f for f in close if f.entry.is_tagged or (f.entry.is_prose and takes_prose)]


def _is_too_rough(amount: Amount, entry: Entry) -> bool:
    """The filing's "$5 billion" neither supports nor contradicts a writer's "$5.15 billion"."""
    return (
        not amount.admits(abs(entry.value))
        and 2 * abs(abs(entry.value) - abs(amount.value)) < entry.step
    )


def _preference(found: Candidate) -> tuple[float, int, int]:
    period = found.entry.period
    return round(found.distance, 2), -period.last_quarter, period.months or 0


def _same_unit(assertion: Assertion, entry: Entry) -> bool:
    unit = assertion.amount.unit
    if unit is Unit.DOLLARS:
        return entry.in_dollars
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
    series = _by_series(lines)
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
        for moved in _movements(assertion, entry, found.calendar, series[entry.series]):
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
    said = None if assertion.is_base else assertion.base
    earlier = (found.calendar.earlier(found.entry.period, b) for b in (said, found.entry.base))
    ours, theirs = ({period.last_quarter for period in periods} for periods in earlier)
    return bool(ours & theirs)


def _by_series(lines: list[Candidate]) -> dict[Hashable, list[Entry]]:
    series = defaultdict(list)
    for found in lines:
        if not found.entry.is_change:
            series[found.entry.series].append(found.entry)
    return series


def _movements(
    assertion: Assertion, entry: Entry, calendar: Calendar, series: list[Entry]
) -> Iterator[Entry]:
    """The entry's change from each period that the sentence could be comparing it with."""
    base = None if assertion.is_base else assertion.base
    in_size = assertion.is_loss or not assertion.subject.terms & SIGNED
    for period in dict.fromkeys(calendar.earlier(entry.period, base)):
        earlier = [e for e in series if e.period.is_same(period) and e.period != entry.period]
        # A filing's own comparative is adjusted for splits and restatements; an older one is not.
        own = [e for e in earlier if e.source == entry.source] or earlier
        if own and assertion.is_annualized:
            yield from filter(None, [arithmetic.annualized(entry, own[0])])
        elif own:
            unit = assertion.amount.unit
            yield from filter(None, [arithmetic.change(entry, own[0], unit, in_size=in_size)])


def _in_period(assertion: Assertion, readings: list[Candidate]) -> Iterator[Candidate]:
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


def _period_cost(assertion: Assertion, wanted: Period, entry: Entry) -> float | None:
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


def _agrees(assertion: Assertion, entry: Entry) -> bool:
    amount = assertion.amount
    if not amount.admits(abs(entry.value)):
        return False
    if assertion.is_change or (assertion.direction and entry.direction):
        return assertion.direction * entry.direction >= 0
    is_tax = entry.fact is not None and entry.fact.concept.endswith("TaxExpenseBenefit")
    if amount.has_sign or ((assertion.subject.terms & SIGNED or is_tax) and entry.value):
        return (entry.value < 0) == assertion.is_loss or _is_loss_as_printed(assertion, entry)
    return True


def _is_loss_as_printed(assertion: Assertion, entry: Entry) -> bool:
    """A row labelled "Net loss" may print it with no brackets."""
    return assertion.is_loss and entry.fact is None and "loss" in entry.title.lower()


def _contrary_trend(assertion: Assertion, entry: Entry, lines: list[Candidate]) -> Entry | None:
    """For "rose to $5 billion", the fall that the sources show instead."""
    if assertion.is_change or not assertion.direction:
        return None
    calendar = next(found.calendar for found in lines if found.entry is entry)
    moves = list(_movements(assertion, entry, calendar, _by_series(lines)[entry.series]))
    is_contrary = moves and all(moved.direction == -assertion.direction for moved in moves)
    return moves[0] if is_contrary else None


def _conflict(assertion: Assertion, entry: Entry, mark: Mark, hint: str) -> Mark:
    if assertion.is_change:
        correction = assertion.amount.rewritten(abs(entry.value))
        if entry.direction != assertion.direction or assertion.amount.has_sign:
            correction = f"{'down' if entry.direction < 0 else 'up'} {correction}"
    else:
        is_signed = arithmetic.is_signed(entry) or assertion.amount.has_sign
        correction = assertion.amount.rewritten(entry.value if is_signed else abs(entry.value))
    return replace(
        mark,
        verdict=Verdict.CONFLICTS,
        evidence=entry.evidence,
        working=entry.working,
        correction=correction,
        reason=f"{entry.description}.{hint}",
    )


def _whose(assertion: Assertion, readings: list[Candidate]) -> str:
    """Says where a wrong figure may have come from."""
    right = [
        f for f in readings if f.entry.origin is not Origin.PROSE and _agrees(assertion, f.entry)
    ]
    if not right or assertion.amount.digits < 3:
        return ""
    entry = min(right, key=_preference).entry
    return f" {assertion.amount.text} is the figure for {entry.title}, {entry.period}."
