"""Small filings to compare, and what to ask of the result."""

from tests.support.documents import document, heading, item
from tieout.changes import compare
from tieout.parsing import parse

SUPPLY = (
    heading("We depend on a single steel supplier."),
    "We buy all of our steel from one mill in Ohio, and a fire there would halt our production.",
    "Qualifying another mill takes about a year, during which our inventory would run out.",
)
RIVALS = (
    heading("Larger rivals may undercut our prices."),
    "Several rivals own their foundries and can sell garden spades below our cost.",
    "Retailers review their shelves each winter and can replace our brand without notice.",
)
WEATHER = (
    heading("A wet spring would reduce demand for our tools."),
    "Gardeners postpone purchases when rain keeps them indoors through April and May.",
    "Lost spring orders are seldom recovered during the summer or the autumn.",
)
TARIFFS = (
    heading("New tariffs on steel have raised our costs."),
    "In March 2024, the European Union imposed a 25% tariff on the steel that we import.",
)
NO_CHANGES = (
    "There have been no material changes to the risk factors in our Annual Report on Form 10-K."
)
BUSINESS = item("1", "Business", "We make garden tools and sell them to retailers in Europe.")


def risks(*parts):
    return item("1A", "Risk Factors", *parts)


def discussion(*parts, number="7"):
    """Padded, since the parser doubts a very short one."""
    padding = "Read this discussion together with the financial statements and their notes. " * 30
    return item(number, "Management's Discussion and Analysis", padding, *parts)


def annual(year, *items, form="10-K", **cover):
    period = f"For the fiscal year ended December 31, {year}"
    return document(form, period, *items, period_end=f"{year}-12-31", **cover)


def quarterly(period_end, results, *part_two):
    part_one = heading("PART I. FINANCIAL INFORMATION"), discussion(results, number="2")
    parts = *part_one, heading("PART II. OTHER INFORMATION"), *part_two
    return document("10-Q", *parts, period_end=period_end)


def compared(old, new):
    return compare(parse(old), parse(new))


def year_on_year(old, new):
    """`old` and `new` are the Items of the 10-Ks for 2023 and 2024."""
    return compared(annual(2023, BUSINESS, old), annual(2024, BUSINESS, new))


def reported(comparison):
    """Kind, old text and new text, by rank."""
    return [
        (change.kind, change.old and change.old.text, change.new and change.new.text)
        for change in comparison.changes
        if not change.kind.is_quiet
    ]


def statuses(comparison):
    return {topic.title: topic.status for topic in comparison.topics}
