"""An invented company's earnings release, as a parse and as EDGAR would serve it."""

from tests.support.documents import document, item, page, submission
from tests.support.figures import quarters

CIK = 1234


def income_statement(*more, revenue="1,200", **when):
    return quarters(
        "Condensed Consolidated Statements of Operations",
        ["Net sales", f"${revenue}", "$1,000"],
        ["Income from operations", "310", "260"],
        ["Provision for income taxes", "60", "55"],
        ["Net income", "$250", "$205"],
        ["Diluted earnings per share", "$2.50", "$2.00"],
        ["Weighted average diluted shares", "100.0", "102.5"],
        *more,
        **when,
    )


def reconciliation(**when):
    return quarters(
        "Reconciliation of GAAP to Non-GAAP Measures",
        ["GAAP net income", "$250", "$205"],
        ["Restructuring", "40", "10"],
        ["Tax effect", "(9)", "(2)"],
        ["Adjusted net income", "$281", "$213"],
        **when,
    )


def exhibit(*parts):
    opening = "Example Corp reported results for the second quarter of 2025, ended June 30, 2025."
    return page(opening, *(parts or (income_statement(), reconciliation())))


def filed_release(*parts):
    """Its full submission."""
    results = item("2.02", "Results of Operations", "See Exhibit 99.1.")
    return submission(
        ("8-K", document("8-K", results, period_end="2025-07-25")),
        ("EX-99.1", exhibit(*parts)),
        accession="0000001234-25-000077",
        filed="20250725",
        period="20250725",
    )


def file_release(edgar, *parts, cik=CIK):
    content, accession = filed_release(*parts), f"{cik:010d}-25-000077"
    return edgar.file(cik, "8-K", "2025-07-25", "2025-07-25", content, name="", accession=accession)
