"""The reports of a foreign private issuer."""

from datetime import timedelta

from tieout.core.forms.current import RELEASE
from tieout.core.forms.spec import ExhibitSpec, FormRole, FormSpec, ItemSpec, Lookback, Theme

_ANNUAL_ITEMS = (
    ItemSpec("1", "Identity of Directors, Senior Management and Advisers", "identity"),
    ItemSpec("2", "Offer Statistics and Expected Timetable", "offerstatistics"),
    ItemSpec("3", "Key Information", "keyinformation", Theme.SELECTED_DATA),
    ItemSpec("3D", "Risk Factors", "riskfactors", Theme.RISKS, within="3"),
    ItemSpec(
        "4",
        "Information on the Company",
        "information(?:on|about)",
        Theme.BUSINESS,
        lead="businessoverview",
    ),
    ItemSpec("4A", "Unresolved Staff Comments", "unresolved", Theme.STAFF_COMMENTS),
    ItemSpec(
        "5",
        "Operating and Financial Review and Prospects",
        "operatingandfinancial",
        Theme.DISCUSSION,
    ),
    ItemSpec("6", "Directors, Senior Management and Employees", "directors", Theme.OFFICERS),
    ItemSpec("7", "Major Shareholders and Related Party Transactions", "major(?:share|stock)"),
    ItemSpec("8", "Financial Information", "financialinformation"),
    ItemSpec(
        "8A7",
        "Legal Proceedings",
        "legal(?:[a-z]{0,20}proceedings|matters)|litigation",
        Theme.LEGAL,
        within="8",
        until="[a-z]{0,12}dividend|significantchanges",
    ),
    ItemSpec("9", "The Offer and Listing", "(?:the)?offer(?:ing)?andlisting"),
    ItemSpec("10", "Additional Information", "additionalinformation"),
    ItemSpec(
        "11",
        "Quantitative and Qualitative Disclosures About Market Risk",
        "qua[ln]+t?itativeandqua[ln]+t?itative",
        Theme.MARKET_RISK,
    ),
    ItemSpec("12", "Description of Securities Other than Equity Securities", "descriptionofsec"),
    ItemSpec("13", "Defaults, Dividend Arrearages and Delinquencies", "defaults?"),
    ItemSpec(
        "14",
        "Material Modifications to the Rights of Security Holders and Use of Proceeds",
        "materialmodification",
    ),
    ItemSpec("15", "Controls and Procedures", "(?:disclosure)?controls?andproc", Theme.CONTROLS),
    ItemSpec("16", "[Reserved]", "reserved"),
    ItemSpec("16A", "Audit Committee Financial Expert", "auditcommitteefinancial"),
    ItemSpec("16B", "Code of Ethics", "codeof"),
    ItemSpec("16C", "Principal Accountant Fees and Services", "principalaccount"),
    ItemSpec("16D", "Exemptions from the Listing Standards for Audit Committees", "exemptions?"),
    ItemSpec(
        "16E",
        "Purchases of Equity Securities by the Issuer and Affiliated Purchasers",
        "purchases?of",
        Theme.EQUITY,
    ),
    ItemSpec(
        "16F", "Change in Registrant's Certifying Accountant", "changes?in", Theme.ACCOUNTANTS
    ),
    ItemSpec("16G", "Corporate Governance", "corporategovernance"),
    ItemSpec("16H", "Mine Safety Disclosure", "minesafety"),
    ItemSpec(
        "16I",
        "Disclosure Regarding Foreign Jurisdictions that Prevent Inspections",
        "disclosures?regarding",
    ),
    ItemSpec("16J", "Insider Trading Policies", "insidertrading"),
    ItemSpec("16K", "Cybersecurity", "cyber", Theme.CYBERSECURITY),
    # A filer answers one of these two. Its statements are read as the second's either way.
    ItemSpec("17", "Financial Statements", "financialstatements"),
    ItemSpec("18", "Financial Statements", "financialstatements", Theme.STATEMENTS),
    ItemSpec("19", "Exhibits", "exhibit", Theme.EXHIBITS),
)

FORM_20F = FormSpec(
    name="20-F",
    title="Annual report of a foreign issuer",
    role=FormRole.ANNUAL,
    reader="periodic",
    lookback=Lookback.EACH_YEAR,
    items=_ANNUAL_ITEMS,
    compared_within=timedelta(days=3 * 366),
    is_foreign=True,
)
FORM_40F = FormSpec(
    name="40-F",
    title="Annual report of a Canadian issuer",
    role=FormRole.ANNUAL,
    reader="whole",
    lookback=Lookback.EACH_YEAR,
    exhibits=(ExhibitSpec("EX-99", "statements and discussion (Exhibit 99)"),),
    is_foreign=True,
    is_polled=False,
    shortfall="Its figures are read and its text can be searched, but it is not summarised or "
    "compared: a 40-F wraps Canadian documents that have no Items.",
)
FORM_6K = FormSpec(
    name="6-K",
    title="Report of a foreign issuer",
    role=FormRole.CURRENT,
    reader="release",
    lookback=Lookback.FILED_SINCE_YEAR_END,
    items=(RELEASE,),
    exhibits=(ExhibitSpec("EX-99", "release (Exhibit 99)"),),
    is_foreign=True,
    is_background=True,
)
