"""Tell the whole of a company's debt from its parts, and from totals that count other debt too.

Filers tag each kind of borrowing, on the balance sheet or in a note, and use `LongTermDebt` both
with its current portion and without. Only footing shows which amounts are the sheet's own lines.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from tieout.core.metrics import debt as catalogue
from tieout.core.metrics.recipes import Recipe, concepts, sum_of
from tieout.financials.standard.footing import Footing, amounts, distinct, first
from tieout.financials.standard.reports import Column, PeriodicReport

_ALL_CURRENT, _ALL_LONG_TERM, _FACE = concepts(
    "DebtCurrent", "LongTermDebt", "DebtInstrumentCarryingAmount"
)
_LIABILITIES, _CURRENT, _NONCURRENT = concepts(
    "Liabilities", "LiabilitiesCurrent", "LiabilitiesNoncurrent"
)
_BOTH_SIDES, *_EQUITY = concepts(
    "LiabilitiesAndStockholdersEquity",
    "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest",
    "StockholdersEquity",
)
_OTHER_CURRENT = concepts(
    "AccountsPayableCurrent", "AccountsPayableTradeCurrent", "AccruedLiabilitiesCurrent",
    "AccountsPayableAndAccruedLiabilitiesCurrent", "AccountsPayableOtherCurrent",
    "OtherAccruedLiabilitiesCurrent", "EmployeeRelatedLiabilitiesCurrent",
    "OtherLiabilitiesCurrent", "ContractWithCustomerLiabilityCurrent", "DeferredRevenueCurrent",
    "OperatingLeaseLiabilityCurrent", "FinanceLeaseLiabilityCurrent", "TaxesPayableCurrent",
    "AccruedIncomeTaxesCurrent", "DividendsPayableCurrent", "InterestPayableCurrent",
)  # fmt: skip
_OTHER_NONCURRENT = concepts(
    "OtherLiabilitiesNoncurrent", "OperatingLeaseLiabilityNoncurrent",
    "FinanceLeaseLiabilityNoncurrent", "CapitalLeaseObligationsNoncurrent",
    "DeferredIncomeTaxLiabilitiesNet",
    "DeferredTaxLiabilitiesNoncurrent", "ContractWithCustomerLiabilityNoncurrent",
    "DeferredRevenueNoncurrent", "AccruedIncomeTaxesNoncurrent",
    "LiabilityForUncertainTaxPositionsNoncurrent", "AssetRetirementObligationsNoncurrent",
    "PensionAndOtherPostretirementDefinedBenefitPlansLiabilitiesNoncurrent",
)  # fmt: skip
EVIDENCE = frozenset({_FACE, _NONCURRENT, *_OTHER_CURRENT, *_OTHER_NONCURRENT})

_DUE_SOON = (_ALL_CURRENT, *catalogue.SHORT_TERM.parts)
_MOST_KINDS = 5
_DISCOUNT = Decimal("0.02")
"""How far the face value of debt is from what the balance sheet shows."""


def long_term(
    offers: dict[Recipe, Decimal], column: Column, report: PeriodicReport
) -> Recipe | None:
    kinds = distinct(column, catalogue.NONCURRENT_KINDS)
    if offers:
        named, amount = next(iter(offers.items()))
        besides = [kind for kind in kinds if column[kind].value != amount]
        lines = besides and _lines_of(_noncurrent(column), column, [named.added[0], *besides])
        # What is larger cannot be a part of it.
        beside = lines or [named.added[0], *(k for k in besides if column[k].value > amount)]
        return sum_of(*beside, is_stand_in=False) if len(beside) > 1 else named
    if kinds and (lines := _lines_of(_noncurrent(column), column, kinds)):
        return sum_of(*lines)
    if _ALL_LONG_TERM in column:
        return _without_current_portion(column, report)
    if len(kinds) != 1:
        return None
    total, amount = _noncurrent_total(column), column[kinds[0]].value
    unexplained = total - amount - sum(amounts(column, _OTHER_NONCURRENT)) if total else 0
    return sum_of(*kinds) if unexplained <= amount else None


def short_term(
    offers: dict[Recipe, Decimal], column: Column, report: PeriodicReport
) -> Recipe | None:
    borrowings = distinct(column, catalogue.BORROWINGS)
    parts = distinct(column, catalogue.SHORT_TERM.parts)
    if offers:
        named, amount = next(iter(offers.items()))
        larger = [part for part in parts if column[part].value > amount]
        if not larger:
            return named
        parts = [_ALL_CURRENT, *parts] if amount else parts
    if not parts:
        zeros = [part for part in catalogue.CURRENT_PORTIONS if part in column]
        return sum_of(zeros[0]) if zeros else None
    if lines := _lines_of(_current(column), column, parts):
        return sum_of(*lines)
    if offers:
        return None
    # Commercial paper that a note gives may be among long-term debt, or the other borrowings.
    loans = [c for c in borrowings if c in catalogue.ALL_BORROWINGS][:1] or borrowings
    portions = [c for c in parts if c in catalogue.CURRENT_PORTIONS][:1]
    portions = portions or [c for c in parts if c not in borrowings]
    # Some tag their one line both as borrowings and as the current portion.
    loans = [c for c in loans if column[c].value not in amounts(column, portions)]
    if portions or _has_no_current_portion(column, sum(amounts(column, loans), Decimal(0))):
        return sum_of(*loans, *portions)
    return None


def total(offers: dict[Recipe, Decimal], column: Column, report: PeriodicReport) -> Recipe | None:
    """For a balance sheet that lacks one of the two lines. With both, a formula adds them."""
    if _LIABILITIES not in column and _CURRENT not in column:
        return None
    named = {
        r: column[r.added[0]].value for r in catalogue.LONG_TERM.recipes if r.added[0] in column
    }
    later = long_term(named, column, report)
    if later is None:
        # Some leave their commercial paper out of what they tag as debt and leases.
        has_borrowings = any(amounts(column, catalogue.BORROWINGS))
        return next((r for r in offers if not (r.is_stand_in and has_borrowings)), None)
    if any(amounts(column, _DUE_SOON)):
        return None
    is_all = _current(column).is_completed_by(Decimal(0)) or (
        named and first(column, [_ALL_LONG_TERM]) in named.values()
    )
    return sum_of(*later.added) if is_all and not later.subtracted else None


def _without_current_portion(column: Column, report: PeriodicReport) -> Recipe | None:
    whole = column[_ALL_LONG_TERM].value
    portions = distinct(
        column, (*catalogue.CURRENT_PORTIONS, _ALL_CURRENT, *catalogue.CURRENT_KINDS)
    )
    if not portions:
        # A note gives it for more dates than the balance sheet does, without the current portion.
        is_unsplit = report.concepts.isdisjoint(_DUE_SOON) or _LIABILITIES in column
        return sum_of(_ALL_LONG_TERM) if is_unsplit or _CURRENT in column else None
    portion = portions[0]
    without, less_portion = sum_of(_ALL_LONG_TERM), sum_of(_ALL_LONG_TERM, less=(portion,))
    footing, due = _noncurrent(column), column[portion].value
    if whole < due or footing.is_completed_by(whole):
        return without
    if footing.is_completed_by(whole - due):
        return less_portion
    face = first(column, [_FACE])
    if face and due > 2 * _DISCOUNT * face and portion != _ALL_CURRENT:
        if abs(whole + due - face) <= _DISCOUNT * face:
            return without
        if abs(whole - face) <= _DISCOUNT * face:
            return less_portion
    return None


def _has_no_current_portion(column: Column, borrowings: Decimal) -> bool:
    """Whether long-term debt has nothing due within a year, other than in these borrowings."""
    whole, noncurrent = first(column, [_ALL_LONG_TERM]), first(column, catalogue.NONCURRENT)
    if _CURRENT not in column:
        return _LIABILITIES in column
    if noncurrent is None:
        return not whole and not any(amounts(column, catalogue.NONCURRENT_KINDS))
    is_given_as_zero = any(portion in column for portion in catalogue.CURRENT_PORTIONS)
    return is_given_as_zero or whole in (noncurrent, noncurrent + borrowings)


def _lines_of(footing: Footing, column: Column, candidates: list[str]) -> tuple[str, ...] | None:
    """The most of them that complete the total."""

    def choices() -> Iterator[tuple[str, ...]]:
        for size in range(min(len(candidates), _MOST_KINDS), 0, -1):
            yield from combinations(candidates, size)

    fitting = (c for c in choices() if footing.is_completed_by(Decimal(sum(amounts(column, c)))))
    return next(fitting, None)


def _current(column: Column) -> Footing:
    return Footing(first(column, [_CURRENT]), amounts(column, _OTHER_CURRENT))


def _noncurrent(column: Column) -> Footing:
    return Footing(_noncurrent_total(column), amounts(column, _OTHER_NONCURRENT))


def _noncurrent_total(column: Column) -> Decimal | None:
    liabilities, equity = first(column, [_LIABILITIES]), first(column, _EQUITY)
    if liabilities is None and equity is not None and _BOTH_SIDES in column:
        liabilities = column[_BOTH_SIDES].value - equity
    if liabilities is not None and _CURRENT in column:
        return liabilities - column[_CURRENT].value
    return first(column, [_NONCURRENT])
