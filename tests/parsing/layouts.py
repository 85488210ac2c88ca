"""Pieces of reports whose paragraphs can be told apart by a word, and a way to read them back."""

import re

from tests.support.documents import heading, item, markup, page_break, table

MDA = "Management’s Discussion and Analysis of Financial Condition and Results of Operations"
MARKET_RISK = "Quantitative and Qualitative Disclosures About Market Risk"
STATEMENTS = "Financial Statements and Supplementary Data"
TITLES = {
    "1": "Business",
    "1A": "Risk Factors",
    "2": "Properties",
    "3": "Legal Proceedings",
    "5": "Market for Registrant’s Common Equity",
    "7": MDA,
    "7A": MARKET_RISK,
    "8": STATEMENTS,
    "9": "Changes in and Disagreements with Accountants",
    "9A": "Controls and Procedures",
    "9B": "Other Information",
    "15": "Exhibits and Financial Statement Schedules",
}
SIGNATURES = markup(
    heading("SIGNATURES"),
    "Pursuant to the requirements of the Act, the registrant has duly caused this report to be"
    " signed on its behalf.",
    "Date: February 14, 2025",
)
_FILLER = " The company sold more pumps and valves in most of its markets than a year before."


def prose(topic):
    """A paragraph that is long enough to be a whole Item."""
    return f"<p>This concerns @{topic} alone.{_FILLER * 22}</p>"


def title(text):
    return heading(text, "font-weight:700;font-size:14pt")


def topics(filing, number):
    """The Item's status, and the topics of its paragraphs in order."""
    section = filing.section(number)
    return " ".join([f"{section.status}:", *re.findall(r"@(\w+)", filing.text_of(section))])


def statements():
    return markup(
        title("Report of Independent Registered Public Accounting Firm"),
        prose("audit"),
        title("Consolidated Balance Sheets"),
        table(["", "2024", "2023"], ["Cash", "10", "9"], ["Total assets", "90", "80"]),
        title("Notes to Consolidated Financial Statements"),
        heading("Note 1. Accounting Policies"),
        prose("policies"),
        heading("Note 2. Commitments and Contingencies"),
        heading("Leases", "font-style:italic"),
        prose("leases"),
        heading("Legal Matters", "font-style:italic"),
        prose("lawsuits"),
    )


ALL_STATEMENTS = "found: audit policies leases lawsuits"


def annual_items(**bodies):
    """The Items of a 10-K. `i7="..."` replaces the text of Item 7, and `i7=None` leaves it out."""
    usual = {f"i{number}": prose(f"i{number}") for number in TITLES} | {"i8": statements()}
    bodies = usual | bodies
    return "".join(
        item(number, name, bodies[f"i{number}"])
        for number, name in TITLES.items()
        if bodies[f"i{number}"] is not None
    )


def paged(*pages, first=1, footer="{}"):
    return "".join(
        markup(page) + page_break(footer.format(number)) for number, page in enumerate(pages, first)
    )
