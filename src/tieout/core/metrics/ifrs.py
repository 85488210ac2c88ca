"""The concepts of IFRS that give each metric. Those of debt are among its parts, in `debt`."""

from collections.abc import Iterable

from tieout.core.metrics.industries import BANK
from tieout.core.metrics.recipes import Recipe, stand_in, tagged


def concepts(*names: str) -> tuple[str, ...]:
    return tuple(f"ifrs-full:{name}" for name in names)


def _any(*names: str) -> tuple[Recipe, ...]:
    return tagged(*concepts(*names))


def _of_bank(*names: str) -> tuple[Recipe, ...]:
    return tagged(*concepts(*names), only_with=BANK)


def _standing_in(
    *added: str, less: Iterable[str] = (), unless: Iterable[str] = ()
) -> tuple[Recipe, ...]:
    return (stand_in(*concepts(*added), less=concepts(*less), unless=concepts(*unless)),)


_MINORITY_INCOME = "ProfitLossAttributableToNoncontrollingInterests"
_MINORITY = (_MINORITY_INCOME, "NoncontrollingInterests")

# fmt: off
RECIPES: dict[str, tuple[Recipe, ...]] = {
    "revenue": _any("Revenue", "RevenueFromContractsWithCustomers"),
    "interest_income": _of_bank("RevenueFromInterest"),
    "net_interest_income": _of_bank("InterestRevenueExpense"),
    "credit_loss_provision": _of_bank("ImpairmentLossImpairmentGainAndReversalOfImpairmentLoss"
                                      "DeterminedInAccordanceWithIFRS9"),
    "loans": _of_bank("LoansAndAdvancesToCustomers"),
    "deposits": _of_bank("DepositsFromCustomers"),
    "cost_of_revenue": _any("CostOfSales"),
    "gross_profit": _any("GrossProfit"),
    "research_and_development": _any("ResearchAndDevelopmentExpense"),
    "selling_general_administrative": _any("SellingGeneralAndAdministrativeExpense")
        + _standing_in("SalesAndMarketingExpense", "GeneralAndAdministrativeExpense"),
    "operating_income": _any("ProfitLossFromOperatingActivities"),
    "interest_expense": _any("InterestExpense") + _standing_in("FinanceCosts"),
    "pretax_income": _any("ProfitLossBeforeTax"),
    "income_tax": _any("IncomeTaxExpenseContinuingOperations"),
    "continuing_income": _any("ProfitLossFromContinuingOperations")
        + _standing_in("ProfitLoss", unless=["ProfitLossFromDiscontinuedOperations"]),
    "net_income": _any("ProfitLossAttributableToOwnersOfParent")
        + _standing_in("ProfitLoss", unless=_MINORITY)
        + _standing_in("ProfitLoss", less=[_MINORITY_INCOME]),
    "eps_basic": _any("BasicEarningsLossPerShare", "BasicAndDilutedEarningsLossPerShare"),
    "eps_diluted": _any("DilutedEarningsLossPerShare", "BasicAndDilutedEarningsLossPerShare"),
    "basic_shares": _any("WeightedAverageShares"),
    "diluted_shares": _any("AdjustedWeightedAverageShares"),
    "dividends_per_share": _any("DividendsRecognisedAsDistributionsToOwnersPerShare")
        + _standing_in("DividendsPaidOrdinarySharesPerShare"),
    "cash": _any("CashAndCashEquivalents"),
    "receivables": _any("CurrentTradeReceivables")
        + _standing_in("TradeAndOtherCurrentReceivables"),
    "inventory": _any("Inventories"),
    "current_assets": _any("CurrentAssets"),
    "property_plant_equipment": _any("PropertyPlantAndEquipment")
        + _standing_in("PropertyPlantAndEquipmentIncludingRightofuseAssets"),
    "goodwill": _any("Goodwill"),
    "intangible_assets": _any("IntangibleAssetsOtherThanGoodwill"),
    "total_assets": _any("Assets") + _standing_in("EquityAndLiabilities"),
    "accounts_payable": _any("TradeAndOtherCurrentPayablesToTradeSuppliers"),
    "current_liabilities": _any("CurrentLiabilities"),
    "short_term_debt": _any("CurrentBorrowingsAndCurrentPortionOfNoncurrentBorrowings"),
    "lease_liabilities": _any("LeaseLiabilities")
        + _standing_in("NoncurrentLeaseLiabilities", "CurrentLeaseLiabilities"),
    "total_liabilities": _any("Liabilities")
        + _standing_in("EquityAndLiabilities", less=["Equity"]),
    "retained_earnings": _any("RetainedEarnings"),
    "equity": _any("EquityAttributableToOwnersOfParent")
        + _standing_in("Equity", unless=_MINORITY)
        + _standing_in("Equity", less=["NoncontrollingInterests"]),
    "depreciation": _any("DepreciationExpense"),
    "depreciation_amortization": _any("AdjustmentsForDepreciationAndAmortisationExpense",
                                      "DepreciationAndAmortisationExpense")
        + _standing_in("DepreciationExpense", "AmortisationExpense"),
    "stock_compensation": _any("AdjustmentsForSharebasedPayments"),
    "operating_cash_flow": _any("CashFlowsFromUsedInOperatingActivities"),
    "capex": _any("PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities"),
    "acquisitions": _any("CashFlowsUsedInObtainingControlOfSubsidiariesOrOtherBusinesses"
                         "ClassifiedAsInvestingActivities"),
    "investing_cash_flow": _any("CashFlowsFromUsedInInvestingActivities"),
    "stock_issued": _any("ProceedsFromIssuingShares"),
    "buybacks": _any("PaymentsToAcquireOrRedeemEntitysShares"),
    "dividends": _any("DividendsPaidToEquityHoldersOfParentClassifiedAsFinancingActivities",
                      "DividendsPaidClassifiedAsFinancingActivities"),
    "financing_cash_flow": _any("CashFlowsFromUsedInFinancingActivities"),
}
"""By metric, best first. They follow those of US GAAP, and no filing has both."""
# fmt: on
