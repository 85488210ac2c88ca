"""Tell all capital spending from a part of it, by the investing cash flow that it leaves."""

from collections.abc import Iterator
from decimal import Decimal

from tieout.core.metrics import cash_flow as catalogue
from tieout.core.metrics.industries import BANK, INSURER
from tieout.core.metrics.recipes import Recipe, concepts, sum_of
from tieout.financials.standard.doubts import Vote
from tieout.financials.standard.footing import Footing, amounts, distinct, first
from tieout.financials.standard.reports import Column, Doubt, PeriodicReport

_OTHER_OUTLAYS = concepts(
    "PaymentsToAcquireBusinessesNetOfCashAcquired", "PaymentsToAcquireBusinessesGross",
    "PaymentsToAcquireBusinessesAndInterestInAffiliates", "OtherPaymentsToAcquireBusinesses",
    "PaymentsForProceedsFromBusinessesAndInterestInAffiliates", "PaymentsToAcquireInvestments",
    "PaymentsToAcquireMarketableSecurities", "PaymentsToAcquireShortTermInvestments",
    "PaymentsToAcquireLongtermInvestments", "PaymentsToAcquireOtherInvestments",
    "PaymentsToAcquireAvailableForSaleSecurities", "PaymentsToAcquireHeldToMaturitySecurities",
    "PaymentsToAcquireAvailableForSaleSecuritiesDebt", "PaymentsToAcquireEquitySecuritiesFvNi",
    "PaymentsForProceedsFromInvestments", "PaymentsForProceedsFromShortTermInvestments",
    "PaymentsToAcquireEquityMethodInvestments", "PaymentsToAcquireInterestInJointVenture",
    "PaymentsToAcquireIntangibleAssets", "PaymentsToAcquireFinanceReceivables",
    "PaymentsToAcquireLoansReceivable", "PaymentsToAcquireNotesReceivable",
    "PaymentsForProceedsFromLoansReceivable", "PaymentsToAcquireLoansHeldForInvestment",
    "PaymentsForProceedsFromOtherInvestingActivities", "IncreaseDecreaseInRestrictedCash",
) + catalogue.SOFTWARE  # fmt: skip
_RECEIPTS = concepts(
    "ProceedsFromSaleOfPropertyPlantAndEquipment", "ProceedsFromSaleOfProductiveAssets",
    "ProceedsFromDivestitureOfBusinesses", "ProceedsFromSaleAndMaturityOfMarketableSecurities",
    "ProceedsFromSaleMaturityAndCollectionsOfInvestments",
    "ProceedsFromSaleMaturityAndCollectionOfShorttermInvestments",
    "ProceedsFromSaleOfAvailableForSaleSecuritiesDebt",
    "ProceedsFromMaturitiesPrepaymentsAndCallsOfAvailableForSaleSecurities",
)  # fmt: skip
_PROPERTY = concepts("PaymentsToAcquireRealEstate", "PaymentsToDevelopRealEstateAssets")
EVIDENCE = frozenset(_OTHER_OUTLAYS + _RECEIPTS + _PROPERTY)

_INVESTING = concepts(*catalogue.INVESTING_CASH)
_NAMED = tuple(recipe.added[0] for recipe in catalogue.CAPEX.recipes)
_FINANCIAL = concepts(*BANK, *INSURER)
_OUTSPENT = Doubt("far more was invested, under a concept that is not read")


def votes(column: Column, report: PeriodicReport) -> Iterator[Vote]:
    """A rental company's vehicles, say, are under a concept of its own, and its offices not."""
    net = first(column, _INVESTING)
    if net is None or not report.concepts.isdisjoint(_FINANCIAL):
        return
    if spent := sum(amounts(column, distinct(column, _NAMED + catalogue.CAPEX.parts))):
        unexplained = -net - spent - sum(map(abs, amounts(column, _OTHER_OUTLAYS + _PROPERTY)))
        yield _OUTSPENT, unexplained > spent * (2 if amounts(column, _NAMED) else 1)


def whole(offers: dict[Recipe, Decimal], column: Column, report: PeriodicReport) -> Recipe | None:
    if _OUTSPENT in report.doubts:
        return None
    kinds, leased = distinct(column, catalogue.KINDS), distinct(column, catalogue.FOR_LEASE)
    if not offers:
        is_all = (kinds or leased) and report.concepts.isdisjoint(_PROPERTY)
        return sum_of(*_without_total(column, kinds), *leased) if is_all else None
    largest = max(offers.values())
    named, amount = next((r, a) for r, a in offers.items() if a * 2 >= largest)
    besides = [kind for kind in kinds if column[kind].value != amount]
    if not besides and not leased:
        return named
    beside = _beside(named.added[0], besides, leased, column)
    if beside is None:
        return None
    return sum_of(named.added[0], *beside, is_stand_in=False) if beside else named


def _without_total(column: Column, kinds: list[str]) -> list[str]:
    """Where one is the sum of the others, that one alone."""
    together = sum(amounts(column, kinds))
    return [kind for kind in kinds if column[kind].value * 2 == together][:1] or kinds


def _beside(named: str, kinds: list[str], leased: list[str], column: Column) -> list[str] | None:
    """What is spent on top of the named amount; None if that cannot be told."""
    amount, of_kinds = column[named].value, sum(amounts(column, kinds))
    for_lease = sum(amounts(column, leased))
    if for_lease + of_kinds == amount:
        return []
    if not kinds or of_kinds == amount:
        return leased
    receipts = [-receipt for receipt in amounts(column, _RECEIPTS)]
    net = first(column, _INVESTING)
    footing = Footing(net and -net, [*amounts(column, _OTHER_OUTLAYS), *receipts])
    if of_kinds > amount or footing.is_completed_by(amount + of_kinds + for_lease):
        return [*kinds, *leased]
    is_slight = of_kinds * 20 <= amount
    return leased if is_slight or footing.is_completed_by(amount + for_lease) else None
