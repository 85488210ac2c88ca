"""Tell total revenue from its parts. Filers use the same concepts for both."""

from collections.abc import Iterable
from decimal import Decimal

from tieout.core.metrics.income import PRETAX
from tieout.core.metrics.recipes import Recipe, concepts
from tieout.financials.standard.reports import Column

_NET_OF_INTEREST, _NET_INTEREST = concepts(
    "RevenuesNetOfInterestExpense", "InterestIncomeExpenseNet"
)
_TOTALS = (_NET_INTEREST, *concepts("Revenues", "RegulatedAndUnregulatedOperatingRevenue"))
_SALES = concepts(
    "SalesRevenueNet",
    "RevenueFromContractWithCustomerExcludingAssessedTax",
    "RevenueFromContractWithCustomerIncludingAssessedTax",
)
_NOT_SALES = concepts(
    "PremiumsEarnedNet", "OperatingLeaseLeaseIncome", "InterestAndDividendIncomeOperating"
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
EVIDENCE = frozenset(_NOT_SALES).union(*_COSTS_AND_WHAT_THEY_LEAVE)


def total(amounts: dict[Recipe, Decimal], column: Column) -> Recipe | None:
    """Of the candidates, best first, the one that is all of revenue; None when none surely is."""
    first = next(iter(amounts))
    if first.added == (_NET_OF_INTEREST,):
        return first
    for recipe, amount in amounts.items():
        if _foots(amount, column, [_ALL_COSTS]):
            return recipe
    largest = max(amounts, key=amounts.__getitem__)
    if _foots(amounts[largest], column):
        return largest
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
    if any(other * 10 > amount for other in besides):
        return False
    # Sales of goods, say, are all of revenue only where no other kind is reported.
    return concept in _SALES or (
        not recipe.is_stand_in and all(other in (0, amount) for other in amounts.values())
    )
