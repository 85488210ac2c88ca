"""Net income, earnings per share and the count of shares, each tested by the other two."""

from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from tieout.core.metrics.income import NET_INCOME, PREFERRED
from tieout.core.metrics.recipes import Recipe, concepts, sum_of
from tieout.financials.standard.footing import distinct, first
from tieout.financials.standard.reports import Column, PeriodicReport, step


class _Basis(NamedTuple):
    """The concepts of basic earnings per share, or of diluted, and of its two terms."""

    per_share: tuple[str, ...]
    shares: tuple[str, ...]
    income: tuple[str, ...]


_ALL_INCOME, *_MINORITY_INCOME = NET_INCOME.parts
_INCOME = concepts("NetIncomeLossAvailableToCommonStockholdersBasic", "NetIncomeLoss", "ProfitLoss")
_BOTH_SHARES = "WeightedAverageNumberOfShareOutstandingBasicAndDiluted"
_BASIC = _Basis(
    per_share=concepts("EarningsPerShareBasic", "EarningsPerShareBasicAndDiluted"),
    shares=concepts("WeightedAverageNumberOfSharesOutstandingBasic", _BOTH_SHARES),
    income=_INCOME,
)
_DILUTED = _Basis(
    per_share=concepts("EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted"),
    shares=concepts("WeightedAverageNumberOfDilutedSharesOutstanding", _BOTH_SHARES),
    income=(*concepts("NetIncomeLossAvailableToCommonStockholdersDiluted"), *_INCOME),
)
EVIDENCE = frozenset(_DILUTED.income)

_PREFERRED = concepts(*PREFERRED)
_HALF_CENT, _TWO_CENTS, _MILLION = Decimal("0.005"), Decimal("0.02"), Decimal(10**6)
_MISTAKEN_SCALE = 50


def net_income(
    offers: dict[Recipe, Decimal], column: Column, report: PeriodicReport
) -> Recipe | None:
    """Without its own concept, the whole profit less those minorities that EPS leaves out."""
    offered = next(iter(offers), None)
    if (offered and not offered.is_stand_in) or _ALL_INCOME not in column:
        return offered
    basis = _BASIC if first(column, _BASIC.shares) else _DILUTED
    each, shares = first(column, basis.per_share), first(column, basis.shares)
    if not each or not shares:
        return offered
    rounding = abs(shares) * _HALF_CENT + abs(each) * min(step(shares), _MILLION) / 2
    if offered and abs(offers[offered] - each * shares) <= rounding:
        return offered
    minorities = [concept for concept in _MINORITY_INCOME if concept in column]
    misses = {
        less: abs(column[_ALL_INCOME].value - sum(column[c].value for c in less) - each * shares)
        for size in range(len(minorities) + 1)
        for less in combinations(minorities, size)
    }
    best = min(misses, key=misses.__getitem__)
    is_settled = misses[best] <= min(rounding, abs(each * shares) / 50)
    return sum_of(_ALL_INCOME, less=best) if is_settled else offered


def basic_is_borne_out(each: Decimal, column: Column) -> bool:
    return not _is_contradicted(each, _BASIC, _DILUTED, column)


def diluted_is_borne_out(each: Decimal, column: Column) -> bool:
    basic = first(column, _BASIC.per_share)
    if basic is not None and not _is_near(each, basic) and basic_is_borne_out(basic, column):
        # Dilution can take earnings per share far down, but never up.
        shares, basic_shares = first(column, _DILUTED.shares), first(column, _BASIC.shares)
        if each > basic and _expected(_DILUTED, column) is None:
            return False
        if each < basic and shares and basic_shares and shares > basic_shares:
            return _DILUTED.income[0] not in column or _fits(each, _DILUTED, column)
    return not _is_contradicted(each, _DILUTED, _BASIC, column)


def shares_are_to_scale(shares: Decimal, column: Column) -> bool:
    """Share counts are often tagged as shown, in thousands or millions, with no scale."""
    income = first(column, _INCOME)
    each = [first(column, basis.per_share) for basis in (_DILUTED, _BASIC)]
    ratios = [abs(shares * one / income) for one in each if one and income]
    return not ratios or any(1 / _MISTAKEN_SCALE < ratio < _MISTAKEN_SCALE for ratio in ratios)


def _is_contradicted(each: Decimal, basis: _Basis, other: _Basis, column: Column) -> bool:
    expected = _expected(basis, column)
    if expected is None or _is_near(each, expected):
        return False
    sibling = first(column, other.per_share)
    if sibling is not None and _fits(sibling, other, column):
        return not _is_near(each, sibling)
    # With no witness, the shares may be at fault, or the income may not all be theirs.
    is_mirrored = each * expected < 0 and _is_near(-each, expected)
    return is_mirrored and not distinct(column, _PREFERRED)


def _fits(each: Decimal, basis: _Basis, column: Column) -> bool:
    expected = _expected(basis, column)
    return expected is not None and _is_near(each, expected)


def _expected(basis: _Basis, column: Column) -> Decimal | None:
    income, shares = first(column, basis.income), first(column, basis.shares)
    return income / shares if income is not None and shares else None


def _is_near(one: Decimal, other: Decimal) -> bool:
    return abs(one - other) <= max(_TWO_CENTS, abs(other) / 10)
