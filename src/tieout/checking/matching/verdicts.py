"""Decides whether one figure ties.

Having the right value is not enough. The entry with that value must also be about the best match
for the sentence's words and period: if another fits them clearly better, the figure conflicts.
"""

from collections.abc import Sequence
from dataclasses import replace

from tieout.checking.assertions.amounts import rewritten
from tieout.checking.assertions.models import Assertion, Subject
from tieout.checking.assertions.movement import is_loss_in
from tieout.checking.assertions.terms import METRICS, QUALIFIERS, SIGNED
from tieout.checking.evidence.entries import Entry, Origin
from tieout.checking.matching import arithmetic
from tieout.checking.matching.candidates import Candidate, candidates, the_exact
from tieout.checking.matching.index import Index
from tieout.checking.matching.narrowing import by_series, in_period, movements, readings_of
from tieout.checking.models import Mark, Verdict
from tieout.core.amounts.models import WrittenAmount

# How much worse than the best fit an entry with the right value may be. The more digits
# agree, the less likely that is chance.
_SLACK_BY_DIGITS = (0.15, 0.15, 0.25, 0.25)
_THE_VERY_LINE = 0.25
_SLACK_AT_THE_VERY_LINE = 0.35
_FARTHEST_MATCH = 2.5
_FARTHEST_CONFLICT = 0.65
_HAS_ONE_VERSION = SIGNED | {"revenue", "cost_of_revenue", "assets", "liabilities"}
_RESULTS = frozenset({"net_income", "operating_income", "pretax_income"})
_WAYS = {1: "rose", -1: "fell", 0: "did not change"}


def judge(assertion: Assertion, indexes: Sequence[Index]) -> Mark:
    if assertion.may_be_a_change and not assertion.is_change:
        mark = judge(replace(assertion, is_change=True, direction=1), indexes)
        if mark.verdict in (Verdict.TIES, Verdict.DERIVED):
            return mark
    amount = assertion.amount
    lines = candidates(assertion.subject, amount.unit, indexes)
    readings = readings_of(assertion, lines)
    timely = sorted(in_period(assertion, readings), key=_preference)
    mark = Mark(amount.start, amount.end, amount.text, Verdict.NOT_FOUND)
    contenders = _contenders(assertion, timely, readings)
    if agreeing := _agreeing(assertion, contenders):
        entry = min(agreeing, key=lambda entry: bool(entry.inputs))
        if moved := _contrary_trend(assertion, agreeing, lines):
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
    return readings_of(replace(assertion, subject=subject), lines)


def is_printed(assertion: Assertion, indexes: Sequence[Index]) -> bool:
    """Whether the value is right for some period or part of the company, if not the one said."""
    lines = candidates(assertion.subject, assertion.amount.unit, indexes)
    entries = (found.entry for found in readings_of(assertion, lines))
    if assertion.is_change:
        return any(_agrees(assertion, entry) for entry in entries)
    return any(assertion.amount.admits(abs(entry.value)) for entry in entries)


def _agreeing(assertion: Assertion, contenders: list[Candidate]) -> list[Entry]:
    """A tag with that very size and the other sign outweighs any untagged figure."""
    sized = [found.entry for found in contenders if assertion.amount.admits(abs(found.entry.value))]
    agreeing = [entry for entry in sized if _agrees(assertion, entry)]
    is_tagged = bool(sized) and sized[0].is_tagged
    return [entry for entry in agreeing if entry.is_tagged or not is_tagged or sized[0] in agreeing]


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
        return the_exact(close)
    # The sentence names a tagged line. An untagged namesake is a segment's or another period's,
    # unless it is management's own version in the text, with a value that no tag accounts for.
    close = the_exact([f for f in close if f.distance <= best + _SLACK_AT_THE_VERY_LINE])
    is_tagged_elsewhere = any(f.entry.is_tagged and _agrees(assertion, f.entry) for f in readings)
    takes_prose = not is_tagged_elsewhere and _may_be_a_version(assertion, close[0])
    return [f for f in close if f.entry.is_tagged or (f.entry.is_prose and takes_prose)]


def _may_be_a_version(assertion: Assertion, line: Candidate) -> bool:
    """Buybacks are counted in several ways that come out close. Revenue is counted in one."""
    amount, terms = assertion.amount, assertion.subject.terms
    gap = abs(abs(line.entry.value) - abs(amount.value))
    if terms & _HAS_ONE_VERSION and not terms & QUALIFIERS:
        return gap <= 2 * amount.step
    # A rate per share may be for a quarter or a year.
    return not line.is_exact or "per_share" in terms or gap <= abs(amount.value) / 5


def _is_too_rough(amount: WrittenAmount, entry: Entry) -> bool:
    """The filing's "$5 billion" neither supports nor contradicts a writer's "$5.15 billion"."""
    return (
        not amount.admits(abs(entry.value))
        and 2 * abs(abs(entry.value) - abs(amount.value)) < entry.step
    )


def _preference(found: Candidate) -> tuple[float, int, int, bool]:
    period, is_a_note = found.entry.period, not found.entry.meaning.is_on_a_statement
    return round(found.distance, 2), -period.last_quarter, period.months or 0, is_a_note


def _agrees(assertion: Assertion, entry: Entry) -> bool:
    amount = assertion.amount
    if not amount.admits(abs(entry.value)):
        return False
    if assertion.is_change or (assertion.direction and entry.direction):
        return assertion.direction * entry.direction >= 0
    is_tax = entry.fact is not None and entry.fact.concept.endswith("TaxExpenseBenefit")
    is_a_result = assertion.is_loss and entry.meaning.names[0] & _RESULTS
    is_signed = assertion.subject.terms & SIGNED or is_tax or is_a_result
    if amount.has_sign or (is_signed and entry.value):
        return (entry.value < 0) == assertion.is_loss or _is_loss_as_printed(assertion, entry)
    return True


def _is_loss_as_printed(assertion: Assertion, entry: Entry) -> bool:
    """A row labelled "Net loss" may print it with no brackets. "Net income (loss)" may not."""
    return assertion.is_loss and entry.fact is None and is_loss_in(entry.title)


def _contrary_trend(
    assertion: Assertion, agreeing: list[Entry], lines: list[Candidate]
) -> Entry | None:
    """For "rose to $5 billion", the fall that the sources show instead."""
    if assertion.is_change or not assertion.direction:
        return None
    series = by_series(lines)
    moves = [
        moved
        for found in lines
        if any(found.entry is entry for entry in agreeing)
        for moved in movements(assertion, found.entry, found.calendar, series[found.entry.series])
    ]
    is_contrary = moves and all(moved.direction == -assertion.direction for moved in moves)
    return moves[0] if is_contrary else None


def _conflict(assertion: Assertion, entry: Entry, mark: Mark, hint: str) -> Mark:
    if assertion.is_change:
        correction = rewritten(assertion.amount, abs(entry.value))
        if entry.direction != assertion.direction or assertion.amount.has_sign:
            correction = f"{'down' if entry.direction < 0 else 'up'} {correction}"
    else:
        is_signed = arithmetic.is_signed(entry) or assertion.amount.has_sign
        correction = rewritten(assertion.amount, entry.value if is_signed else abs(entry.value))
        if assertion.is_loss and entry.value > 0 and correction == assertion.amount.text:
            correction = f"positive {correction}"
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
