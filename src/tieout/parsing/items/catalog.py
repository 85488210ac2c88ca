"""The Items of each form, in order, with the titles that they have had over the years."""

import re
from dataclasses import dataclass

from tieout.core.forms import BaseForm

_NOT_ALPHANUMERIC = bytes(code for code in range(256) if not bytes([code]).isalnum())
_MAJOR = frozenset(("1", "1A", "7", "8", "I-1", "I-2"))
# What a heading has in it when it is about an Item without bearing its title.
_RELATED = {
    **dict.fromkeys(("7A", "I-3"), "marketrisk|interestraterisk|financialriskmanagement"),
    **dict.fromkeys(("3", "II-1"), "legalproceedings|legalmatters|litigation"),
    **dict.fromkeys(("9A", "I-4"), "disclosurecontrols"),
    **dict.fromkeys(("5", "II-2"), "marketinformation|marketforour|purchasesofequity"),
    **dict.fromkeys(("8", "I-1"), "^reports?ofindependent|^[a-z]{0,18}consolidated(?:bal|sta|inc)"),
    "1": "^about",
    "1C": "cybersecurity",
    "6": "selectedfinancial|financialsummary",
    "10": "executiveofficers",
}


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    id: str
    title: str
    opening: str
    """A pattern for how its titles begin, once `squashed`."""
    position: int
    is_major: bool
    """Whether it is always long, so that a few lines under its heading cannot be all of it."""

    @property
    def is_statements(self) -> bool:
        return self.is_major and self.id in ("8", "I-1")

    @property
    def is_discussion(self) -> bool:
        return self.is_major and self.id in ("7", "I-2")

    def is_titled(self, text: str) -> bool:
        return re.match(self.opening, squashed(text[:120])) is not None

    def is_named(self, text: str) -> bool:
        """Whether the text is its title, or the most of it, and nothing else."""
        words, title = squashed(text).removesuffix("mdanda"), squashed(self.title)
        words = re.sub(self._number, "", words)
        return words == title or (len(words) >= 19 and title.startswith(words))

    def is_numbered(self, text: str) -> bool:
        """Whether the text has its number in an unusual place, as in "Risk Factors (Item 1A)"."""
        words, count = re.subn(self._number, "", squashed(text))
        return count > 0 and self.is_titled(words)

    @property
    def _number(self) -> str:
        number = squashed(self.id.rpartition("-")[2])
        return f"^(?:item)?{number}|item{number}$"

    def is_headed(self, text: str) -> bool:
        """Whether the text opens with its title, with or without its number."""
        return self.is_titled(text) or (text[:4].lower() == "item" and self.is_numbered(text))

    def is_related(self, text: str) -> bool:
        related = _RELATED.get(self.id)
        return self.is_headed(text) or bool(related and re.search(related, squashed(text)))

    def worded(self, printed: str) -> str:
        """The usual title, unless the filing's is about something else, as old ones can be."""
        words = squashed(printed)
        if not words or self.is_major or words[:6] == squashed(self.title)[:6]:
            return self.title
        return (
            printed[:200].capitalize()
            if printed.isupper() and printed[0].isalpha()
            else printed[:200]
        )


def squashed(text: str) -> str:
    """Letters and digits alone, so that spacing, case and punctuation do not matter."""
    return text.lower().replace("&", "and").encode().translate(None, _NOT_ALPHANUMERIC).decode()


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

_ANNUAL = (
    ("1", "Business", _BUSINESS),
    ("1A", "Risk Factors", "riskfactors"),
    ("1B", "Unresolved Staff Comments", "unresolved"),
    ("1C", "Cybersecurity", "cyber"),
    ("2", "Properties", "(?:descriptionof)?propert"),
    ("3", "Legal Proceedings", "legal"),
    ("4", "Mine Safety Disclosures", f"minesafety|{_VOTES}"),
    ("4A", "Executive Officers", "(?:informationaboutour)?executiveofficers"),
    (
        "5",
        "Market for Registrant's Common Equity, Related Stockholder Matters and Issuer Purchases"
        " of Equity Securities",
        "market(?:for|price)",
    ),
    ("6", "Selected Financial Data", "selected|reserved|removed"),
    ("7", _MDA_TITLE, _MDA),
    ("7A", _MARKET_RISK_TITLE, _MARKET_RISK),
    ("8", "Financial Statements and Supplementary Data", _STATEMENTS),
    (
        "9",
        "Changes in and Disagreements with Accountants on Accounting and Financial Disclosure",
        "changesin|disagreements",
    ),
    ("9A", "Controls and Procedures", _CONTROLS),
    ("9B", "Other Information", "otherinformation"),
    (
        "9C",
        "Disclosure Regarding Foreign Jurisdictions that Prevent Inspections",
        "disclosures?regarding",
    ),
    ("10", "Directors, Executive Officers and Corporate Governance", "directors|trustees"),
    ("11", "Executive Compensation", "executivecompensation"),
    (
        "12",
        "Security Ownership of Certain Beneficial Owners and Management and Related Stockholder"
        " Matters",
        "securityownership",
    ),
    (
        "13",
        "Certain Relationships and Related Transactions, and Director Independence",
        "certainrelationships",
    ),
    ("14", "Principal Accountant Fees and Services", f"principalaccount|exhibits|{_CONTROLS}"),
    (
        "15",
        "Exhibits and Financial Statement Schedules",
        "exhibit|financialstatementsched|principalaccount",
    ),
    ("16", "Form 10-K Summary", "form10ksummary|10ksummary|summary|exhibits"),
)
_QUARTERLY = (
    ("I-1", "Financial Statements", _STATEMENTS),
    ("I-2", _MDA_TITLE, _MDA),
    ("I-3", _MARKET_RISK_TITLE, _MARKET_RISK),
    ("I-4", "Controls and Procedures", _CONTROLS),
    ("II-1", "Legal Proceedings", "legal"),
    ("II-1A", "Risk Factors", "riskfactors"),
    (
        "II-2",
        "Unregistered Sales of Equity Securities and Use of Proceeds",
        "unregistered|changesinsecurities|(?:issuer|re)?purchasesof",
    ),
    ("II-3", "Defaults Upon Senior Securities", "defaults?"),
    ("II-4", "Mine Safety Disclosures", f"minesafety|{_VOTES}"),
    ("II-5", "Other Information", "other"),
    ("II-6", "Exhibits", "exhibits"),
)
_CURRENT = (
    ("1.01", "Entry into a Material Definitive Agreement", "entry"),
    ("1.02", "Termination of a Material Definitive Agreement", "termination"),
    ("1.03", "Bankruptcy or Receivership", "bankruptcy"),
    ("1.04", "Mine Safety", "minesafety"),
    ("1.05", "Material Cybersecurity Incidents", "materialcyber"),
    ("2.01", "Completion of Acquisition or Disposition of Assets", "completion"),
    ("2.02", "Results of Operations and Financial Condition", "results|disclosureofresults"),
    ("2.03", "Creation of a Direct Financial Obligation", "creation"),
    ("2.04", "Triggering Events That Accelerate a Financial Obligation", "triggering"),
    ("2.05", "Costs Associated with Exit or Disposal Activities", "costs?associated"),
    ("2.06", "Material Impairments", "materialimpairment"),
    ("3.01", "Notice of Delisting", "noticeof"),
    ("3.02", "Unregistered Sales of Equity Securities", "unregistered"),
    ("3.03", "Material Modification to Rights of Security Holders", "materialmodification"),
    ("4.01", "Changes in Registrant's Certifying Accountant", "changes?in"),
    ("4.02", "Non-Reliance on Previously Issued Financial Statements", "nonreliance"),
    ("5.01", "Changes in Control of Registrant", "changes?incontrol"),
    (
        "5.02",
        "Departure or Election of Directors or Certain Officers",
        "departure|election|appointment|compensatory",
    ),
    ("5.03", "Amendments to Articles of Incorporation or Bylaws", "amendments?"),
    ("5.04", "Temporary Suspension of Trading Under Employee Benefit Plans", "temporary"),
    ("5.05", "Amendments to the Code of Ethics", "amendments?"),
    ("5.06", "Change in Shell Company Status", "changes?inshell"),
    ("5.07", "Submission of Matters to a Vote of Security Holders", "submission"),
    ("5.08", "Shareholder Director Nominations", "shareholder"),
    ("6.01", "ABS Informational and Computational Material", "abs"),
    ("6.02", "Change of Servicer or Trustee", "changeof"),
    ("6.03", "Change in Credit Enhancement or Other External Support", "changein"),
    ("6.04", "Failure to Make a Required Distribution", "failure"),
    ("6.05", "Securities Act Updating Disclosure", "securitiesact"),
    ("7.01", "Regulation FD Disclosure", "reg(?:ulation)?fd"),
    ("8.01", "Other Events", "other"),
    ("9.01", "Financial Statements and Exhibits", "financialstatements|exhibits"),
    # Until August 2004.
    ("1", "Changes in Control of Registrant", "changes?incontrol"),
    ("2", "Acquisition or Disposition of Assets", "acquisition"),
    ("3", "Bankruptcy or Receivership", "bankruptcy"),
    ("4", "Changes in Registrant's Certifying Accountant", "changes?in"),
    ("5", "Other Events", "other"),
    ("6", "Resignations of Registrant's Directors", "resignation"),
    ("7", "Financial Statements and Exhibits", "financialstatements|exhibits"),
    ("8", "Change in Fiscal Year", "changeinfiscal"),
    ("9", "Regulation FD Disclosure", "reg(?:ulation)?fd"),
    ("12", "Results of Operations and Financial Condition", "results|disclosureofresults"),
)

ITEMS = {
    form: {
        number: Item(number, title, opening, position, number in _MAJOR and rows is not _CURRENT)
        for position, (number, title, opening) in enumerate(rows)
    }
    for form, rows in (
        (BaseForm.ANNUAL, _ANNUAL),
        (BaseForm.QUARTERLY, _QUARTERLY),
        (BaseForm.CURRENT, _CURRENT),
    )
}
