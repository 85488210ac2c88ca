# ruff: noqa: E501
import pytest

from tests.support.documents import heading, table
from tests.support.guidance import lines

OUTLOOK = heading("Full-Year 2025 Outlook")
EPS = "We expect EPS of $4.10 to $4.20."
MARKED = table(["", "Guidance"], ["Revenue", "$8.1 - $8.3 billion"], ["EPS (1)", "$4.10 - $4.20"])
PLAIN = table(["", "Guidance"], ["Revenue", "$8.1 - $8.3 billion"], ["EPS", "$4.10 - $4.20"])
REVENUE = "FY2025 Revenue: $8.1 billion to $8.3 billion"


def eps(name):
    return f"FY2025 {name}: $4.10 to $4.20"


# fmt: off
CASES = {
    "heading": ((heading("Full-Year 2025 Non-GAAP Outlook"), EPS), [eps("Non-GAAP diluted EPS")]),
    "heading over a lead-in": ((heading("Non-GAAP Outlook"), "For the full year 2025, we expect:", "• EPS of $4.10 to $4.20"), [eps("Non-GAAP diluted EPS")]),
    "lead-in": ((OUTLOOK, "Our non-GAAP outlook is as follows:", PLAIN), [REVENUE, eps("Non-GAAP diluted EPS")]),
    "earlier paragraph": ((OUTLOOK, "All guidance is given on a non-GAAP basis.", PLAIN), [REVENUE, eps("Non-GAAP diluted EPS")]),
    "later paragraph": ((OUTLOOK, PLAIN, "With the exception of revenue, these figures are adjusted."), [REVENUE, eps("Adjusted diluted EPS")]),
    "earlier sentence": ((OUTLOOK, f"On an adjusted basis, we expect a gross margin of 61%. {EPS}"), ["FY2025 Adjusted gross margin: 61%", eps("Adjusted diluted EPS")]),
    "footnote to a row": ((OUTLOOK, MARKED, "(1) A non-GAAP measure. See the reconciliation to GAAP below."), [REVENUE, eps("Non-GAAP diluted EPS")]),
    "footnote to a sentence": ((OUTLOOK, "We expect EPS* of $4.10 to $4.20 and a gross margin of 61%.", "* On an adjusted basis."), [eps("Adjusted diluted EPS"), "FY2025 Gross margin: 61%"]),
    "footnote of exclusions": ((OUTLOOK, MARKED, "(1) Excludes restructuring charges."), [REVENUE, eps("Diluted EPS excluding items")]),
    "footnote of something else": ((OUTLOOK, MARKED, "(1) Assumes no change in the non-GAAP tax rate."), [REVENUE, eps("Diluted EPS")]),
    "another measure's note": ((OUTLOOK, EPS, "Free cash flow is a non-GAAP measure."), [eps("Diluted EPS")]),
    "excepted": ((OUTLOOK, EPS, "Except for EPS, all guidance is on a non-GAAP basis."), [eps("Diluted EPS")]),
    "its own words": ((OUTLOOK, "Guidance is on a non-GAAP basis unless noted.", "We expect GAAP EPS of $4.10 to $4.20."), [eps("Diluted EPS")]),
    "beside its twin": ((OUTLOOK, "Guidance is on an adjusted basis.", EPS, "We expect adjusted EPS of $5.00."), [eps("Diluted EPS"), "FY2025 Adjusted diluted EPS: $5.00"]),
}
# fmt: on


@pytest.mark.parametrize(("parts", "expected"), CASES.values(), ids=CASES)
def test_a_basis_that_is_stated_away_from_the_target(parts, expected):
    assert lines(*parts) == expected
