"""A fact sheet: numbered figures, each with its wording, its change and its source."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from tieout.core.amounts.formatting import in_words
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import ScopePart
from tieout.core.periods.models import Period
from tieout.research.facts.wording import (
    TiedFigure,
    Words,
    capitalised,
    claim_of,
    during,
    joined,
    text_of,
)
from tieout.research.models import Claim

PLACEHOLDER = re.compile(r"\{(F\d+)(\.change)?\}")
"""`{F7}` stands for a fact's value, and `{F7.change}` for its change on a year earlier."""

_WHEN_NEGATIVE = {
    "operating_income": "the operating loss",
    "pretax_income": "the pretax loss",
    "continuing_income": "the loss from continuing operations",
    "net_income": "the net loss",
    "eps_diluted": "the diluted loss per share",
    "eps_diluted_adjusted": "the adjusted loss per share",
}
_AFTER_THE_NOUN = re.compile(r" (?:(?:of|for|from|per|to|in|with) |paid$|outstanding$)")
# Past this, growth in percent says less than the earlier amount does.
_LARGEST_GROWTH = 10
_ROUGHEST_STEP = 10**7


@dataclass(frozen=True, kw_only=True)
class SheetFact:
    measure: str
    """As it stands in a sentence: "revenue", "medical care ratio"."""
    metric: str | None = None
    part: ScopePart | None = None
    """None for the whole company."""
    period: Period
    amount: Amount
    figure: TiedFigure
    year_ago: "SheetFact | None" = None

    @property
    def name(self) -> str:
        if self.part is None or self.part.name.casefold() in self.measure.casefold():
            return self.measure
        return f"{self.part.name} {self.measure}"

    @property
    def is_loss(self) -> bool:
        return self.amount.value < 0 and self.metric in _WHEN_NEGATIVE

    @property
    def value(self) -> Words:
        """ "$46.7 billion", or "a loss of $30.0 million"."""
        if self.metric == "income_tax" and self.amount.value < 0:
            return ("a benefit of ", self.unsigned)
        return ("a loss of ", self.unsigned) if self.is_loss else (self.figure,)

    @property
    def growth(self) -> Decimal | None:
        """On a year earlier. None for a rate, a loss, a rough figure or two that are far apart."""
        if self.year_ago is None or self.amount.is_rate:
            return None
        now, then = self.amount.value, self.year_ago.amount.value
        if _is_rough(self.amount) or _is_rough(self.year_ago.amount):
            return None
        return now / then - 1 if then > 0 and 0 < now < _LARGEST_GROWTH * then else None

    @property
    def change(self) -> Words:
        """ "up 55.6%", "against 75.1% a year earlier", or nothing if the year before is unknown."""
        if self.year_ago is None:
            return ()
        if self.growth is None and self.figure.text == self.year_ago.figure.text:
            return ("unchanged",)
        if not self.year_ago.amount.value and not self.amount.is_rate:
            return ("against ", replace(self.year_ago.figure, text="none"), " a year earlier")
        if self.growth is None:
            # Beside a loss, a bare amount would be read as another loss.
            was_profit = self.is_loss and self.year_ago.amount.value > 0
            profit = "earnings" if self.amount.unit is Unit.PER_SHARE else "a profit"
            against = f"against {profit} of " if was_profit else "against "
            return (against, *self.year_ago.value, " a year earlier")
        if not round(self.growth, 3):
            return ("unchanged",)
        return ("up " if self.growth > 0 else "down ", self.rate(abs(self.growth)))

    def rate(self, growth: Decimal) -> TiedFigure:
        assert self.year_ago
        now, then = self.amount.value, self.year_ago.amount.value
        return TiedFigure(
            in_words(Amount(growth, Unit.PERCENT)),
            f"{now:,f} ÷ {then:,f} − 1, against the same period a year earlier",
            self.figure.citations + self.year_ago.figure.citations,
            is_derived=True,
        )

    @property
    def clause(self) -> Words:
        """ "revenue was $46.7 billion (up 55.6%)"."""
        change = (" (", *self.change, ")") if self.change else ()
        if self.is_loss and not self.part:
            return (f"{_WHEN_NEGATIVE[self.metric or '']} was ", self.unsigned, *change)
        is_plural = re.search(r"[^sS]s$", _AFTER_THE_NOUN.split(self.name)[0])
        return (f"{self.name} {'were' if is_plural else 'was'} ", *self.value, *change)

    @property
    def unsigned(self) -> TiedFigure:
        return replace(self.figure, text=self.figure.text.removeprefix("-"))

    def __str__(self) -> str:
        change = f", {text_of(self.change)}" if self.change else ""
        return f"{capitalised(self.name)} {during(self.period)}: {text_of(self.value)}{change}"


def _is_rough(amount: Amount) -> bool:
    """From "$1.2 billion", growth could be out by several points."""
    step = amount.step or 0
    return step >= _ROUGHEST_STEP and abs(amount.value) < 50 * step


def added(
    measure: str, facts: Iterable[SheetFact], less: Sequence[SheetFact] = ()
) -> SheetFact | None:
    """Their sum, with no change on a year earlier. None if there are none."""
    terms = list(facts)
    if len(terms) + len(less) < 2:
        return replace(terms[0], measure=measure, year_ago=None) if terms else None
    value = sum(f.amount.value for f in terms) - sum(f.amount.value for f in less)
    total = replace(terms[0].amount, value=Decimal(value))
    plus, minus = ([f"{f.measure} of {f.figure.text}" for f in each] for each in (terms, less))
    figure = TiedFigure(
        in_words(total),
        capitalised(", less ".join((", plus ".join(plus), *minus))),
        tuple(citation for fact in (*terms, *less) for citation in fact.figure.citations),
        is_derived=True,
    )
    return SheetFact(measure=measure, period=terms[0].period, amount=total, figure=figure)


def ratio(one: SheetFact, other: SheetFact, unit: Unit = Unit.MULTIPLE) -> TiedFigure:
    above, below = one.amount.value, other.amount.value
    return TiedFigure(
        in_words(Amount(above / below, unit)),
        f"{above:,f} ÷ {below:,f}",
        one.figure.citations + other.figure.citations,
        is_derived=True,
    )


def sentence(facts: Iterable[SheetFact | None]) -> list[Claim]:
    """One that states these facts, which share a period; none if there are none."""
    known = [fact for fact in facts if fact]
    if not known:
        return []
    opening = f"{capitalised(during(known[0].period))}, "
    return [claim_of((opening, *joined(fact.clause for fact in known), "."))]


@dataclass(frozen=True)
class FactSheet:
    facts: tuple[SheetFact, ...] = ()
    """The newest period's first: the whole company, then its parts, then its own measures."""
    segments: tuple[str, ...] = ()
    """The name of each, including those whose figures are not on the sheet."""

    @cached_property
    def by_id(self) -> dict[str, SheetFact]:
        return {f"F{number}": fact for number, fact in enumerate(self.facts, 1)}

    @property
    def period(self) -> Period | None:
        """That of the results."""
        return self.facts[0].period if self.facts else None

    def of(self, metric: str) -> SheetFact | None:
        """The whole company's."""
        return next((f for f in self.facts if f.metric == metric and not f.part), None)

    def sentence(self, metrics: Sequence[str]) -> list[Claim]:
        return sentence(map(self.of, metrics))

    def __str__(self) -> str:
        return "\n".join(f"{{{name}}} {fact}" for name, fact in self.by_id.items())
