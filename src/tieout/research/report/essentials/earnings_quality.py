"""How far reported earnings can be taken at face value: adjustments, cash and one-off items."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.formatting import in_words
from tieout.core.amounts.models import Amount, Unit
from tieout.core.periods.models import Period
from tieout.financials.earnings.models import Bridge, Release
from tieout.research.facts import cash_flow
from tieout.research.facts.models import SheetFact, sentence
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import TiedFigure, claim_of, during, joined, named
from tieout.research.models import Claim
from tieout.research.report.essentials.current import CurrentFilings
from tieout.research.report.essentials.matters import CASH_FLOW_MOVE, OTHER_INCOME_MOVE, TAX_MOVE

_BRIDGED = ("net_income", "eps_diluted", "operating_income")
_UNNAMED = re.compile(r"(?i)total\b|adj\w*\W*$")
_AFTER_TAX = re.compile(r"(?i)after[- ]tax|net of (?:income )?tax")
_MOST_ADJUSTMENTS = 3
_A_TELLING_GAP = Decimal("0.05")
_A_TELLING_TAX_MOVE = Decimal("0.05")
_A_TELLING_CASH_MOVE = Decimal("0.25")
_A_TELLING_DIVERGENCE = Decimal("0.15")
_A_LARGE_MINORITY = Decimal("0.25")


def from_figures(
    reader: FactReader, period: Period, releases: Sequence[Release]
) -> Iterator[Claim]:
    income = reader.standard("net_income", period)
    continuing = reader.standard("continuing_income", period)
    if income and continuing and _has_discontinued(reader, income, continuing):
        yield from sentence([continuing, income])
    if _tax_has_moved(reader, period):
        yield from sentence([reader.standard("tax_rate", period)])
    bridges = [b for r in releases[-1:] for b in r.bridges if _is_of(b, period)]
    if bridges:
        yield _bridge(min(bridges, key=lambda bridge: _BRIDGED.index(_start(bridge))), reader)
    yield from _cash_conversion(reader, period)


def tax_reason(reader: FactReader, period: Period, current: CurrentFilings) -> list[Claim]:
    return current.since(period.end).latest(TAX_MOVE) if _tax_has_moved(reader, period) else []


def below_operations(reader: FactReader, period: Period, current: CurrentFilings) -> list[Claim]:
    """Why net income grew at quite another rate than operating income."""
    facts = (reader.standard(key, period) for key in ("net_income", "operating_income"))
    net, operating = (fact.growth if fact else None for fact in facts)
    if net is None or operating is None or abs(net - operating) < _A_TELLING_DIVERGENCE:
        return []
    return current.since(period.end).latest(OTHER_INCOME_MOVE)


def cash_flow_reason(reader: FactReader, period: Period, current: CurrentFilings) -> list[Claim]:
    cash = cash_flow.operating(reader, period)
    has_moved = cash and cash.growth and abs(cash.growth) >= _A_TELLING_CASH_MOVE
    return current.since(period.end).latest(CASH_FLOW_MOVE) if has_moved else []


def with_minorities(reader: FactReader, period: Period) -> list[Claim]:
    """Net income is the shareholders' alone, which may be a small part of the business's."""
    income = reader.standard("net_income", period)
    rows = (s for s in reader.series if s.measure.concept == "us-gaap:ProfitLoss" and not s.scope)
    whole = next(filter(None, (reader.of_series(each, period) for each in rows)), None)
    if not (income and whole) or _gap(income, whole) <= _A_LARGE_MINORITY * abs(whole.amount.value):
        return []
    whole = replace(whole, metric="net_income", measure=income.measure)
    return [claim_of((f"With noncontrolling interests, {during(period)} ", *whole.clause, "."))]


def _tax_has_moved(reader: FactReader, period: Period) -> bool:
    """The rate on a loss says nothing."""
    tax, income = (reader.standard(metric, period) for metric in ("tax_rate", "net_income"))
    if not (tax and tax.year_ago) or (income and income.is_loss):
        return False
    rates = (tax.amount.value, tax.year_ago.amount.value)
    return min(rates) > 0 and _gap(tax, tax.year_ago) >= _A_TELLING_TAX_MOVE


def _has_discontinued(reader: FactReader, income: SheetFact, continuing: SheetFact) -> bool:
    """Minority interests also part the two, so a row on discontinued operations must be there."""
    pairs = ((income, continuing), (income.year_ago, continuing.year_ago))
    largest = max(abs(fact.amount.value) for fact in (income, income.year_ago) if fact)
    is_apart = any(a and b and _gap(a, b) > _A_TELLING_GAP * largest for a, b in pairs)
    rows = (each for each in reader.series if "discontinued" in each.label.lower())
    return is_apart and any(each.at(income.period) for each in rows)


def _gap(one: SheetFact, other: SheetFact) -> Decimal:
    return abs(one.amount.value - other.amount.value)


def _start(bridge: Bridge) -> str:
    return (bridge.start.measure.metric if bridge.start.measure else None) or ""


def _is_of(bridge: Bridge, period: Period) -> bool:
    ends_as = bridge.end.measure.metric if bridge.end.measure else None
    is_adjusted = _start(bridge) in _BRIDGED and ends_as == f"{_start(bridge)}_adjusted"
    return is_adjusted and bridge.end.period is not None and bridge.end.period.is_same(period)


def _bridge(bridge: Bridge, reader: FactReader) -> Claim:
    assert bridge.end.period
    by_size = sorted(bridge.adjustments, key=lambda figure: -abs(figure.amount.value))
    items = [
        (
            f"{figure.measure.label} {'+' if figure.amount.value > 0 else '−'}",
            reader.tied(figure, replace(figure.amount, value=abs(figure.amount.value))),
        )
        for figure in by_size[:_MOST_ADJUSTMENTS]
        if figure.measure and figure.amount.value
    ]
    if any(each.measure and _UNNAMED.match(each.measure.label) for each in by_size[:1]):
        items = []
    which = "largest adjustments" if len(by_size) > len(items) else "adjustments"
    return claim_of(
        (
            f"{metrics.get(f'{_start(bridge)}_adjusted').label} {during(bridge.end.period)} was ",
            reader.tied(bridge.end),
            " against ",
            reader.tied(bridge.start),
            f" as reported. The {which}: " if items else " as reported",
            *joined(items, "; ", "; "),
            ".",
        )
    )


def _cash_conversion(reader: FactReader, period: Period) -> Iterator[Claim]:
    cash = cash_flow.operating(reader, period)
    if cash is None or reader.is_a_lender(period):
        return
    is_continuing = cash_flow.has_discontinued(reader, cash.period)
    income = None if is_continuing else reader.standard("net_income", cash.period)
    words = (f"In {named(cash.period)}, ", *cash.clause)
    if income and income.amount.value > 0 and cash.amount.value > 0:
        times = TiedFigure(
            in_words(Amount(cash.amount.value / income.amount.value, Unit.MULTIPLE)),
            f"{cash.amount.value:,f} ÷ {income.amount.value:,f}",
            cash.figure.citations + income.figure.citations,
            is_derived=True,
        )
        words += (", or ", times, " net income")
    if pay := reader.standard("stock_compensation", cash.period):
        if _AFTER_TAX.search(pay.figure.citations[0].quote):
            pay = replace(pay, measure=f"after-tax {pay.measure}")
        words += ("; ", *pay.clause)
    yield claim_of((*words, "."))
