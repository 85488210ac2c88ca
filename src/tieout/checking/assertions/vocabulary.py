"""The words of financial reporting: which mean the same, which matter, and which say nothing."""

METRICS = {
    "revenue": "revenue, sales, net sales, net revenue, operating revenue, top line, turnover,"
    " sales revenue, revenue from contract with customer, sales to customers",
    "cost_of_revenue": "cost of revenue, cost of sales, cost of goods sold, cogs, cost of goods,"
    " cost of products sold, cost of goods and services sold, merchandise costs",
    "gross_profit": "gross profit, gross margin, gross income",
    "operating_income": "operating income, operating profit, operating earnings, operating loss,"
    " income from operations, loss from operations, earnings from operations, ebit,"
    " profit from operations, operating margin, segment profit, segment income, segment margin",
    "pretax_income": "pretax income, pretax profit, pretax earnings, pretax loss, pretax margin,"
    " income before income taxes, income before taxes, income before provision for income taxes,"
    " earnings before income taxes, earnings before taxes, loss before income taxes,"
    " earnings before provision for income taxes, profit before tax, income before income tax"
    " expense, income from continuing operations before income taxes, loss before taxes",
    "net_income": "net income, net earnings, net profit, net loss, bottom line, net margin,"
    " after tax profit, after tax earnings, profit after tax, earnings after tax",
    "profit": "profit, earnings",
    "income_tax": "income tax, income tax expense, provision for income taxes, tax provision,"
    " income tax provision, tax expense, tax bill, taxes on income, income tax benefit",
    "tax_rate": "tax rate, effective tax rate, effective income tax rate, effective rate, etr,"
    " income tax rate",
    "research": "research and development, r&d",
    "overhead": "selling general and administrative, sales general and administrative, sg&a,"
    " selling and administrative, selling marketing general and administrative",
    "administration": "general and administrative, g&a",
    "marketing": "sales and marketing, selling and marketing, marketing and sales, s&m",
    "operating_expenses": "operating expenses, opex, operating costs",
    "total_costs": "costs and expenses, total expenses, total costs, total costs and expenses",
    "operating_cash_flow": "operating cash flow, cash from operations, cash flow from operations,"
    " cash from operating activities, cash flow from operating activities, operating activities,"
    " operating cash, ocf, cfo",
    "investing_cash_flow": "investing activities, cash from investing activities,"
    " investing cash flow, cash flow from investing activities, cash from investing",
    "financing_cash_flow": "financing activities, cash from financing activities,"
    " financing cash flow, cash flow from financing activities, cash from financing",
    "free_cash_flow": "free cash flow, fcf",
    "capex": "capital expenditures, capex, capital spending, capital investment, capital outlays,"
    " purchases of property and equipment, purchases of property plant and equipment,"
    " additions to property plant and equipment, payments for property and equipment",
    "property": "property and equipment, property plant and equipment, pp&e, fixed assets",
    "repurchase": "repurchase, buyback, buy back, bought back, buying back, share repurchase,"
    " stock repurchase, share buyback, stock buyback, repurchase of common stock,"
    " common stock repurchase, purchases of treasury stock, treasury stock purchases,"
    " purchases of stock for treasury, purchase of company stock",
    "dividend": "dividend, cash dividend, dividends and dividend equivalents",
    "stock_compensation": "share based compensation, stock based compensation, sbc, stock comp,"
    " stock based comp, share based comp, sharebased compensation,"
    " stock compensation, equity compensation, stock based pay, equity based compensation",
    "cash": "cash and cash equivalents, cash and equivalents",
    "assets": "total assets, assets",
    "liabilities": "total liabilities, liabilities",
    "equity": "shareholders equity, stockholders equity, shareowners equity, total equity, equity,"
    " book value, shareholders deficit, stockholders deficit, shareholders investment",
    "inventory": "inventory, merchandise inventories",
    "receivables": "receivables, accounts receivable, trade receivables",
    "payables": "accounts payable, payables, trade payables",
    "goodwill": "goodwill",
    "debt": "debt, borrowings, indebtedness",
    "deferred_revenue": "deferred revenue, unearned revenue, contract liabilities",
    "backlog": "backlog, remaining performance obligations, rpo,"
    " revenue remaining performance obligation",
    "interest_expense": "interest expense, interest costs",
    "interest_income": "interest income",
    "net_interest_income": "net interest income, nii",
    "net_interest_margin": "net interest margin, nim",
    "noninterest_income": "noninterest income, non interest income, noninterest revenue",
    "noninterest_expense": "noninterest expense, non interest expense",
    "credit_provision": "provision for credit losses, provision for loan losses,"
    " credit loss provision, loan loss provision",
    "credit_allowance": "allowance for credit losses, allowance for loan losses,"
    " allowance for doubtful accounts, loan loss reserve",
    "comprehensive_income": "comprehensive income, comprehensive loss, comprehensive earnings",
    "retained_earnings": "retained earnings, accumulated deficit, reinvested earnings",
    "comparable_sales": "comparable sales, comp sales, comps, same store sales,"
    " comparable store sales",
    "working_capital": "working capital",
    "current_ratio": "current ratio",
    "return_on_equity": "return on equity, roe, return on average equity",
    "return_on_assets": "return on assets, roa, return on average assets",
    "ebitda": "ebitda",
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
