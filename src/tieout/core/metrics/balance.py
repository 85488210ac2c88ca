"""The balance sheet's metrics, other than debt."""

from functools import partial

from tieout.core.metrics.income import MINORITY
from tieout.core.metrics.industries import BANK
from tieout.core.metrics.models import Measure, Metric, Statement
from tieout.core.metrics.recipes import recipe, stand_in, tagged

_balance = partial(Metric, statement=Statement.BALANCE, measure=Measure.BALANCE)

_RESTRICTED_CASH = (
    "RestrictedCash",
    "RestrictedCashCurrent",
    "RestrictedCashNoncurrent",
    "RestrictedCashAndCashEquivalents",
    "RestrictedCashAndCashEquivalentsAtCarryingValue",
    "RestrictedCashAndCashEquivalentsNoncurrent",
    "DisposalGroupIncludingDiscontinuedOperationCashAndCashEquivalents",
)
_ALL_CASH = "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"
_ALL_EQUITY = "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
_BOTH_SIDES = "LiabilitiesAndStockholdersEquity"
_TEMPORARY_EQUITY = (
    "RedeemableNoncontrollingInterestEquityCarryingAmount",
    "RedeemableNoncontrollingInterestEquityCommonCarryingAmount",
    "RedeemableNoncontrollingInterestEquityOtherCarryingAmount",
    "RedeemableNoncontrollingInterestEquityFairValue",
    "TemporaryEquityCarryingAmountAttributableToParent",
    "TemporaryEquityCarryingAmountIncludingPortionAttributableToNoncontrollingInterests",
    "TemporaryEquityValueExcludingAdditionalPaidInCapital",
)

# fmt: off
CURRENT_ASSETS = (
    _balance("cash", "Cash and equivalents",
             definition="Cash and cash equivalents, without restricted cash.",
             wordings="cash and cash equivalents", loosely="cash [balance|on hand]",
             recipes=tagged(
                 "CashAndCashEquivalentsAtCarryingValue",
                 stand_in(_ALL_CASH, unless=_RESTRICTED_CASH),
                 stand_in(_ALL_CASH, less=["RestrictedCashAndCashEquivalents"]),
                 stand_in("Cash", unless=(
                     "CashEquivalentsAtCarryingValue", "CashCashEquivalentsAndShortTermInvestments",
                     "CashAndDueFromBanks", "InterestBearingDepositsInBanks")))),
    _balance("short_term_investments", "Short-term investments",
             definition="Marketable securities and other investments among current assets.",
             wordings="(current|short term) marketable securities",
             loosely="marketable securities",
             recipes=tagged(recipe("ShortTermInvestments", unless=BANK),
                            "MarketableSecuritiesCurrent",
                            stand_in("AvailableForSaleSecuritiesCurrent"),
                            stand_in("AvailableForSaleSecuritiesDebtSecuritiesCurrent"))),
    _balance("receivables", "Receivables",
             definition="Current receivables, after allowances.",
             wordings="[net|trade] accounts receivable, (net|trade) receivables",
             recipes=tagged("AccountsReceivableNetCurrent", "ReceivablesNetCurrent",
                            "AccountsNotesAndLoansReceivableNetCurrent")),
    _balance("inventory", "Inventories",
             definition="Inventories, after reserves.", wordings="merchandise inventories",
             recipes=tagged("InventoryNet", stand_in("RetailRelatedInventoryMerchandise"), stand_in(
                 "InventoryNetOfAllowancesCustomerAdvancesAndProgressBillings"))),
    _balance("current_assets", "Current assets",
             definition="Total current assets.", recipes=tagged("AssetsCurrent")),
)

OTHER_ASSETS = (
    _balance("long_term_investments", "Long-term investments",
             definition="Marketable securities and other investments outside current assets.",
             wordings="(noncurrent|long term) marketable securities",
             recipes=tagged("LongTermInvestments", "MarketableSecuritiesNoncurrent",
                            stand_in("AvailableForSaleSecuritiesNoncurrent"),
                            stand_in("AvailableForSaleSecuritiesDebtSecuritiesNoncurrent"))),
    _balance("property_plant_equipment", "Property, plant and equipment",
             definition="Property, plant and equipment, after depreciation.",
             wordings="[net] property [plant] and equipment, [net] (pp&e|ppe), fixed assets",
             recipes=tagged("PropertyPlantAndEquipmentNet",
                            "PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAsset"
                            "AfterAccumulatedDepreciationAndAmortization")),
    _balance("goodwill", "Goodwill",
             definition="Goodwill, after impairments.", recipes=tagged("Goodwill")),
    _balance("intangible_assets", "Intangible assets",
             definition="Intangible assets other than goodwill, after amortization.",
             wordings="other intangible assets, intangibles",
             recipes=tagged("IntangibleAssetsNetExcludingGoodwill")),
    _balance("total_assets", "Total assets",
             definition="Total assets.", loosely="assets",
             recipes=tagged("Assets", stand_in(_BOTH_SIDES))),
)

CURRENT_LIABILITIES = (
    _balance("accounts_payable", "Accounts payable",
             definition="What is owed to suppliers within a year.",
             wordings="trade (payables|accounts payable), payables",
             recipes=tagged("AccountsPayableCurrent", "AccountsPayableTradeCurrent")),
    _balance("deferred_revenue", "Deferred revenue",
             definition="What customers have paid for and not yet received.",
             wordings="unearned revenue, contract liabilities"),
    _balance("current_liabilities", "Current liabilities",
             definition="Total current liabilities.", recipes=tagged("LiabilitiesCurrent")),
)

CAPITAL = (
    _balance("total_liabilities", "Total liabilities",
             definition="As reported, or else liabilities and equity less all equity.",
             loosely="liabilities",
             recipes=tagged(
                 "Liabilities",
                 stand_in(_BOTH_SIDES, less=[_ALL_EQUITY], unless=_TEMPORARY_EQUITY),
                 stand_in(_BOTH_SIDES, less=[_ALL_EQUITY, _TEMPORARY_EQUITY[0]],
                          unless=_TEMPORARY_EQUITY[1:]),
                 stand_in(_BOTH_SIDES, less=["StockholdersEquity"],
                          unless=(_ALL_EQUITY, *MINORITY, *_TEMPORARY_EQUITY)))),
    _balance("retained_earnings", "Retained earnings", is_signed=True,
             definition="Retained earnings. An accumulated deficit is negative.",
             wordings="accumulated deficit, reinvested earnings",
             recipes=tagged("RetainedEarningsAccumulatedDeficit")),
    _balance("equity", "Shareholders’ equity", is_signed=True,
             definition="The shareholders’ equity, without noncontrolling interests.",
             wordings="stockholders equity, shareholders (deficit|investment)",
             loosely="[total] equity, book value",
             recipes=tagged(
                 "StockholdersEquity", stand_in(_ALL_EQUITY, unless=MINORITY),
                 stand_in(_ALL_EQUITY, less=["MinorityInterest"]),
                 stand_in("PartnersCapital"), stand_in("MembersEquity"))),
    _balance("working_capital", "Working capital", is_signed=True,
             definition="Current assets less current liabilities.",
             wordings="net working capital", formula="current_assets - current_liabilities"),
    _balance("remaining_performance_obligations", "Remaining performance obligations",
             definition="Revenue that is contracted and not yet recognized.",
             wordings="rpo", loosely="backlog, order book"),
)
# fmt: on
