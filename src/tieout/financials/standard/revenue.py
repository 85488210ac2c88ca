"""Tell total revenue from its parts. Filers use the same concepts for both."""

from collections.abc import Iterable
from decimal import Decimal

from tieout.core.metrics.income import PRETAX
from tieout.core.metrics.recipes import Recipe, concepts, sum_of
from tieout.financials.standard.reports import Column, PeriodicReport

_NET_OF_INTEREST, _NET_INTEREST = concepts(
    "RevenuesNetOfInterestExpense", "InterestIncomeExpenseNet"
)
_TOTALS = (_NET_INTEREST, *concepts("Revenues", "RegulatedAndUnregulatedOperatingRevenue"))
_SALES = concepts(
    "SalesRevenueNet",
    "RevenueFromContractWithCustomerExcludingAssessedTax",
    "RevenueFromContractWithCustomerIncludingAssessedTax",
)
_RENT, *_NOT_SALES = concepts(
    "OperatingLeaseLeaseIncome", "PremiumsEarnedNet", "InterestAndDividendIncomeOperating"
)
_ALL_COSTS = concepts("CostsAndExpenses", "OperatingIncomeLoss")
_COSTS_AND_WHAT_THEY_LEAVE = (
    _ALL_COSTS,
    concepts("OperatingExpenses", "OperatingIncomeLoss"),
    concepts("CostsAndExpenses", PRETAX[0]),
    concepts("CostOfRevenue", "GrossProfit"),
    concepts("CostOfGoodsAndServicesSold", "GrossProfit"),
    concepts("CostOfGoodsSold", "GrossProfit"),
)
EVIDENCE = frozenset([_RENT, *_NOT_SALES]).union(*_COSTS_AND_WHAT_THEY_LEAVE)


def total(amounts: dict[Recipe, Decimal], column: Column, report: PeriodicReport) -> Recipe | None:
    """Of the candidates, best first, the one that is all of revenue; None when none surely is."""
    first = next(iter(amounts), None)
    if first is None or first.added == (_NET_OF_INTEREST,):
        return first
    for recipe, amount in amounts.items():
        if _foots(amount, column, [_ALL_COSTS]):
            return recipe
    largest = max(amounts, key=amounts.__getitem__)
    if _foots(amounts[largest], column):
        return largest
    for sales in (c for c in _SALES if c in column and _RENT in column):
        if _foots(column[sales].value + column[_RENT].value, column):
            return sum_of(sales, _RENT)
    # The largest is not always the total: losses on hedges can take revenue below sales.
    return next(
        (
            recipe
            for recipe, amount in amounts.items()
            if amount * 2 >= amounts[largest] and _is_whole(recipe, amounts, column)
        ),
        None,
    )


def _foots(
    amount: Decimal, column: Column, sums: Iterable[tuple[str, ...]] = _COSTS_AND_WHAT_THEY_LEAVE
) -> bool:
    return any(
        abs(column[costs].value + column[left].value - amount) * 5000 <= amount
        for costs, left in sums
        if costs in column and left in column
    )


def _is_whole(recipe: Recipe, amounts: dict[Recipe, Decimal], column: Column) -> bool:
    concept, amount = recipe.added[0], amounts[recipe]
    if concept in _TOTALS or _foots(amount, column):
        return True
    besides = [column[other].value for other in _NOT_SALES if other in column]
    if _RENT in column and not _holds_rent(concept, amount, column):
        besides.append(column[_RENT].value)
    if any(other * 10 > amount for other in besides):
        return False
    # Sales of goods, say, are all of revenue only where no other kind is reported.
    return concept in _SALES or (
        not recipe.is_stand_in and all(other in (0, amount) for other in amounts.values())
    )


def _holds_rent(concept: str, amount: Decimal, column: Column) -> bool:
    """A lessor that tags no other total puts the concept for sales on it. Most of it is rent."""
    could_foot = any(c in column and left in column for c, left in _COSTS_AND_WHAT_THEY_LEAVE)
    return concept in _SALES and amount / 2 <= column[_RENT].value <= amount and not could_foot
