"""The income statement's metrics."""

from functools import partial

from tieout.core.metrics.industries import BANK, INSURER
from tieout.core.metrics.models import Measure, Metric, Statement
from tieout.core.metrics.recipes import Recipe, concepts, recipe, stand_in, tagged

_flow = partial(Metric, statement=Statement.INCOME, measure=Measure.FLOW)

_BANK_OR_INSURER = BANK + INSURER
_LENDER = (*BANK, "RevenuesNetOfInterestExpense")
_MINORITY_INCOME = "NetIncomeLossAttributableToNoncontrollingInterest"
_OTHER_MINORITY_INCOME = (
    "NetIncomeLossAttributableToRedeemableNoncontrollingInterest",
    "NoncontrollingInterestInNetIncomeLossOperatingPartnershipsRedeemable",
)
MINORITY = (
    _MINORITY_INCOME,
    *_OTHER_MINORITY_INCOME,
    "NetIncomeLossAttributableToNonredeemableNoncontrollingInterest",
    "IncomeLossFromContinuingOperationsAttributableToNoncontrollingEntity",
    "MinorityInterest",
    "MinorityInterestInOperatingPartnerships",
    "NonredeemableNoncontrollingInterest",
)
PREFERRED = (
    "PreferredStockDividendsIncomeStatementImpact",
    "PreferredStockDividendsAndOtherAdjustments",
    "DividendsPreferredStock",
)
DISCONTINUED = (
    "IncomeLossFromDiscontinuedOperationsNetOfTax",
    "IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToReportingEntity",
    "IncomeLossFromDiscontinuedOperationsNetOfTaxPerDilutedShare",
)
PRETAX = (
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest",
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxes"
    "MinorityInterestAndIncomeLossFromEquityMethodInvestments",
)
PROFIT = "(income|earnings|profit|loss)"

_INTEREST_FROM_NET = Recipe(
    added=concepts("InvestmentIncomeInterest"),
    subtracted=concepts("InterestIncomeExpenseNonoperatingNet"),
    only_with=concepts("InterestExpenseDebt"),
    is_stand_in=True,
)
"""For a statement that lists the kinds of interest, and totals them only net of income."""

# fmt: off
REVENUE = _flow(
    "revenue", "Revenue",
    definition="All revenue. For a bank, net of interest expense.",
    wordings="net sales, sales, [net] [operating] revenue, sales revenue, top line, "
    "sales to customers, revenue net of interest expense, net sales and revenue",
    loosely="turnover, revenue from contracts with customers",
    recipes=tagged(
        "RevenuesNetOfInterestExpense", "Revenues", "RegulatedAndUnregulatedOperatingRevenue",
        stand_in("InterestIncomeExpenseNet", "NoninterestIncome"),
        "SalesRevenueNet",
        "RevenueFromContractWithCustomerExcludingAssessedTax",
        "RevenueFromContractWithCustomerIncludingAssessedTax",
        "SalesRevenueGoodsNet", "SalesRevenueServicesNet", "RealEstateRevenueNet",
        "RegulatedOperatingRevenue", "ElectricUtilityRevenue", "OilAndGasRevenue",
        "HealthCareOrganizationRevenue", "ContractsRevenue", "FoodAndBeverageRevenue",
        stand_in("SalesRevenueGoodsNet", "SalesRevenueServicesNet"),
        stand_in("OperatingLeaseLeaseIncome")))

COSTS = (
    _flow("cost_of_revenue", "Cost of revenue",
          definition="The whole cost of what was sold. Banks and insurers have none.",
          wordings="cost of sales, cost of net (sales|revenue), cost of goods [sold], cogs, "
          "cost of goods and services sold",
          loosely="cost of products sold, merchandise costs",
          recipes=tagged(
              recipe("CostOfRevenue", unless=_BANK_OR_INSURER),
              recipe("CostOfGoodsAndServicesSold", unless=_BANK_OR_INSURER),
              recipe("CostOfGoodsSold", unless=("CostOfServices", *_BANK_OR_INSURER)),
              stand_in("CostOfGoodsSold", "CostOfServices", unless=_BANK_OR_INSURER))),
    _flow("gross_profit", "Gross profit", is_signed=True,
          definition="As reported, or else revenue less its whole cost. Lenders have none.",
          wordings="gross margin, gross (income|loss)",
          recipes=tagged(recipe("GrossProfit", unless=_LENDER)),
          formula="revenue - cost_of_revenue"),
    _flow("research_and_development", "Research and development",
          definition="Research and development expense.",
          wordings="(research and development|r&d) [expense|costs|spending|spend]",
          recipes=tagged("ResearchAndDevelopmentExpense",
                         "ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost",
                         "ResearchAndDevelopmentExpenseSoftwareExcludingAcquiredInProcessCost")),
    _flow("sales_and_marketing", "Sales and marketing",
          definition="Selling and marketing expense, where it is a line of its own.",
          wordings="(selling and marketing|sales and marketing|marketing and sales|s&m) [expense]"),
    _flow("general_administrative", "General and administrative",
          definition="General and administrative expense, where it is a line of its own.",
          wordings="(general and administrative|g&a) [expense]"),
    _flow("selling_general_administrative", "Selling, general and administrative",
          definition="As reported, or else selling and marketing plus general and administrative.",
          wordings="(selling|sales|selling marketing) general and administrative [expense], "
          "sg&a [expense], selling and administrative [expense]",
          recipes=tagged(
              "SellingGeneralAndAdministrativeExpense",
              stand_in("SellingAndMarketingExpense", "GeneralAndAdministrativeExpense"))),
    _flow("operating_expenses", "Operating expenses",
          definition="As the company totals them. Some count the cost of revenue, and some do not.",
          wordings="opex", loosely="operating costs"),
    _flow("total_costs", "Costs and expenses",
          definition="All operating costs, with the cost of revenue.",
          wordings="total (expenses|costs), operating costs and expenses"),
)

NET_INCOME = _flow(
    "net_income", "Net income", is_signed=True,
    definition="Net income attributable to the company, after noncontrolling interests.",
    wordings=f"net earnings, net {PROFIT}, bottom line, after tax {PROFIT}, "
    f"{PROFIT} after tax, net {PROFIT} attributable to [the] (company|parent|shareholders)",
    loosely="profit, earnings, profitable",
    recipes=tagged(
        "NetIncomeLoss",
        stand_in("ProfitLoss", unless=MINORITY),
        stand_in("ProfitLoss", less=[_MINORITY_INCOME], unless=_OTHER_MINORITY_INCOME),
        stand_in("NetIncomeLossAvailableToCommonStockholdersBasic", unless=PREFERRED)),
    parts=concepts("ProfitLoss", _MINORITY_INCOME, *_OTHER_MINORITY_INCOME,
                   "NetIncomeLossAttributableToNonredeemableNoncontrollingInterest"))

PROFITS = (
    _flow("operating_income", "Operating income", is_signed=True,
          definition="Operating income as the company reports it.",
          wordings=f"{PROFIT} from operations, operating {PROFIT}, operating result",
          recipes=tagged("OperatingIncomeLoss")),
    _flow("interest_expense", "Interest expense",
          definition="Interest expense, before interest income.",
          wordings="interest costs",
          recipes=tagged("InterestExpense", "InterestExpenseNonoperating",
                         "InterestExpenseOperating", stand_in("InterestAndDebtExpense"),
                         _INTEREST_FROM_NET)),
    _flow("pretax_income", "Income before taxes", is_signed=True,
          definition="Income from continuing operations before income taxes.",
          wordings=f"{PROFIT} [from continuing operations] before [provision for] income taxes, "
          f"{PROFIT} before (taxes|income tax expense|income tax provision), pretax {PROFIT}, ebt, "
          "result before taxes",
          recipes=tagged(*PRETAX)),
    _flow("income_tax", "Income taxes", is_signed=True,
          definition="The provision for income taxes. A benefit is negative.",
          wordings="provision for income taxes, [income] tax (expense|provision), "
          "income tax benefit, taxes on (income|earnings), benefit from income taxes",
          loosely="tax bill",
          recipes=tagged("IncomeTaxExpenseBenefit")),
    _flow("continuing_income", "Income from continuing operations", is_signed=True,
          definition="Income after taxes, before discontinued operations and noncontrolling "
          "interests.",
          wordings=f"[net] {PROFIT} from continuing operations",
          recipes=tagged(
              "IncomeLossFromContinuingOperationsIncludingPortionAttributableToNoncontrollingInterest",
              stand_in("ProfitLoss", unless=DISCONTINUED),
              stand_in("IncomeLossFromContinuingOperations", unless=MINORITY),
              stand_in("NetIncomeLoss", unless=DISCONTINUED + MINORITY))),
    NET_INCOME,
    _flow("comprehensive_income", "Comprehensive income", is_signed=True,
          definition="Net income plus other comprehensive income.",
          wordings=f"comprehensive {PROFIT}"),
    _flow("ebit", "EBIT", is_signed=True, is_for_banks=False,
          definition="Income before taxes plus interest expense. Unlike operating income, it "
          "counts other income.",
          wordings="earnings before interest and taxes",
          formula="pretax_income + interest_expense"),
    _flow("ebitda", "EBITDA", is_signed=True, is_for_banks=False,
          definition="Operating income plus depreciation and amortization, with nothing else "
          "added back.",
          wordings="earnings before interest taxes depreciation and amortization",
          formula="operating_income + depreciation_amortization"),
)
# fmt: on
