"""Group facts by the 10-K or 10-Q that gave them. A proxy statement or an 8-K has no say."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from tieout.core.amounts.currencies import is_currency
from tieout.core.forms import form_spec
from tieout.core.periods.models import Span
from tieout.financials.models import FiledFact

_LEAST_IN_A_STATEMENT = 5
_POWERS_OF_TEN = range(-5, 16)
_EARLIEST_DAY = date(1900, 1, 1)


Column = dict[str, FiledFact]
"""What one filing says of one span, by concept."""


class Doubt(NamedTuple):
    """A reason to think that a concept is on only a part of its line."""

    reason: str
    concept: str = ""


@dataclass(eq=False)
class PeriodicReport:
    form: str
    filed: date
    fiscal_year: int | None
    columns: dict[Span, Column] = field(default_factory=dict)
    doubts: set[Doubt] = field(default_factory=set)

    @property
    def is_annual(self) -> bool:
        return form_spec(self.form).is_annual

    @cached_property
    def asides(self) -> set[Span]:
        """It says so little of these that they are from a note, and not from a statement."""
        fullest = max(map(len, self.columns.values()))
        sizes = ((span, len(column)) for span, column in self.columns.items())
        return {span for span, size in sizes if size < _LEAST_IN_A_STATEMENT and size * 3 < fullest}

    @cached_property
    def tagged(self) -> set[str]:
        return set[str]().union(*self.columns.values())

    @cached_property
    def balances(self) -> list[tuple[Span, Column]]:
        return [(span, column) for span, column in self.columns.items() if span.start is None]

    @cached_property
    def flows(self) -> list[tuple[Span, Column]]:
        return [(span, column) for span, column in self.columns.items() if span.start]

    @cached_property
    def concepts(self) -> set[str]:
        """Those with an amount other than zero."""
        return {c for column in self.columns.values() for c, fact in column.items() if fact.value}


def periodic(facts: Iterable[FiledFact]) -> list[FiledFact]:
    is_periodic = cache(lambda form: form_spec(form).is_periodic)
    return [fact for fact in facts if is_periodic(fact.form) and _is_possible(fact)]


def _is_possible(fact: FiledFact) -> bool:
    return _EARLIEST_DAY <= (fact.start or fact.end) <= fact.end <= fact.filed and (
        not fact.value or fact.value.adjusted() in _POWERS_OF_TEN
    )


def currency_of(facts: Sequence[FiledFact]) -> str:
    """That of the latest report with a statement in it, since a company may change currency."""
    return next(reversed(_currencies(facts).values()), "USD")


def _currencies(facts: Sequence[FiledFact]) -> dict[str, str]:
    """Of each filing, oldest first. A translation covers fewer periods than the statements do."""
    money = {unit for unit in {fact.unit for fact in facts} if is_currency(unit)}
    if len(money) < 2:
        return dict.fromkeys([""], money.pop()) if money else {}
    counts = Counter((f.filed, f.accession, f.unit) for f in facts if f.unit in money)
    least = min(_LEAST_IN_A_STATEMENT, max(counts.values()))
    ranked = sorted(counts, key=lambda key: (key[:2], counts[key]))
    return {key[1]: key[2] for key in ranked if counts[key] >= least}


def by_filing(facts: Sequence[FiledFact], currency: str) -> list[PeriodicReport]:
    """The facts about the company as a whole, oldest filing first."""
    # What a report in another currency gives in this one is a translation for convenience.
    if others := {filing for filing, its in _currencies(facts).items() if its != currency}:
        facts = [fact for fact in facts if fact.accession not in others]
    units = {currency, f"{currency}/shares", "shares"}
    reports: dict[str, PeriodicReport] = {}
    span_of = cache(Span)
    for fact in facts:
        if fact.dimensions or fact.unit not in units:
            continue
        if fact.accession not in reports:
            reports[fact.accession] = PeriodicReport(fact.form, fact.filed, fact.filing_year)
        column = reports[fact.accession].columns.setdefault(span_of(fact.start, fact.end), {})
        rival = column.get(fact.concept)
        if rival is None or _is_better_copy(fact, rival):
            column[fact.concept] = fact
    return [reports[key] for key in sorted(reports, key=lambda key: (reports[key].filed, key))]


@lru_cache(maxsize=4096)
def step(amount: Decimal) -> Decimal:
    """The coarsest rounding that could have given the amount: 1,000,000 for 391,035,000,000."""
    return Decimal(1).scaleb(int(amount.normalize().as_tuple().exponent))


def _is_better_copy(fact: FiledFact, rival: FiledFact) -> bool:
    """A filing gives a figure exactly in its table, and again, rounded, in its prose."""
    if fact.value == rival.value:
        return rival.block_id is None and fact.block_id is not None
    rounding, gap = max(step(fact.value), step(rival.value)), abs(fact.value - rival.value)
    if gap > rounding or fact.unit.endswith("/shares"):
        # They disagree, and one that a table prints beats one that is hidden.
        return rival.block_id is None and fact.block_id is not None
    return step(fact.value) < step(rival.value)
