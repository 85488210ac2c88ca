"""The words of financial reporting: which mean the same, which matter, and which say nothing."""

from tieout.core import metrics


def _names(*keys: str, also: str = "") -> str:
    """The catalogue's names for these metrics. The unit tells a margin from its profit."""
    names = [name for key in keys for name in metrics.phrases(metrics.get(key))]
    # What a profit is attributable to is a term of its own.
    return ", ".join(filter(None, [*(name for name in names if "attributable" not in name), also]))


METRICS = {
    "revenue": _names("revenue", also="turnover, revenue from contract with customer"),
    "cost_of_revenue": _names("cost_of_revenue", also="cost of products sold, merchandise costs"),
    "gross_profit": _names("gross_profit"),
    "operating_income": _names(
        "operating_income",
        "operating_margin",
        also="ebit, segment profit, segment income, segment margin",
    ),
    "pretax_income": _names("pretax_income", "pretax_margin"),
    "net_income": _names("net_income", "net_margin"),
    "profit": "profit, earnings",
    "income_tax": _names("income_tax", also="tax bill"),
    "tax_rate": _names("tax_rate", also="effective rate"),
    "research": _names("research_and_development"),
    "overhead": _names("selling_general_administrative"),
    "administration": _names("general_administrative"),
    "marketing": _names("sales_and_marketing"),
    "operating_expenses": _names("operating_expenses", also="operating costs"),
    "total_costs": _names("total_costs", also="total costs and expenses"),
    "operating_cash_flow": _names(
        "operating_cash_flow", also="operating activities, operating cash, cfo"
    ),
    "investing_cash_flow": _names("investing_cash_flow", also="investing activities"),
    "financing_cash_flow": _names("financing_cash_flow", also="financing activities"),
    "capex": _names("capex", also="capital investment"),
    "property": _names("property_plant_equipment"),
    "repurchase": _names("buybacks", also="repurchase, bought back"),
    "dividend": "dividend, cash dividend, dividends and dividend equivalents",
    "assets": _names("total_assets", also="assets"),
    "liabilities": _names("total_liabilities", also="liabilities"),
    "equity": _names(
        "equity", also="shareowners equity, stockholders deficit, total equity, equity, book value"
    ),
    "payables": _names("accounts_payable"),
    "debt": "debt, borrowings, indebtedness",
    "backlog": _names(
        "remaining_performance_obligations",
        also="backlog, revenue remaining performance obligation",
    ),
    "credit_provision": _names("credit_loss_provision"),
    "credit_allowance": _names("credit_loss_allowance", also="allowance for doubtful accounts"),
    **{
        key: _names(key)
        for key in """
            free_cash_flow stock_compensation cash inventory receivables goodwill deferred_revenue
            interest_expense interest_income net_interest_income net_interest_margin ebitda
            noninterest_income noninterest_expense comprehensive_income retained_earnings
            comparable_sales working_capital current_ratio return_on_equity return_on_assets
        """.split()  # noqa: SIM905
    },
    "impairment": "impairment, write down, wrote down, written down, writedown, impaired,"
    " write off, wrote off, written off",
    "restructuring": "restructuring",
    "employees": "employees, headcount, workforce, staff, associates, workers, employed, employs,"
    " people employed, team members, full time equivalent",
    "per_share": "per share, per common share, per ordinary share",
}
"""What a figure measures. Evidence must name every metric that a sentence does."""

SYNONYMS = {
    "net_income per_share": "eps, earnings per share, earnings per common share, loss per share,"
    " income per share, income per common share, loss per common share, profit per share",
    "net_income per_share diluted": "earnings per diluted share, loss per diluted share",
    "per_share diluted": "per diluted share, per diluted common share",
    "per_share basic": "per basic share",
    "profit margin": "profit margin",
    "depreciation amortization": "d&a",
    "equities": "equity securities",
    "equities investment": "equity investments",
    "affiliate": "equity method",
    "affiliate income": "equity income, equity earnings, equity loss",
    "intangible": "intangible assets",
    "loss carryforward": "operating loss carryforwards, nol carryforwards, nols",
    "ownership": "stake, ownership interest",
    "aum": "assets under management",
    "award": "equity awards",
    "us": "united states, usa, domestic",
    "uk": "united kingdom",
    "international": "overseas, abroad, foreign, non us, outside us, outside united states",
    "adjusted": "non gaap",
    "noncurrent": "non current, excluding current installments, excluding current portion,"
    " excluding current maturities, less current portion, less current maturities",
    "noncontrolling": "non controlling, minority interest, noncontrolling interest",
    "nonoperating": "non operating",
    "noninterest": "non interest",
    "ecommerce": "e commerce, online",
    "acquisition": "acquire, bought, takeover",
    "sale": "sold, sell, divest, divestiture, disposal",
    "paid": "pay, payment",
    "repayment": "repay, repaid",
    "share": "stock, common stock, common share",
    "store": "location",
    "obligation": "commitment",
    "authorization": "authorize, approve",
    "advertising": "ad, ads",
    "impact": "effect",
    "cumulative": "since inception, inception to date",
    "shareholder": "stockholder, shareowner",
    "expect": "anticipate, forecast, guidance, guide, outlook, expectation",
}

BROADER = {
    "net_income": "profit income",
    "operating_income": "profit income",
    "pretax_income": "profit",
    "income_tax": "tax income",
    "interest_expense": "interest",
    "interest_income": "interest income",
    "operating_cash_flow": "cash flow operation",
    "equity": "shareholder",
    "repurchase": "share cash paid",
    "dividend": "cash paid",
    "capex": "property capital cash paid",
    "total_costs": "operating_expenses",
    "employees": "people",
    "credit_provision": "provision",
    "credit_allowance": "allowance",
    "inventory": "merchandise",
}
"""Looser words that a writer may use for a metric."""

QUALIFIERS = """
    other deferred accrued accumulated current noncontrolling discontinued unrecognized unrealized
    proceeds movement average basic statutory intersegment unpaid repayment prepaid restricted
    lease tangible intangible nonoperating depreciation amortization reserve impact authorization
    cumulative maximum beginning
"""
"""Words that make a line a different line: deferred tax is not tax."""

NOT_AS_REPORTED = """
    adjusted organic constant forma excluding expect denied
"""
"""Qualifiers that no reported line can answer for. A figure after "not" is `denied`."""

ONE_OFF = """
    impairment restructuring dividend debt cash repurchase goodwill property per_share equity
"""
"""Metrics of which one quarter's figure may be the whole year's."""

KINDS_OF_COMPANY = """
    bank lender carrier airline automaker drugmaker utility manufacturer railroad conglomerate miner
"""
"""After "the", these are the company itself."""

OPTIONAL = """
    diluted attributable declared operation outstanding common share gain loss
    flow noncurrent gross annual
"""
"""Words of a label that a writer may well leave out."""

OPTIONAL_IN_RESULTS = "income benefit provision"
"""Optional beside a profit or a tax. Elsewhere they matter: investments are not their income."""

SIGNED = """
    net_income operating_income pretax_income profit gross_profit operating_cash_flow equity
    investing_cash_flow financing_cash_flow free_cash_flow comprehensive_income ebitda
    working_capital comparable_sales
"""
"""Metrics whose sign is news. Costs and payments are printed with either sign."""

IRREGULAR_VERBS = """
    sent met began drew won led built drove became found fed meant shed stuck struck
"""
"""Past tenses that do not end in "ed"."""

NEVER_STEMMED = """
    sales earnings goods us ads comps employed employs notes members units wells accounts sites
    marketing ratings bookings
"""
"""Words whose stem means something else."""

FUNCTION_WORDS = """
    a an the of and or by from in on at for to as with into its it their our we they his her this
    that these those is are was were be been being has have had having do does did not no s which
    who whose provided used generated related
"""

FILLER = """
    total net consolidated overall company companywide group firm business segment division unit
    reportable reported report reporting gaap worldwide global fiscal year period quarterly full end
    ended ending close closed during over through within course about around approximately roughly
    nearly almost some just only more than less least up down versus vs compared comparison against
    relative respectively while whereas but also still then there again already however meanwhile
    both each all any alone together combined plus including include included such so came come
    comes stood stand stands reach hit post deliver book record recognize generate bring brought
    earn make made account represent amount equal run ran carry carried hold held show say said note
    disclose see saw take took taken log produce achieve finish land sit sat clock rang spend spent
    cost expense charge outlay incur contribute add totaled totalled totaling totalling figure level
    number balance value basis percent percentage rate ratio margin point dollar million billion
    thousand worth mark new strong solid robust healthy modest slight slightly sharp sharply
    significant significantly impressive high low flat remain steady stable would will could can may
    went go got get put set left kept give gave invest devote rose rise risen grew grow grown growth
    increase decrease decline fell fall fallen drop climb jump surge soar slip slid shrank shrink
    expand narrow widen improve improvement higher lower dip plunge tumble edge ease advance reduce
    reduction cut raise boost exceed above below change because due primarily mainly largely
    partially offset result driven reflect same earlier prior previous latest recent last first when
    where after before since out back well now currently inc corp corporation incorporated co ltd
    plc holdings member management filing under chain retailer insurer chipmaker maker giant ago
    swung swing balloon rebound spike leap leapt hike uptick skyrocket rocket explode ramp deepen
    strengthen collapse plummet slump crater sag retreat soften weaken erode dwindle trim slash dive
    tank sank slow decelerate deteriorate worsen larger smaller wider narrower contraction expansion
    compress compression swell lift essentially better worse unchanged negative positive board
    director aggregate following table follows were item line region market category type eat ate
    wide between threw throw off
"""
"""Words that do not say what a figure measures."""

CONCEPTS = {
    "RevenueFromContractWithCustomerExcludingAssessedTax": "revenue",
    "RevenueFromContractWithCustomerIncludingAssessedTax": "revenue",
    "RevenuesNetOfInterestExpense": "revenue",
    "RegulatedAndUnregulatedOperatingRevenue": "revenue",
    "CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization": "cost of revenue",
    "CostsAndExpenses": "total costs and expenses",
    "NetIncomeLoss": "net income attributable",
    "ProfitLoss": "net income",
    "NetIncomeLossAvailableToCommonStockholdersBasic": "net income attributable to common",
    "IncomeLossFromContinuingOperations": "net income from continuing operations",
    "IncomeLossFromContinuingOperationsPerDilutedShare": "diluted EPS continuing operations",
    "IncomeLossFromContinuingOperationsPerBasicShare": "basic EPS continuing operations",
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest": (
        "pretax income"
    ),
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFrom"
    "EquityMethodInvestments": "pretax income",
    "IncomeTaxExpenseBenefit": "income tax expense",
    "EffectiveIncomeTaxRateContinuingOperations": "effective tax rate",
    "ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost": "R&D",
    "InterestExpenseNonoperating": "interest expense",
    "InvestmentIncomeInterest": "interest income",
    "InterestIncomeExpenseNet": "net interest income",
    "InterestAndDividendIncomeOperating": "interest income",
    "ProvisionForLoanLeaseAndOtherLosses": "provision for credit losses",
    "AllocatedShareBasedCompensationExpense": "share-based compensation",
    "DepreciationDepletionAndAmortization": "depreciation and amortization",
    "PaymentsToAcquirePropertyPlantAndEquipment": "capital expenditures paid",
    "PaymentsToAcquireProductiveAssets": "capital expenditures paid",
    "SegmentExpenditureAdditionToLongLivedAssets": "capital expenditures",
    "PaymentsForRepurchaseOfCommonStock": "share repurchases paid",
    "StockRepurchasedAndRetiredDuringPeriodValue": "share repurchases",
    "TreasuryStockValueAcquiredCostMethod": "share repurchases",
    "TreasuryStockSharesAcquired": "share repurchases",
    "PaymentsToAcquireBusinessesNetOfCashAcquired": "acquisitions paid",
    "CashAndCashEquivalentsAtCarryingValue": "cash and cash equivalents",
    "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents": "cash and cash equivalents",
    "StockholdersEquity": "shareholders' equity attributable",
    "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest": "total equity",
    "AccountsReceivableNetCurrent": "accounts receivable",
    "ReceivablesNetCurrent": "receivables",
    "AccountsPayableCurrent": "accounts payable",
    "AccountsPayableTradeCurrent": "accounts payable",
    "ContractWithCustomerLiability": "deferred revenue",
    "ContractWithCustomerLiabilityCurrent": "deferred revenue",
    "LongTermDebtAndCapitalLeaseObligations": "long-term debt",
    "WeightedAverageNumberOfDilutedSharesOutstanding": "diluted shares outstanding, weighted",
    "NoncurrentAssets": "long-lived assets",
    "EntityCommonStockSharesOutstanding": "shares outstanding",
}
"""Plain names for the concepts whose own would mislead. Any other is read word by word."""

WHOLE_COMPANY_MEMBERS = """
    OperatingSegments ReportableSegment ReportableSegments Parent CommonStock
    SegmentContinuingOperations ReportableGeographicalComponents ReportableSubsegments
"""
"""Members of an axis that do not narrow a fact to a part of the company."""
