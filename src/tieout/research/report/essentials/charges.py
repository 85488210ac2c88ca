"""One-off items: the charges that a company's tables show, and what its prose says of them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.prose import measured_in
from tieout.core.figures import GAAP
from tieout.core.periods.models import Period
from tieout.financials.series.models import Series
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import capitalised, claim_of, during
from tieout.research.models import Claim
from tieout.research.report.essentials.current import CurrentFilings
from tieout.research.report.essentials.matters import ONE_OFF_WORDS, ONE_OFFS
from tieout.research.writers.quoting.context import is_of_the_year_so_far

_MOST_TOLD, _MOST_TABLED = 4, 2
_KINDS = (
    re.compile("restructuring"),
    re.compile("impairment|(?:inventor|asset).*write-?down"),
    re.compile("litigation|legal settlement"),
)
_NO_CHARGE = re.compile(
    r"reserve|accumulated|accrued|payment|paid|\bcash\b|liabilit|tax|reconcil|per share"
    r"|before|recover|adjust|^(?:less|add|plus)\b"
)
# Shares of the larger of the period's net income and that of a year earlier.
_NOTABLE, _TELLING = Decimal("0.04"), Decimal("0.08")
_ABOUT = Decimal("1.05")


def one_offs(current: CurrentFilings) -> list[Claim]:
    """The newest filing's first. An item that several filings tell of is told once."""
    told: dict[Decimal, Claim] = {}
    for claims in current.each(ONE_OFFS):
        for claim in claims:
            amounts = _sums(claim.text)
            if amounts and not any(amount in told for amount in amounts):
                told[max(amounts)] = claim
    return list(told.values())[:_MOST_TOLD]


def behind_the_profit(told: Iterable[Claim], reader: FactReader, period: Period) -> list[Claim]:
    """The largest item, in prose or in a table, if the period's profit misleads without it."""
    largest = _by_swing(reader, period)[:1]
    sized = [(_size(claim), claim) for claim in told if not is_of_the_year_so_far(claim.text)]
    # Prose that tells of the same sum does not say what it was a year earlier.
    sized += [(max(_swing(f), f.amount.value) * _ABOUT, _stated(f)) for f in largest]
    size, claim = max(sized, key=lambda pair: pair[0], default=(0, None))
    return [claim] if claim and size >= _TELLING * _profit(reader, period) else []


def swings(reader: FactReader, period: Period) -> list[Claim]:
    """The charges that differ most from a year earlier, whose absence also moves a profit."""
    return [_stated(fact) for fact in _by_swing(reader, period)[:_MOST_TABLED]]


def _by_swing(reader: FactReader, period: Period) -> list[SheetFact]:
    least = _NOTABLE * _profit(reader, period)
    facts = (fact for fact in _largest_of_each_kind(reader, period) if _swing(fact) > least > 0)
    return sorted(facts, key=_swing, reverse=True)


def _size(one_off: Claim) -> Decimal:
    clauses = re.split(r", (?:including|and|partially) ", one_off.text)
    sums = (each for clause in clauses if ONE_OFF_WORDS.search(clause) for each in _sums(clause))
    return max(sums, default=Decimal(0))


def _largest_of_each_kind(reader: FactReader, period: Period) -> Iterator[SheetFact]:
    """Rows of one kind overlap, as a total and its parts do."""
    rows = (reader.of_series(each, period) for each in reader.series if _is_a_charge(each))
    compared = [
        fact
        for fact in rows
        if fact and fact.year_ago and not fact.period.is_instant
        if min(fact.amount.value, fact.year_ago.amount.value) >= 0
    ]
    for kind in _KINDS:
        own = [fact for fact in compared if kind.search(fact.measure.lower())]
        compared = [fact for fact in compared if fact not in own]
        if own:
            yield max(own, key=_swing)


def _is_a_charge(series: Series) -> bool:
    label = series.label.lower()
    if series.scope or series.basis != GAAP or not any(kind.search(label) for kind in _KINDS):
        return False
    # A tag in a sentence has no label of the company's, and may be of one asset only.
    is_a_row = series.figures[-1].source.cell is not None
    place = f"{label} {series.measure.concept or ' '.join(series.measure.parents[-1:])}".lower()
    return is_a_row and bool(series.currency) and not _NO_CHARGE.search(place)


def _stated(fact: SheetFact) -> Claim:
    assert fact.year_ago
    now, then = (
        each.figure if each.amount.value else replace(each.figure, text="none")
        for each in (fact, fact.year_ago)
    )
    name = fact.measure.lower() if fact.measure.istitle() else fact.measure
    included = (f"{name} of ", now) if fact.amount.value else (replace(now, text="no"), f" {name}")
    opening = f"{capitalised(during(fact.period))}, results included "
    return claim_of((opening, *included, ", against ", then, " a year earlier."))


def _swing(fact: SheetFact) -> Decimal:
    return abs(fact.amount.value - (fact.year_ago or fact).amount.value)


def _profit(reader: FactReader, period: Period) -> Decimal:
    income = reader.standard("net_income", period)
    both = (income, income.year_ago) if income else ()
    return max((abs(fact.amount.value) for fact in both if fact), default=Decimal(0))


def _sums(text: str) -> list[Decimal]:
    return [abs(amount.value) for amount in measured_in(text) if amount.currency]
