"""Checks that catch a tagging error from the rest of the same column."""

from collections.abc import Callable
from decimal import Decimal

from tieout.core.metrics import Metric
from tieout.core.metrics.cash_flow import OPERATING_CASH
from tieout.core.metrics.income import PRETAX
from tieout.core.metrics.recipes import concepts
from tieout.financials.models import Measure
from tieout.financials.standard.reports import Column

_NET_INCOME = concepts("NetIncomeLoss", "ProfitLoss")
_AFTER_TAX = concepts(
    "IncomeLossFromContinuingOperationsIncludingPortionAttributableToNoncontrollingInterest",
    "ProfitLoss",
    "NetIncomeLoss",
)
_EARNINGS_PER_SHARE = concepts("EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted")
_WRITE_DOWNS = concepts("Depreciation", "AmortizationOfIntangibleAssets")
_PRETAX = concepts(*PRETAX)
_OPERATING_CASH = concepts(*OPERATING_CASH)
EVIDENCE = frozenset(_NET_INCOME + _AFTER_TAX + _EARNINGS_PER_SHARE + _WRITE_DOWNS)


def is_credible(line: Metric, amount: Decimal, unit: str, column: Column) -> bool:
    if (amount < 0 and not line.is_signed) or not _fits(unit, line.measure):
        return False
    check = _CHECKS.get(line.key)
    return check is None or check(amount, column)


def _fits(unit: str, measure: Measure) -> bool:
    if unit == "shares":
        return measure is Measure.SHARES
    if unit.endswith("/shares"):
        return measure is Measure.PER_SHARE
    return measure is Measure.FLOW or measure is Measure.BALANCE


def _shares_are_to_scale(shares: Decimal, column: Column) -> bool:
    """Share counts are often tagged as shown, in thousands or millions, with no scale."""
    income, each = _first(_NET_INCOME, column), _first(_EARNINGS_PER_SHARE, column)
    return not income or not each or Decimal("0.02") < abs(shares * each / income) < 50


def _tax_has_its_sign(tax: Decimal, column: Column) -> bool:
    before, after = _first(_PRETAX, column), _first(_AFTER_TAX, column)
    return before is None or after is None or abs(before + tax - after) * 4 >= abs(tax)


def _covers_its_parts(depreciation: Decimal, column: Column) -> bool:
    parts = (column[concept].value for concept in _WRITE_DOWNS if concept in column)
    return all(part <= depreciation * Decimal("1.05") for part in parts)


def _is_cash_paid(_: Decimal, column: Column) -> bool:
    """Notes and the statement of equity put the same tags on amounts declared or committed."""
    return _first(_OPERATING_CASH, column) is not None


def _first(choice: tuple[str, ...], column: Column) -> Decimal | None:
    return next((column[concept].value for concept in choice if concept in column), None)


_CHECKS: dict[str, Callable[[Decimal, Column], bool]] = {
    "diluted_shares": _shares_are_to_scale,
    "income_tax": _tax_has_its_sign,
    "depreciation_amortization": _covers_its_parts,
    "buybacks": _is_cash_paid,
    "dividends": _is_cash_paid,
}
