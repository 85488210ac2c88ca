"""What one filing says that a line was, in each period that it reports on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tieout.core.amounts.models import ONE
from tieout.core.metrics import Measure, Metric
from tieout.core.metrics.recipes import Recipe
from tieout.core.periods.models import Span
from tieout.financials.models import FiledFact
from tieout.financials.standard import capex, debt, depreciation, earnings, revenue
from tieout.financials.standard.plausibility import is_credible
from tieout.financials.standard.reports import Column, PeriodicReport, step

_MILLION = Decimal(10**6)
_HALF_CENT = Decimal("0.005")
_JUDGES: dict[str, Callable[[dict[Recipe, Decimal], Column, PeriodicReport], Recipe | None]] = {
    "revenue": revenue.total,
    "net_income": earnings.net_income,
    "short_term_debt": debt.short_term,
    "long_term_debt": debt.long_term,
    "total_debt": debt.total,
    "depreciation_amortization": depreciation.whole,
    "capex": capex.whole,
}
"""For a line whose concepts are often on its parts: the recipe that gives all of it, if any."""


@dataclass(slots=True)
class Reading:
    amount: Decimal
    """In today's shares."""
    recipe: Recipe
    facts: tuple[FiledFact, ...]
    split_factor: Decimal
    is_aside: bool
    filed: date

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
    return not gap or (gap <= _MILLION and gap * 20 <= abs(a) and gap <= max(step(a), step(b)))


def read(
    line: Metric, report: PeriodicReport, split_factor: Decimal
) -> Iterator[tuple[Span, Reading]]:
    """Each span's amount under every concept that gives it, with the best concept last."""
    tagged = report.tagged
    recipes = [r for r in line.recipes if r.added[0] in tagged and _applies(r, report)]
    if line.key in _JUDGES or len(recipes) > 1 or (recipes and len(recipes[0].terms) > 1):
        return _among_rivals(line, recipes, report, split_factor)
    return _alone(line, recipes[0], report, split_factor) if recipes else iter(())


def _alone(
    line: Metric, recipe: Recipe, report: PeriodicReport, split_factor: Decimal
) -> Iterator[tuple[Span, Reading]]:
    """Most lines of a filing have one concept, and so nothing to choose."""
    concept, asides = recipe.added[0], report.asides
    for span, column in report.balances if line.is_instant else report.flows:
        fact = column.get(concept)
        if fact and is_credible(line, fact.value, fact.unit, column):
            amount = in_todays_shares(fact.value, line.measure, split_factor)
            yield span, Reading(amount, recipe, (fact,), split_factor, span in asides, fact.filed)


def _among_rivals(
    line: Metric, recipes: list[Recipe], report: PeriodicReport, split_factor: Decimal
) -> Iterator[tuple[Span, Reading]]:
    measure, judge = line.measure, _JUDGES.get(line.key)
    offers: dict[Span, dict[Recipe, Decimal]] = {}
    chosen: dict[Span, Recipe] = {}
    for span, column in report.balances if line.is_instant else report.flows:
        amounts = _amounts(line, recipes, column)
        if not (amounts or judge):
            continue
        best = judge(amounts, column, report) if judge else _best(line, amounts)
        if best and best not in amounts:
            amounts |= _amounts(line, [best], column)
        if best in amounts:
            offers[span], chosen[span] = amounts, best
    parts = _parts(offers, chosen)
    for span, best in chosen.items():
        if best in parts:
            continue
        column, amount = report.columns[span], offers[span][best]
        adjusted = in_todays_shares(amount, measure, split_factor)
        alike = [r for r, other in offers[span].items() if r is not best and other == amount]
        is_aside = span in report.asides
        for recipe in (*alike, best):
            facts = tuple(map(column.__getitem__, recipe.terms))
            yield span, Reading(adjusted, recipe, facts, split_factor, is_aside, facts[0].filed)


def _applies(recipe: Recipe, report: PeriodicReport) -> bool:
    is_wanted = not recipe.only_with or not report.concepts.isdisjoint(recipe.only_with)
    return is_wanted and report.concepts.isdisjoint(recipe.unless)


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


def _best(line: Metric, amounts: dict[Recipe, Decimal]) -> Recipe | None:
    if line.is_signed or len(amounts) < 2:
        return next(iter(amounts), None)
    # A note may put the best concept on some small part of the line.
    largest = max((a for recipe, a in amounts.items() if not recipe.is_stand_in), default=0)
    return next(recipe for recipe, amount in amounts.items() if amount * 2 >= largest)


def _parts(offers: dict[Span, dict[Recipe, Decimal]], chosen: dict[Span, Recipe]) -> set[Recipe]:
    """What lost to a different amount in one period is not the line where it stands alone."""
    winners, losers = set(), set()
    for span, amounts in offers.items():
        best = chosen[span]
        if len(amounts) > 1:
            whole = amounts[best]
            if beaten := {r for r, a in amounts.items() if not same_but_for_rounding(a, whole)}:
                winners.add(best)
                losers |= beaten
    return losers - winners


def in_todays_shares(amount: Decimal, measure: Measure, split_factor: Decimal) -> Decimal:
    if split_factor == ONE:
        return amount
    if measure is Measure.SHARES:
        return round(amount * split_factor, 0)
    return round(amount / split_factor, 4)
