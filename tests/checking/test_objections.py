"""Claims that have a figure's words and value, and still earn no tick or no correction."""

import pytest

from tests.checking import acme
from tests.support.documents import table
from tieout.checking import Checker, Field, Verdict
from tieout.parsing import parse

REGIONS = "<p>(In millions)</p>" + table(
    ["", "Fiscal 2024", "Fiscal 2023"],
    ["Earnings/(Loss)", "", ""],
    ["Coastal", "$27", "$44"],
    ["Inland", "$(35)", "$12"],
)
MEMBERS = table(
    ["", "February 2, 2025", "October 27, 2024", "January 28, 2024"],
    ["Club members", "9,400", "9,250", "8,130"],
)
MONTHS = "<p>(In millions)</p>" + table(
    ["", "Dealer rebates"],
    ["December 1, 2024 - December 31, 2024", "$19"],
)


def checker_of(*paragraphs):
    return Checker({"10-K": parse(acme.annual_report(*paragraphs))})


@pytest.mark.parametrize(
    ("text", "true", "wrong", "doubt"),
    [
        (
            REGIONS,
            "Coastal earned $27 million in fiscal 2024.",
            "Coastal lost $27 million in fiscal 2024.",
            Field.SIGN,
        ),
        (
            REGIONS,
            "Inland lost $35 million in fiscal 2024.",
            "Inland earned $35 million in fiscal 2024.",
            Field.SIGN,
        ),
        (
            "We had 730 drivers. None of our drivers is covered by a pension.",
            "Acme's 730 drivers are not covered.",
            "Acme's 730 drivers are covered.",
            Field.STATUS,
        ),
        (
            "Acme lowers its fiscal 2025 revenue outlook to at least $9.1 billion.",
            "Acme cut its fiscal 2025 revenue outlook to at least $9.1 billion.",
            "Acme raised its fiscal 2025 revenue outlook to at least $9.1 billion.",
            Field.STATUS,
        ),
        (
            MEMBERS,
            "Club members rose by 1,270 year over year in the fourth quarter of fiscal 2024.",
            "Club members rose by 1,270 during the fourth quarter of fiscal 2024.",
            Field.PERIOD,
        ),
        (
            "Estimated relocation costs are $83 million and will be expensed as we move.",
            "Relocation costs are estimated at $83 million.",
            "Acme booked $83 million of relocation costs.",
            Field.STATUS,
        ),
    ],
)
def test_a_claim_that_says_otherwise_of_the_figure_is_unconfirmed(text, true, wrong, doubt):
    checker = checker_of(text)

    (mark,) = checker.check(wrong).figures

    assert (mark.verdict, mark.doubts[-1:]) == (Verdict.UNCONFIRMED, (doubt,))
    assert checker.check(true).passed


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Sales grew.", "Revenue rose to $8.42 billion from $7.51 billion in fiscal 2024."),
        (
            "<p>We set aside $58 million for partners.</p>" + MONTHS,
            "Dealer rebates were $58 million in the fourth quarter of fiscal 2024.",
        ),
    ],
)
def test_a_claim_that_may_be_of_another_period_is_not_corrected(text, claim):
    mark = checker_of(text).check(claim).figures[-1]
    assert (mark.verdict, mark.correction) == (Verdict.UNCONFIRMED, "")


def test_an_earlier_figure_of_the_wrong_year_is_still_corrected():
    claim = "Revenue rose to $8.42 billion in fiscal 2024 from $6.02 billion in fiscal 2023."
    mark = checker_of().check(claim).figures[-1]
    assert (mark.verdict, mark.correction) == (Verdict.CONFLICTS, "$7.51 billion")
