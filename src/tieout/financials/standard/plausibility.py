"""Checks that catch a tagging error from the rest of the same column."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from tieout.core.metrics import Measure, Metric
from tieout.core.metrics.cash_flow import OPERATING_CASH
from tieout.core.metrics.income import PRETAX
from tieout.core.metrics.recipes import concepts
from tieout.financials.standard import earnings
from tieout.financials.standard.footing import first
from tieout.financials.standard.reports import Column

_AFTER_TAX = concepts(
    "IncomeLossFromContinuingOperationsIncludingPortionAttributableToNoncontrollingInterest",
    "ProfitLoss",
    "NetIncomeLoss",
)
_PRETAX = concepts(*PRETAX)
_OPERATING_CASH = concepts(*OPERATING_CASH, "ifrs-full:CashFlowsFromUsedInOperatingActivities")
_ON_DEBT = concepts("InterestExpenseDebt")
_ALL_INTEREST = concepts(
    "InterestExpense", "InterestExpenseNonoperating", "InterestExpenseOperating"
)
EVIDENCE = frozenset(_AFTER_TAX)


def is_credible(line: Metric, amount: Decimal, unit: str, column: Column) -> bool:
    if (not line.is_signed and amount < 0) or not _fits(unit, line.measure):
        return False
    check = _CHECKS.get(line.key)
    return check is None or check(amount, column)


@lru_cache(maxsize=256)
def _fits(unit: str, measure: Measure) -> bool:
    if unit == "shares":
        return measure is Measure.SHARES
    if unit.endswith("/shares"):
        return measure is Measure.PER_SHARE
    return measure is Measure.FLOW or measure is Measure.BALANCE


def _tax_has_its_sign(tax: Decimal, column: Column) -> bool:
    before, after = first(column, _PRETAX), first(column, _AFTER_TAX)
    return before is None or after is None or abs(before + tax - after) * 4 >= abs(tax)


def _covers_interest_on_debt(interest: Decimal, column: Column) -> bool:
    """Net interest is often tagged with the wrong sign."""
    is_given = first(column, _ALL_INTEREST) == interest
    return is_given or interest >= (first(column, _ON_DEBT) or 0)


def _is_cash_paid(_: Decimal, column: Column) -> bool:
    """Notes and the statement of equity put the same tags on amounts declared or committed."""
    return first(column, _OPERATING_CASH) is not None


_CHECKS: dict[str, Callable[[Decimal, Column], bool]] = {
    "eps_basic": earnings.basic_is_borne_out,
    "eps_diluted": earnings.diluted_is_borne_out,
    "basic_shares": earnings.shares_are_to_scale,
    "diluted_shares": earnings.shares_are_to_scale,
    "income_tax": _tax_has_its_sign,
    "interest_expense": _covers_interest_on_debt,
    "acquisitions": _is_cash_paid,
    "stock_issued": _is_cash_paid,
    "buybacks": _is_cash_paid,
    "dividends": _is_cash_paid,
}
