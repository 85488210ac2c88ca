"""The standard lines, and the US GAAP concepts that report each of them."""

from dataclasses import dataclass
from functools import cached_property

from tieout.financials.models import Measure, Metric, Statement


def gaap(*names: str) -> tuple[str, ...]:
    return tuple(f"us-gaap:{name}" for name in names)


@dataclass(frozen=True, eq=False)
class Recipe:
    """One way to read a line from a filing: a concept, or a sum of concepts."""

    added: tuple[str, ...]
    subtracted: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    """Concepts whose presence in the filing shows that this would be some other amount."""
    is_stand_in: bool = False
    """It only usually means the line, so it never overrules a filing that named the line."""

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return self.added + self.subtracted


@dataclass(frozen=True, eq=False)
class Line:
    metric: Metric
    recipes: tuple[Recipe, ...]
    """Best first."""
    is_signed: bool
    """False when a negative amount can only be a tagging error."""


def _recipe(
    *added: str, less: str = "", unless: tuple[str, ...] = (), is_stand_in: bool = False
) -> Recipe:
    return Recipe(gaap(*added), gaap(less) if less else (), gaap(*unless), is_stand_in)


def _stand_in(*added: str, less: str = "", unless: tuple[str, ...] = ()) -> Recipe:
    return _recipe(*added, less=less, unless=unless, is_stand_in=True)


def _alone(*names: str) -> list[Recipe]:
    """Each is the whole line only for a company that reports none of the others."""
    return [_stand_in(name, unless=tuple(n for n in names if n != name)) for name in names]


def _line(
    kind: tuple[Statement, Measure], key: str, label: str, *ways: str | Recipe, signed: bool = False
) -> Line:
    recipes = tuple(_recipe(way) if isinstance(way, str) else way for way in ways)
    return Line(Metric(key, label, *kind), recipes, signed)


_INCOME = (Statement.INCOME, Measure.FLOW)
_PER_SHARE = (Statement.INCOME, Measure.PER_SHARE)
_SHARES = (Statement.INCOME, Measure.SHARES)
_BALANCE = (Statement.BALANCE, Measure.BALANCE)
_CASH_FLOW = (Statement.CASH_FLOW, Measure.FLOW)

_BANK_OR_INSURER = (
    "NoninterestExpense",
    "PolicyholderBenefitsAndClaimsIncurredNet",
    "PolicyholderBenefitsAndClaimsIncurredHealthCare",
    "PremiumsEarnedNet",
)
_MINORITY_INCOME = "NetIncomeLossAttributableToNoncontrollingInterest"
_OTHER_MINORITY_INCOME = (
    "NetIncomeLossAttributableToRedeemableNoncontrollingInterest",
    "NoncontrollingInterestInNetIncomeLossOperatingPartnershipsRedeemable",
)
_MINORITY = (
    _MINORITY_INCOME,
    *_OTHER_MINORITY_INCOME,
    "NetIncomeLossAttributableToNonredeemableNoncontrollingInterest",
    "IncomeLossFromContinuingOperationsAttributableToNoncontrollingEntity",
    "MinorityInterest",
    "MinorityInterestInOperatingPartnerships",
    "NonredeemableNoncontrollingInterest",
)
_PREFERRED = (
    "PreferredStockDividendsIncomeStatementImpact",
    "PreferredStockDividendsAndOtherAdjustments",
    "DividendsPreferredStock",
)
_DISCONTINUED = (
    "IncomeLossFromDiscontinuedOperationsNetOfTax",
    "IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToReportingEntity",
    "IncomeLossFromDiscontinuedOperationsNetOfTaxPerDilutedShare",
)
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
PRETAX = (
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest",
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxes"
    "MinorityInterestAndIncomeLossFromEquityMethodInvestments",
)
OPERATING_CASH = (
    "NetCashProvidedByUsedInOperatingActivities",
    "NetCashProvidedByUsedInOperatingActivitiesContinuingOperations",
)

# fmt: off
REVENUE = _line(
    _INCOME, "revenue", "Revenue",
    "RevenuesNetOfInterestExpense", "Revenues", "RegulatedAndUnregulatedOperatingRevenue",
    _stand_in("InterestIncomeExpenseNet", "NoninterestIncome"),
    "SalesRevenueNet",
    "RevenueFromContractWithCustomerExcludingAssessedTax",
    "RevenueFromContractWithCustomerIncludingAssessedTax",
    "SalesRevenueGoodsNet", "SalesRevenueServicesNet", "RealEstateRevenueNet",
    "RegulatedOperatingRevenue", "ElectricUtilityRevenue", "OilAndGasRevenue",
    "HealthCareOrganizationRevenue", "ContractsRevenue", "FoodAndBeverageRevenue",
    _stand_in("SalesRevenueGoodsNet", "SalesRevenueServicesNet"),
    _stand_in("OperatingLeaseLeaseIncome"),
)

LINES = (
    REVENUE,
    _line(_INCOME, "cost_of_revenue", "Cost of revenue",
          _recipe("CostOfRevenue", unless=_BANK_OR_INSURER),
          _recipe("CostOfGoodsAndServicesSold", unless=_BANK_OR_INSURER),
          _recipe("CostOfGoodsSold", unless=("CostOfServices", *_BANK_OR_INSURER)),
          _stand_in("CostOfGoodsSold", "CostOfServices", unless=_BANK_OR_INSURER)),
    _line(_INCOME, "gross_profit", "Gross profit", "GrossProfit", signed=True),
    _line(_INCOME, "research_and_development", "Research and development",
          "ResearchAndDevelopmentExpense",
          "ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost",
          "ResearchAndDevelopmentExpenseSoftwareExcludingAcquiredInProcessCost"),
    _line(_INCOME, "selling_general_administrative", "Selling, general and administrative",
          "SellingGeneralAndAdministrativeExpense",
          _stand_in("SellingAndMarketingExpense", "GeneralAndAdministrativeExpense")),
    _line(_INCOME, "operating_income", "Operating income", "OperatingIncomeLoss", signed=True),
    _line(_INCOME, "interest_expense", "Interest expense",
          "InterestExpense", "InterestExpenseNonoperating", "InterestExpenseOperating",
          _stand_in("InterestAndDebtExpense")),
    _line(_INCOME, "pretax_income", "Income before taxes", *PRETAX, signed=True),
    _line(_INCOME, "income_tax", "Income taxes", "IncomeTaxExpenseBenefit", signed=True),
    _line(_INCOME, "net_income", "Net income", "NetIncomeLoss",
          _stand_in("ProfitLoss", unless=_MINORITY),
          _stand_in("ProfitLoss", less=_MINORITY_INCOME, unless=_OTHER_MINORITY_INCOME),
          _stand_in("NetIncomeLossAvailableToCommonStockholdersBasic", unless=_PREFERRED),
          signed=True),
    _line(_PER_SHARE, "eps_basic", "Basic EPS",
          "EarningsPerShareBasic", "EarningsPerShareBasicAndDiluted",
          _stand_in("IncomeLossFromContinuingOperationsPerBasicShare", unless=_DISCONTINUED),
          signed=True),
    _line(_PER_SHARE, "eps_diluted", "Diluted EPS",
          "EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted",
          _stand_in("IncomeLossFromContinuingOperationsPerDilutedShare", unless=_DISCONTINUED),
          signed=True),
    _line(_SHARES, "diluted_shares", "Diluted shares",
          "WeightedAverageNumberOfDilutedSharesOutstanding",
          "WeightedAverageNumberOfShareOutstandingBasicAndDiluted"),
    _line(_PER_SHARE, "dividends_per_share", "Dividends per share",
          "CommonStockDividendsPerShareDeclared",
          _stand_in("CommonStockDividendsPerShareCashPaid")),

    _line(_BALANCE, "cash", "Cash and equivalents", "CashAndCashEquivalentsAtCarryingValue",
          _stand_in(_ALL_CASH, unless=_RESTRICTED_CASH),
          _stand_in(_ALL_CASH, less="RestrictedCashAndCashEquivalents"),
          _stand_in("Cash", unless=(
              "CashEquivalentsAtCarryingValue", "CashCashEquivalentsAndShortTermInvestments",
              "CashAndDueFromBanks", "InterestBearingDepositsInBanks",
          ))),
    _line(_BALANCE, "short_term_investments", "Short-term investments",
          "ShortTermInvestments", "MarketableSecuritiesCurrent",
          _stand_in("AvailableForSaleSecuritiesCurrent"),
          _stand_in("AvailableForSaleSecuritiesDebtSecuritiesCurrent")),
    _line(_BALANCE, "receivables", "Receivables",
          "AccountsReceivableNetCurrent", "ReceivablesNetCurrent",
          "AccountsNotesAndLoansReceivableNetCurrent"),
    _line(_BALANCE, "inventory", "Inventories", "InventoryNet",
          _stand_in("RetailRelatedInventoryMerchandise")),
    _line(_BALANCE, "current_assets", "Current assets", "AssetsCurrent"),
    _line(_BALANCE, "property_plant_equipment", "Property, plant and equipment",
          "PropertyPlantAndEquipmentNet",
          "PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAsset"
          "AfterAccumulatedDepreciationAndAmortization"),
    _line(_BALANCE, "goodwill", "Goodwill", "Goodwill"),
    _line(_BALANCE, "total_assets", "Total assets",
          "Assets", _stand_in("LiabilitiesAndStockholdersEquity")),
    _line(_BALANCE, "accounts_payable", "Accounts payable",
          "AccountsPayableCurrent", "AccountsPayableTradeCurrent"),
    _line(_BALANCE, "current_liabilities", "Current liabilities", "LiabilitiesCurrent"),
    _line(_BALANCE, "long_term_debt", "Long-term debt",
          "LongTermDebtNoncurrent", "LongTermDebtAndCapitalLeaseObligations",
          _stand_in("LongTermDebt", unless=(
              "LongTermDebtCurrent", "DebtCurrent", "LongTermDebtAndCapitalLeaseObligationsCurrent"
          ))),
    _line(_BALANCE, "total_liabilities", "Total liabilities", "Liabilities"),
    _line(_BALANCE, "equity", "Shareholders’ equity", "StockholdersEquity",
          _stand_in(_ALL_EQUITY, unless=_MINORITY), _stand_in(_ALL_EQUITY, less="MinorityInterest"),
          _stand_in("PartnersCapital"), _stand_in("MembersEquity"), signed=True),

    _line(_CASH_FLOW, "depreciation_amortization", "Depreciation and amortization",
          "DepreciationAmortizationAndAccretionNet", "DepreciationDepletionAndAmortization",
          "DepreciationAndAmortization"),
    _line(_CASH_FLOW, "stock_compensation", "Share-based compensation",
          "ShareBasedCompensation", _stand_in("AllocatedShareBasedCompensationExpense")),
    _line(_CASH_FLOW, "operating_cash_flow", "Operating cash flow", *OPERATING_CASH, signed=True),
    _line(_CASH_FLOW, "capex", "Capital expenditures",
          "PaymentsToAcquirePropertyPlantAndEquipment", "PaymentsToAcquireProductiveAssets",
          *_alone("PaymentsToAcquireOtherPropertyPlantAndEquipment",
                  "PaymentsToAcquireOtherProductiveAssets",
                  "PaymentsToAcquireOilAndGasPropertyAndEquipment",
                  "PaymentsToExploreAndDevelopOilAndGasProperties",
                  "PaymentsForConstructionInProcess"),
          _stand_in("PaymentsForCapitalImprovements", unless=(
              "PaymentsToAcquireRealEstate", "PaymentsToDevelopRealEstateAssets"
          ))),
    _line(_CASH_FLOW, "investing_cash_flow", "Investing cash flow",
          "NetCashProvidedByUsedInInvestingActivities",
          "NetCashProvidedByUsedInInvestingActivitiesContinuingOperations", signed=True),
    _line(_CASH_FLOW, "buybacks", "Share repurchases", "PaymentsForRepurchaseOfCommonStock"),
    _line(_CASH_FLOW, "dividends", "Dividends paid",
          "PaymentsOfDividends", "PaymentsOfDividendsCommonStock", "PaymentsOfOrdinaryDividends"),
    _line(_CASH_FLOW, "financing_cash_flow", "Financing cash flow",
          "NetCashProvidedByUsedInFinancingActivities",
          "NetCashProvidedByUsedInFinancingActivitiesContinuingOperations", signed=True),
)
# fmt: on
