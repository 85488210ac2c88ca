"""A line's quarters and twelve months that no filing prints, by the standard lines' rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.core.amounts.models import Unit
from tieout.core.expressions import Computed, Evaluator, TermRef, TermValue
from tieout.core.expressions.evaluator import AVERAGE_SHARES
from tieout.core.forms import form_spec
from tieout.core.metrics import Measure, Metric, Statement
from tieout.core.periods.models import DAY, Period, Span
from tieout.financials.reported.alignment import FollowedLine, edge_of
from tieout.financials.reported.evidence import MEASURES
from tieout.financials.reported.models import ReportedValue, StatementKind
from tieout.financials.reported.printings import Printings
from tieout.financials.standard.history import History

_FLOW = Metric("line", "Line", Statement.INCOME, Measure.FLOW, is_signed=True)
_TERM = TermRef("line", ("as reported",))
_SLIGHT_RECAST = Decimal("0.005")
_CASH_HELD = re.compile(r"(?:total )?(?:restricted )?cash(?:$|,| and| equiv| included)", re.I)

_ByPeriod = dict[Period, ReportedValue]


def derived(printings: Printings, line: FollowedLine, periods: Sequence[Period]) -> _ByPeriod:
    """For those of the periods that it can be worked out for. No filing prints any of them."""
    values = [value for value in line.newest.values if value]
    if printings.kind is StatementKind.BALANCE or any(value.amount.is_rate for value in values):
        return {}
    if _is_balance(printings, line):
        return {p: value for p in periods if (value := _balance(printings, line, p))}
    measure = MEASURES.get(line.newest.unit or Unit.MONEY, Measure.FLOW)
    quarters: _ByPeriod = {}
    if measure is Measure.FLOW:
        quarters = dict(_first_printed(printings, line)) | dict(_subtracted(printings, line))
    twelve_months = [period for period in periods if period.fiscal_period == "LTM"]
    found = (
        _trailing(printings, line, measure, quarters, twelve_months) if twelve_months else quarters
    )
    return {period: found[period] for period in periods if period in found}


def _is_balance(printings: Printings, line: FollowedLine) -> bool:
    """Such as the cash that a statement of cash flows opens and closes with."""
    newest = line.newest
    if any(value.period.is_instant for value in newest.values if value and value.period):
        return True
    is_untagged_cash = printings.kind is StatementKind.CASH_FLOW and not newest.concept
    return bool(edge_of(newest) or (is_untagged_cash and _CASH_HELD.match(newest.label)))


def _balance(printings: Printings, line: FollowedLine, period: Period) -> ReportedValue | None:
    """A period opens with the balance that closed the one before."""
    if edge_of(line.newest) != "opening":
        return _closing(printings, line, period.end)
    closing = next((total for total in line.weights if edge_of(total.newest) == "closing"), None)
    value = _closing(printings, closing, period.start - DAY) if closing and period.start else None
    if value is None:
        opened = [span for span in printings.filings_by_span if span.start == period.start]
        return printings.latest(line, opened[-1]) if opened else None
    return replace(value, parts=(), discrepancy=None)


def _closing(printings: Printings, line: FollowedLine, day: date) -> ReportedValue | None:
    ended = {
        filings[-1]: span for span, filings in printings.filings_by_span.items() if span.end == day
    }
    return printings.latest(line, ended[max(ended)]) if ended else None


def _subtracted(printings: Printings, line: FollowedLine) -> Iterator[tuple[Period, ReportedValue]]:
    readings = list(printings.readings(line))
    printed = {id(reading.facts[0]): (span, value) for span, reading, value in readings}
    history = History(_FLOW, (each[:2] for each in readings), printings.calendar.years)
    for *_, latest in history.versions():
        if not latest.is_derived:
            continue
        spans, terms = zip(*(printed[id(fact)] for fact in latest.sources), strict=True)
        # Once newer filings have folded the line into another, that one holds its amount.
        is_kept = any(printings.filings_by_span[span][-1] in line.printed for span in spans)
        if is_kept:
            value = replace(
                _from_terms(latest.amount, latest.period, terms),
                formula=latest.formula.rpartition(" (")[0],
                original=latest.original.amount if latest.original else None,
                restated_on=latest.restated_on,
            )
            yield latest.period, value


def _first_printed(
    printings: Printings, line: FollowedLine
) -> Iterator[tuple[Period, ReportedValue]]:
    """A line that appears in mid-year, as for a new loan, had nothing in the quarters before."""
    # One that only annual reports print may have been within "Other" all year.
    if all(form_spec(printings.filings[at].form).is_annual for at in line.printed):
        return
    if _is_a_total(line):
        return
    for year in printings.calendar.years:
        for number, quarter in year.quarters():
            before, to_date = year.between(0, number - 1), year.between(0, number)
            if not (before and to_date and before in printings.filings_by_span):
                continue
            value = None if printings.latest(line, before) else printings.latest(line, to_date)
            if value and value.original is None and _was_nil(printings, line, before, to_date):
                longer, shorter = (printings.calendar.label(s).label for s in (to_date, before))
                formula = f"All of {longer}, since {shorter} has no such line"
                yield quarter, replace(value, period=quarter, formula=formula)


def _is_a_total(line: FollowedLine) -> bool:
    """A filing that leaves out a subtotal still has its amount, in the lines that it adds."""
    return any(printed.is_total for printed in line.printed.values())


def _was_nil(printings: Printings, line: FollowedLine, before: Span, to_date: Span) -> bool:
    """Of one that was not printed: no line has gone since that it might have been a part of."""
    beside = [each for each in printings.lines if not each.weights.keys().isdisjoint(line.weights)]
    had = [each for each in beside if (value := printings.latest(each, before)) and value.value]
    return bool(beside) and all(printings.latest(each, to_date) for each in had)


def _trailing(
    printings: Printings,
    line: FollowedLine,
    measure: Measure,
    quarters: _ByPeriod,
    periods: Sequence[Period],
) -> _ByPeriod:
    calendar = printings.calendar
    printed = {calendar.label(s): printings.latest(line, s) for s in printings.filings_by_span}
    known = {p: value for p, value in (quarters | printed).items() if value}
    may_be_nil = measure is Measure.FLOW and not _is_a_total(line)
    lacking = _quarters_without(printings, line) if may_be_nil else set()
    nil = replace(next(filter(None, line.newest.values)).amount, value=Decimal(0))
    counts = [each for each in printings.lines if each.newest.unit is Unit.SHARES]

    def lookup(term: TermRef, period: Period) -> TermValue[ReportedValue | None] | None:
        if term == AVERAGE_SHARES:
            count = printings.latest(counts[-1], period.span) if counts else None
            return _term(count, Measure.SHARES) if count else None
        if period in known:
            return _term(replace(known[period], period=period), measure)
        is_nil = period in lacking
        return TermValue(label="", amount=nil, measure=measure, source=None) if is_nil else None

    evaluator, found = Evaluator(lookup, calendar), {}
    for period in periods:
        result = evaluator.evaluate(_TERM, period)
        if isinstance(result, Computed) and (terms := list(filter(None, result.sources))):
            value = _from_terms(result.value, period, terms)
            found[period] = replace(value, formula=_in_words(terms, period))
    return found


def _quarters_without(printings: Printings, line: FollowedLine) -> set[Period]:
    """Those that end a year to date which is printed, and has no such line."""
    return {
        quarter
        for year in printings.calendar.years
        for number, quarter in year.quarters()
        if (to_date := year.between(0, number)) in printings.filings_by_span
        if to_date and printings.latest(line, to_date) is None
    }


def _from_terms(amount: Decimal, period: Period, terms: Sequence[ReportedValue]) -> ReportedValue:
    step = max(term.amount.step or Decimal(0) for term in terms)
    return ReportedValue(
        amount=replace(terms[0].amount, value=amount, step=step or None),
        period=period,
        sources=tuple(dict.fromkeys(source for term in terms for source in term.sources)),
        parts=tuple(sorted({part for term in terms for part in term.parts})),
    )


def _term(value: ReportedValue, measure: Measure) -> TermValue[ReportedValue | None]:
    change = abs(value.value - value.original) if value.original is not None else 0
    return TermValue(
        label="",
        amount=value.amount,
        measure=measure,
        source=value,
        filed=max(source.filed or date.min for source in value.sources),
        recast_on=value.restated_on if change > _SLIGHT_RECAST * abs(value.value) else None,
    )


def _in_words(terms: Sequence[ReportedValue], whole: Period) -> str:
    """Four quarters, or a year with the quarters since in place of its own."""
    periods = [term.period for term in terms if term.period]
    added = [period.label for period in periods if whole.start and period.end > whole.start]
    return " − ".join([" + ".join(added), *(p.label for p in periods if p.label not in added)])
