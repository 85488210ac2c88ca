"""Gathers what a figure could rest on: entries as they are printed, and arithmetic on them."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product

from tieout.checking.assertions.models import Subject
from tieout.checking.assertions.terms import METRICS, QUALIFIERS, REVENUE, Terms, terms_of
from tieout.checking.evidence.entries import Entry, Origin
from tieout.checking.evidence.quarters import Quarters, Viewpoint
from tieout.checking.matching import agreement, arithmetic
from tieout.checking.matching.index import Index
from tieout.core.amounts.models import Unit

# Each metric that can be worked out, from what, and how.
_FORMULAS = (
    ("gross profit", "revenue", arithmetic.difference, "cost of revenue"),
    ("free cash flow", "operating cash flow", arithmetic.difference, "capital expenditures"),
    ("working capital", "current assets", arithmetic.difference, "current liabilities"),
    ("total liabilities", "total assets", arithmetic.difference, "total equity"),
    ("EBITDA", "operating income", arithmetic.total, "depreciation and amortization"),
    ("effective tax rate", "income tax expense", arithmetic.share, "pretax income"),
    ("current ratio", "current assets", arithmetic.ratio, "current liabilities"),
    ("returned to shareholders", "dividends", arithmetic.total, "share repurchases"),
    ("return on equity", "net income", arithmetic.share, "shareholders' equity"),
)
# What is printed outranks what is worked out.
_WORKED_OUT = 0.3
_OPERAND_SLACK = 0.15
_MOST_OPERANDS = 8
_MOST_PARTS = 4
_FARTHEST_SUM = 1.0
_MARGINS = ("gross_profit", "operating_income")


@dataclass(frozen=True, slots=True)
class Candidate:
    entry: Entry
    distance: float
    calendar: Viewpoint
    is_exact: bool = False


def candidates(subject: Subject, unit: Unit, indexes: Sequence[Index]) -> list[Candidate]:
    """For every period. `unit` is that of the figure, which says whether a share is meant."""
    found = _amounts(subject, indexes)
    if unit in (Unit.PERCENT, Unit.POINTS):
        found += _shares(subject, indexes)
    elif subject.whole and unit is Unit.NUMBER:
        operands = [_operands(_about(t, subject), indexes) for t in (subject.terms, subject.whole)]
        found += _combined(arithmetic.ratio, operands)
    return found


def the_exact(close: list[Candidate]) -> list[Candidate]:
    """Where a tagged line is exactly what is named, without the tagged ones that only look so."""
    exact = min((found.distance for found in close if found.is_exact), default=math.inf)
    return [f for f in close if f.is_exact or not f.entry.is_tagged or f.distance < exact]


def _printed(subject: Subject, indexes: Sequence[Index]) -> Iterator[Candidate]:
    for index in indexes:
        known: dict[object, float | None] = {}
        company = index.company | index.nicknames(subject.owner)
        wordings = [subject, *_spelled_out(subject, index)]
        for entry in index.about(*(wording.terms - company for wording in wordings)):
            key = entry.meaning, entry.origin
            if key not in known:
                distances = (agreement.distance(wording, entry, company) for wording in wordings)
                known[key] = min((d for d in distances if d is not None), default=None)
            if (distance := known[key]) is not None:
                yield Candidate(entry, distance, index.calendar, agreement.is_exact(subject, entry))


def _spelled_out(subject: Subject, index: Index) -> Iterator[Subject]:
    """With each abbreviation that the filing defines, such as "MCR", written in full."""
    if short := subject.terms & index.glossary.keys():
        full = frozenset().union(*(index.glossary[term] for term in short))
        yield replace(subject, terms=subject.terms - short | full, firm=subject.firm - short | full)


def _missing_quarters(found: list[Candidate]) -> Iterator[Candidate]:
    """Quarters that no filing prints, as one span of a tagged line less another."""
    spans: dict[tuple[Hashable, Quarters], Candidate] = {}
    for each in found:
        fact = each.entry.fact
        is_additive = fact and fact.unit == "USD" and "Average" not in fact.concept
        if is_additive and each.entry.origin is Origin.FACT:
            spans.setdefault((each.entry.series, each.entry.period), each)
    for (series, period), whole in spans.items():
        last, months = period.last_quarter, period.months or 0
        first, final = Quarters(last - 1, months - 3), Quarters(last, 3)
        for known, rest in ((first, final), (final, first)):
            if months > 3 and (series, known) in spans and (series, rest) not in spans:
                entry = arithmetic.remainder(whole.entry, spans[series, known].entry, rest)
                yield replace(whole, entry=entry)


def _amounts(subject: Subject, indexes: Sequence[Index]) -> list[Candidate]:
    found = list(_printed(subject, indexes))
    found += list(_missing_quarters(found))
    is_printed = any(each.is_exact and each.distance <= _OPERAND_SLACK for each in found)
    for name, left, operation, right in _FORMULAS:
        if terms_of(name) <= subject.terms and not is_printed:
            rest = subject.terms - terms_of(name) - METRICS - subject.verbs
            operands = [
                _operands(_about(rest | terms_of(w), subject), indexes) for w in (left, right)
            ]
            found += _combined(operation, operands, name[0].upper() + name[1:], alike=True)
    if 1 < len(subject.parts) <= _MOST_PARTS:
        operation = arithmetic.difference if subject.is_difference else arithmetic.total
        metric = next(filter(None, (part & METRICS for part in subject.parts)), frozenset())
        narrowing = METRICS | QUALIFIERS | subject.firm
        parts = (
            p & narrowing if p & METRICS else p - subject.verbs | metric for p in subject.parts
        )
        sums = _combined(operation, [_operands(_about(p, subject), indexes) for p in parts])
        found += (each for each in sums if _is_a_sound_sum(each))
    return found


def _is_a_sound_sum(found: Candidate) -> bool:
    """Loose matches add up to anything, and a line is never added to a part of itself."""
    facts = [entry.fact for entry in found.entry.inputs if entry.fact]
    is_counted_twice = any(
        one.concept == other.concept and set(one.dimensions) < set(other.dimensions)
        for one, other in permutations(facts, 2)
    )
    return found.distance <= _FARTHEST_SUM and not (is_counted_twice and "+" in found.entry.working)


def _about(terms: Terms, subject: Subject) -> Subject:
    nearby = subject.nearby - METRICS
    return Subject(terms, subject.firm & terms, nearby, verbs=subject.verbs, owner=subject.owner)


def _shares(subject: Subject, indexes: Sequence[Index]) -> Iterator[Candidate]:
    if subject.whole is None:
        return
    if not subject.whole and not subject.terms & METRICS:
        # "Services margin" is a profit on its own revenue, and never its share of all revenue.
        firm = subject.terms - subject.verbs
        for profit in _MARGINS if firm else ():
            yield from _shares(replace(subject, terms=subject.terms | {profit}, firm=firm), indexes)
        return
    whole = subject.whole if subject.whole & METRICS else subject.whole | REVENUE
    terms = subject.terms if subject.terms & METRICS else subject.terms | whole & METRICS
    within = whole - METRICS
    parts = tuple(part | within for part in subject.parts)
    numerators = _operands(
        replace(subject, terms=terms, parts=parts, nearby=subject.nearby | within), indexes
    )
    if within:
        numerators = _operands(_about(terms | within, subject), indexes) or numerators
    # A cost or a profit is a share of its own segment's revenue; a segment, of the company's.
    is_margin = not terms & whole & METRICS
    nearby = terms - METRICS if is_margin else frozenset()
    denominators = _operands(Subject(whole, nearby=nearby), indexes)
    alike = is_margin and whole == REVENUE and (not subject.whole or "gross_profit" in terms)
    if alike and not subject.whole:
        # An untagged row does not say whose it is, so it would go with the company's revenue too.
        denominators = [d for d in denominators if _is_of_a_part(d.entry, nearby)] or denominators
    yield from _combined(arithmetic.share, [numerators, denominators], alike=alike)


def _is_of_a_part(entry: Entry, said: Terms) -> bool:
    return any(name and name <= said for part in entry.meaning.scope for name in part)


def _operands(subject: Subject, indexes: Sequence[Index]) -> list[Candidate]:
    """The lines that best fit, in every period."""
    usable = [
        found
        for found in _amounts(subject, indexes)
        if not found.entry.is_change and found.entry.unit not in (Unit.PERCENT, Unit.POINTS)
    ]
    usable.sort(key=lambda found: found.distance)
    usable = [found for found in usable if found.distance <= usable[0].distance + _OPERAND_SLACK]
    best: dict[object, list[Candidate]] = {}
    for found in the_exact(usable):
        entry = found.entry
        kept = best.setdefault((entry.source, entry.period), [])
        is_new = all(other.entry.series != entry.series for other in kept)
        if is_new and len(kept) < _MOST_OPERANDS:
            kept.append(found)
    return [found for kept in best.values() for found in kept]


def _combined(
    operation: arithmetic.Operation,
    operands: list[list[Candidate]],
    title: str = "",
    *,
    alike: bool = False,
) -> Iterator[Candidate]:
    """`alike` asks that all operands be for the same part of the company."""
    for first in operands[0]:
        others = (
            [o for o in found if _go_together(first.entry, o.entry, alike)]
            for found in operands[1:]
        )
        for rest in product(*others):
            chosen = (first, *rest)
            entries = [candidate.entry for candidate in chosen]
            if len({entry.series for entry in entries}) == len(entries) and (
                result := operation(*entries)
            ):
                distance = max(candidate.distance for candidate in chosen)
                distance += _WORKED_OUT * all(e.origin is Origin.FACT for e in entries)
                entry = replace(result, title=title or result.title)
                yield Candidate(entry, distance, first.calendar, all(c.is_exact for c in chosen))


def _go_together(first: Entry, other: Entry, alike: bool) -> bool:
    same_part = {part[0] for part in first.meaning.scope} == {
        part[0] for part in other.meaning.scope
    }
    same_time = first.source == other.source and first.period.is_same(other.period)
    # A gross profit that is worked out from net sales is not a share of total revenues.
    kin = [entry for entry in first.inputs if entry.meaning.names[0] == other.meaning.names[0]]
    if alike and kin and all(entry.value != other.value for entry in kin):
        return False
    is_same_unit = (first.in_dollars, first.currency) == (other.in_dollars, other.currency)
    return same_time and is_same_unit and (same_part or not alike)
