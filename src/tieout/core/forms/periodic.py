"""A US company's annual and quarterly reports."""

from datetime import timedelta

from tieout.core.forms.spec import ExhibitSpec, FormRole, FormSpec, ItemSpec, Lookback, Theme

_BUSINESS = "(?:our|the|descriptionof(?:the|our)?)?business"
_MDA = (
    "(?:combined)?managements?(?:financial|narrative)?(?:discussion|analysis|plan)"
    "|planofoperation|mdanda"
)
_MDA_TITLE = "Management's Discussion and Analysis of Financial Condition and Results of Operations"
_MARKET_RISK = "qua[ln]+t?itativeandqua[ln]+t?itative|marketrisk"
_MARKET_RISK_TITLE = "Quantitative and Qualitative Disclosures About Market Risk"
_STATEMENTS = (
    "(?:unaudited|audited|condensed|consolidated|combined|interim)*"
    "financial(?:statement|information)"
)
_CONTROLS = "(?:evaluationof)?(?:disclosure|internal)?controls?andprocedures"
_VOTES = "submissions?ofmatters|removed|reserved"

_ANNUAL_ITEMS = (
    ItemSpec("1", "Business", _BUSINESS, Theme.BUSINESS),
    ItemSpec("1A", "Risk Factors", "riskfactors", Theme.RISKS),
    ItemSpec("1B", "Unresolved Staff Comments", "unresolved", Theme.STAFF_COMMENTS),
    ItemSpec("1C", "Cybersecurity", "cyber", Theme.CYBERSECURITY),
    ItemSpec("2", "Properties", "(?:descriptionof)?propert", Theme.PROPERTIES),
    ItemSpec("3", "Legal Proceedings", "legal", Theme.LEGAL),
    ItemSpec("4", "Mine Safety Disclosures", f"minesafety|{_VOTES}"),
    ItemSpec("4A", "Executive Officers", "(?:informationaboutour)?executiveofficers"),
    ItemSpec(
        "5",
        "Market for Registrant's Common Equity, Related Stockholder Matters and Issuer Purchases"
        " of Equity Securities",
        "market(?:for|price)",
        Theme.EQUITY,
    ),
    ItemSpec("6", "Selected Financial Data", "selected|reserved|removed", Theme.SELECTED_DATA),
    ItemSpec("7", _MDA_TITLE, _MDA, Theme.DISCUSSION),
    ItemSpec("7A", _MARKET_RISK_TITLE, _MARKET_RISK, Theme.MARKET_RISK),
    ItemSpec("8", "Financial Statements and Supplementary Data", _STATEMENTS, Theme.STATEMENTS),
    ItemSpec(
        "9",
        "Changes in and Disagreements with Accountants on Accounting and Financial Disclosure",
        "changesin|disagreements",
        Theme.ACCOUNTANTS,
    ),
    ItemSpec("9A", "Controls and Procedures", _CONTROLS, Theme.CONTROLS),
    ItemSpec("9B", "Other Information", "otherinformation"),
    ItemSpec(
        "9C",
        "Disclosure Regarding Foreign Jurisdictions that Prevent Inspections",
        "disclosures?regarding",
    ),
    ItemSpec(
        "10",
        "Directors, Executive Officers and Corporate Governance",
        "directors|trustees",
        Theme.OFFICERS,
        is_left_to_proxy=True,
    ),
    ItemSpec("11", "Executive Compensation", "executivecompensation", is_left_to_proxy=True),
    ItemSpec(
        "12",
        "Security Ownership of Certain Beneficial Owners and Management and Related Stockholder"
        " Matters",
        "securityownership",
        is_left_to_proxy=True,
    ),
    ItemSpec(
        "13",
        "Certain Relationships and Related Transactions, and Director Independence",
        "certainrelationships",
        is_left_to_proxy=True,
    ),
    ItemSpec(
        "14",
        "Principal Accountant Fees and Services",
        f"principalaccount|exhibits|{_CONTROLS}",
        is_left_to_proxy=True,
    ),
    ItemSpec(
        "15",
        "Exhibits and Financial Statement Schedules",
        "exhibit|financialstatementsched|principalaccount",
        Theme.EXHIBITS,
    ),
    ItemSpec(
        "16", "Form 10-K Summary", "form10ksummary|10ksummary|summary|exhibits", Theme.EXHIBITS
    ),
)
_QUARTERLY_ITEMS = (
    ItemSpec("I-1", "Financial Statements", _STATEMENTS, Theme.STATEMENTS, continues="8"),
    ItemSpec("I-2", _MDA_TITLE, _MDA, Theme.DISCUSSION, continues="7"),
    ItemSpec("I-3", _MARKET_RISK_TITLE, _MARKET_RISK, Theme.MARKET_RISK, continues="7A"),
    ItemSpec("I-4", "Controls and Procedures", _CONTROLS, Theme.CONTROLS, continues="9A"),
    ItemSpec("II-1", "Legal Proceedings", "legal", Theme.LEGAL, continues="3"),
    ItemSpec("II-1A", "Risk Factors", "riskfactors", Theme.RISKS, continues="1A"),
    ItemSpec(
        "II-2",
        "Unregistered Sales of Equity Securities and Use of Proceeds",
        "unregistered|changesinsecurities|(?:issuer|re)?purchasesof",
        Theme.EQUITY,
        continues="5",
    ),
    ItemSpec("II-3", "Defaults Upon Senior Securities", "defaults?"),
    ItemSpec("II-4", "Mine Safety Disclosures", f"minesafety|{_VOTES}"),
    ItemSpec("II-5", "Other Information", "other", continues="9B"),
    ItemSpec("II-6", "Exhibits", "exhibits", Theme.EXHIBITS),
)

FORM_10K = FormSpec(
    name="10-K",
    title="Annual report",
    role=FormRole.ANNUAL,
    reader="periodic",
    lookback=Lookback.EACH_YEAR,
    variants=("10-K405", "10-KSB", "10-KSB40", "10KSB"),
    transition_variants=("10-KT", "10-KT405"),
    items=_ANNUAL_ITEMS,
    exhibits=(ExhibitSpec("EX-13", "annual report (Exhibit 13)"),),
    # A missing filing or two can be bridged. Beyond that, everything differs and nothing is news.
    compared_within=timedelta(days=3 * 366),
)
FORM_10Q = FormSpec(
    name="10-Q",
    title="Quarterly report",
    role=FormRole.INTERIM,
    reader="periodic",
    lookback=Lookback.PERIODS_SINCE_ANNUAL,
    variants=("10-QSB", "10QSB"),
    transition_variants=("10-QT",),
    items=_QUARTERLY_ITEMS,
    compared_within=timedelta(days=380),
    updates=FORM_10K,
)
