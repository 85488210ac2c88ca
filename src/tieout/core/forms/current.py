"""A US company's report of an event."""

from tieout.core.forms.spec import ExhibitSpec, FormRole, FormSpec, ItemSpec, Lookback, Theme

_ITEMS = (
    ItemSpec("1.01", "Entry into a Material Definitive Agreement", "entry"),
    ItemSpec("1.02", "Termination of a Material Definitive Agreement", "termination"),
    ItemSpec("1.03", "Bankruptcy or Receivership", "bankruptcy", is_grave=True),
    ItemSpec("1.04", "Mine Safety", "minesafety"),
    ItemSpec("1.05", "Material Cybersecurity Incidents", "materialcyber", is_grave=True),
    ItemSpec(
        "2.01", "Completion of Acquisition or Disposition of Assets", "completion", is_grave=True
    ),
    ItemSpec(
        "2.02",
        "Results of Operations and Financial Condition",
        "results|disclosureofresults",
        Theme.RESULTS_RELEASE,
    ),
    ItemSpec("2.03", "Creation of a Direct Financial Obligation", "creation"),
    ItemSpec(
        "2.04",
        "Triggering Events That Accelerate a Financial Obligation",
        "triggering",
        is_grave=True,
    ),
    ItemSpec(
        "2.05",
        "Costs Associated with Exit or Disposal Activities",
        "costs?associated",
        is_grave=True,
    ),
    ItemSpec("2.06", "Material Impairments", "materialimpairment", is_grave=True),
    ItemSpec("3.01", "Notice of Delisting", "noticeof", is_grave=True),
    ItemSpec("3.02", "Unregistered Sales of Equity Securities", "unregistered"),
    ItemSpec("3.03", "Material Modification to Rights of Security Holders", "materialmodification"),
    ItemSpec(
        "4.01",
        "Changes in Registrant's Certifying Accountant",
        "changes?in",
        Theme.AUDITOR_CHANGE,
        is_grave=True,
    ),
    ItemSpec(
        "4.02",
        "Non-Reliance on Previously Issued Financial Statements",
        "nonreliance",
        Theme.NON_RELIANCE,
        is_grave=True,
    ),
    ItemSpec("5.01", "Changes in Control of Registrant", "changes?incontrol", is_grave=True),
    ItemSpec(
        "5.02",
        "Departure or Election of Directors or Certain Officers",
        "departure|election|appointment|compensatory",
        Theme.OFFICER_CHANGE,
        is_grave=True,
    ),
    ItemSpec("5.03", "Amendments to Articles of Incorporation or Bylaws", "amendments?"),
    ItemSpec("5.04", "Temporary Suspension of Trading Under Employee Benefit Plans", "temporary"),
    ItemSpec("5.05", "Amendments to the Code of Ethics", "amendments?"),
    ItemSpec("5.06", "Change in Shell Company Status", "changes?inshell"),
    ItemSpec(
        "5.07", "Submission of Matters to a Vote of Security Holders", "submission", Theme.VOTES
    ),
    ItemSpec("5.08", "Shareholder Director Nominations", "shareholder"),
    ItemSpec("6.01", "ABS Informational and Computational Material", "abs"),
    ItemSpec("6.02", "Change of Servicer or Trustee", "changeof"),
    ItemSpec("6.03", "Change in Credit Enhancement or Other External Support", "changein"),
    ItemSpec("6.04", "Failure to Make a Required Distribution", "failure"),
    ItemSpec("6.05", "Securities Act Updating Disclosure", "securitiesact"),
    ItemSpec("7.01", "Regulation FD Disclosure", "reg(?:ulation)?fd", Theme.FAIR_DISCLOSURE),
    ItemSpec("8.01", "Other Events", "other", Theme.OTHER_EVENTS),
    ItemSpec(
        "9.01", "Financial Statements and Exhibits", "financialstatements|exhibits", Theme.EXHIBITS
    ),
    # Until August 2004.
    ItemSpec("1", "Changes in Control of Registrant", "changes?incontrol", is_grave=True),
    ItemSpec("2", "Acquisition or Disposition of Assets", "acquisition", is_grave=True),
    ItemSpec("3", "Bankruptcy or Receivership", "bankruptcy", is_grave=True),
    ItemSpec(
        "4",
        "Changes in Registrant's Certifying Accountant",
        "changes?in",
        Theme.AUDITOR_CHANGE,
        is_grave=True,
    ),
    ItemSpec("5", "Other Events", "other", Theme.OTHER_EVENTS),
    ItemSpec("6", "Resignations of Registrant's Directors", "resignation"),
    ItemSpec(
        "7", "Financial Statements and Exhibits", "financialstatements|exhibits", Theme.EXHIBITS
    ),
    ItemSpec("8", "Change in Fiscal Year", "changeinfiscal"),
    ItemSpec("9", "Regulation FD Disclosure", "reg(?:ulation)?fd", Theme.FAIR_DISCLOSURE),
    ItemSpec(
        "12",
        "Results of Operations and Financial Condition",
        "results|disclosureofresults",
        Theme.RESULTS_RELEASE,
    ),
)

FORM_8K = FormSpec(
    name="8-K",
    title="Current report",
    role=FormRole.CURRENT,
    reader="current",
    # A year's earnings release comes before its annual report does.
    lookback=Lookback.FILED_SINCE_YEAR_END,
    succession_variants=("8-K12B", "8-K12G3", "8-K15D5"),
    items=_ITEMS,
    exhibits=(ExhibitSpec("EX-99", "press release (Exhibit 99)"),),
)

RELEASE = ItemSpec("RELEASE", "Earnings release", theme=Theme.RESULTS_RELEASE)
"""For a form that has no Items: the part of it that reports results, if any does."""
FORM_LONE_RELEASE = FormSpec(
    name="EX-99",
    title="Earnings release, imported without its report",
    role=FormRole.CURRENT,
    reader="release",
    lookback=Lookback.FILED_SINCE_YEAR_END,
    items=(RELEASE,),
    is_polled=False,
)
