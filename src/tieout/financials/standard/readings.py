"""What one filing says that a line was, in each period that it reports on."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tieout.core.metrics import Metric
from tieout.core.metrics.income import REVENUE
from tieout.core.metrics.recipes import Recipe
from tieout.core.periods.models import Span
from tieout.financials.models import FiledFact, Measure
from tieout.financials.standard import revenue
from tieout.financials.standard.plausibility import is_credible
from tieout.financials.standard.reports import Column, Report, step

_MILLION = Decimal(10**6)
_HALF_CENT = Decimal("0.005")


@dataclass(frozen=True, slots=True)
class Reading:
    amount: Decimal
    """In today's shares."""
    recipe: Recipe
    facts: tuple[FiledFact, ...]
    split_factor: Decimal
    is_aside: bool

    @property
    def filed(self) -> date:
        return self.facts[0].filed

    def agrees_with(self, other: "Reading") -> bool:
        """Whether they differ by no more than rounding, before or after a split."""
        if self.amount == other.amount:
            return True
        gap = abs(self.amount - other.amount)
        if self.facts[0].unit.endswith("/shares"):
            was_split = self.split_factor != other.split_factor
            return (
                was_split
                and gap <= _HALF_CENT / self.split_factor + _HALF_CENT / other.split_factor
            )
        if self.split_factor != other.split_factor:
            return gap * 200 <= abs(self.amount)
        return same_but_for_rounding(self.amount, other.amount)


def same_but_for_rounding(a: Decimal, b: Decimal) -> bool:
    gap = abs(a - b)
    return gap <= min(_MILLION, max(step(a), step(b))) and gap * 20 <= abs(a)


def read(line: Metric, report: Report, split_factor: Decimal) -> Iterator[tuple[Span, Reading]]:
    """Each span's amount under every concept that gives it, with the best concept last."""
    measure = line.measure
    if measure not in (Measure.PER_SHARE, Measure.SHARES):
        split_factor = Decimal(1)
    recipes = [recipe for recipe in line.recipes if _applies(recipe, report)]
    offers = {
        span: amounts
        for span, column in (report.balances if measure is Measure.BALANCE else report.flows)
        if (amounts := _amounts(line, recipes, column))
    }
    chosen = {span: _choose(line, offers[span], report.columns[span]) for span in offers}
    parts = _parts(offers, chosen)
    for span, best in chosen.items():
        if best is None or best in parts:
            continue
        column, amount = report.columns[span], offers[span][best]
        alike = [r for r, other in offers[span].items() if other == amount and r is not best]
        for recipe in (*alike, best):
            facts = tuple(column[concept] for concept in recipe.terms)
            adjusted = _in_todays_shares(amount, measure, split_factor)
            yield span, Reading(adjusted, recipe, facts, split_factor, report.is_aside(span))


def _applies(recipe: Recipe, report: Report) -> bool:
    has_marks = not recipe.only_with or not report.concepts.isdisjoint(recipe.only_with)
    return has_marks and report.concepts.isdisjoint(recipe.unless)


def _amounts(line: Metric, recipes: list[Recipe], column: Column) -> dict[Recipe, Decimal]:
    amounts = {}
    for recipe in recipes:
        first = column.get(recipe.added[0])
        if first and (len(recipe.terms) == 1 or all(c in column for c in recipe.terms)):
            amount = first.value
            if len(recipe.terms) > 1:
                amount += sum(column[concept].value for concept in recipe.added[1:])
                amount -= sum(column[concept].value for concept in recipe.subtracted)
            if is_credible(line, amount, first.unit, column):
                amounts[recipe] = amount
    return amounts


def _choose(line: Metric, amounts: dict[Recipe, Decimal], column: Column) -> Recipe | None:
    if line is REVENUE:
        return revenue.total(amounts, column)
    if line.is_signed or len(amounts) == 1:
        return next(iter(amounts))
    # A note may put the best concept on some small part of the line.
    largest = max((a for recipe, a in amounts.items() if not recipe.is_stand_in), default=0)
    return next(recipe for recipe, amount in amounts.items() if amount * 2 >= largest)


def _parts(
    offers: dict[Span, dict[Recipe, Decimal]], chosen: dict[Span, Recipe | None]
) -> set[Recipe]:
    """What lost to a different amount in one period is not the line where it stands alone."""
    winners, losers = set(), set()
    for span, amounts in offers.items():
        best = chosen[span]
        if best and len(amounts) > 1:
            whole = amounts[best]
            if beaten := {r for r, a in amounts.items() if not same_but_for_rounding(a, whole)}:
                winners.add(best)
                losers |= beaten
    return losers - winners


def _in_todays_shares(amount: Decimal, measure: Measure, split_factor: Decimal) -> Decimal:
    if split_factor == 1:
        return amount
    if measure is Measure.SHARES:
        return round(amount * split_factor, 0)
    return round(amount / split_factor, 4)
