"""A writer's own words for a figure, and the words that would make it another."""

import pytest

from tests.checking import acme
from tests.checking.cases import assert_only_the_true_version_passes
from tests.support.documents import document, item, table
from tieout.checking import Checker, Field, Verdict
from tieout.parsing import parse


def checker_of(*paragraphs):
    return Checker({"10-K": parse(acme.annual_report(*paragraphs))})


@pytest.mark.parametrize(
    ("text", "case"),
    [
        (
            "Dealer rebates were $54 million. Royalties paid to licensors were $61 million.",
            "The bright spot was dealer rebates, at {$54|$61} million.",
        ),
        (
            "We employed 4,310 persons. We used 620 contractors to supplement our employees.",
            "Acme supplemented its staff with {620|4,310} contractors.",
        ),
        (
            "Parts and service per mower increased from $61.20 to $66.40.",
            "The average buyer spent {$66.40|$61.20} on parts and service, up on the year.",
        ),
        (
            "Tariffs negatively impacted net sales by $47 million.",
            "Tariffs were a $47 million {drag|tailwind} for sales.",
        ),
        (
            "The Delta dealership contributed $640 million of net sales.",
            "{Delta|Omega} added $640 million to net sales.",
        ),
        (
            "We issued $450 million of senior notes.",
            "Acme {sold|repaid} $450 million of senior notes.",
        ),
        (
            "We issued $500 million of three-year senior notes at a coupon of 4.8% and $400 million"
            " of five-year senior notes at a coupon of 4.6%.",
            "The three-year notes carry a {4.8|4.6}% coupon.",
        ),
        (
            "Net sales through our direct and indirect distribution channels accounted for 38% and"
            " 62%, respectively, of total net sales.",
            "Direct channels handled {38|62}% of net sales.",
        ),
        (
            "We have a $900 million credit facility that expires in November 2029.",
            "The $900 million credit facility runs until November {2029|2031}.",
        ),
        (
            "Mower volume decreased 6% in fiscal 2024, compared with a decrease of 2% in 2023.",
            "Mower volume fell 6% in FY24, against a fall of {2|6}% in FY23.",
        ),
        (
            "$310 million was available for repurchases under this authorization.",
            "Acme {had $310 million of buyback capacity left|spent $310 million on buybacks}.",
        ),
    ],
)
def test_other_words_tie_unless_they_mean_another_figure(text, case):
    assert_only_the_true_version_passes(checker_of(text), case)


@pytest.mark.parametrize(
    "case",
    [
        "For context, revenue was {$8.42|$7.51} billion in fiscal 2024.",
        "Revenue rose to {$8.42|$7.51} billion in fiscal 2024 on strong mower demand.",
        "The balance sheet shows inventories of {$1.34|$1.43} billion.",
    ],
)
def test_a_remark_or_a_cause_is_no_part_of_a_figures_name(case):
    assert_only_the_true_version_passes(Checker({"10-K": acme.annual()}), case)


def test_a_period_that_is_still_to_come_can_only_be_guidance():
    checker = checker_of("We expect capital expenditures of $720 million in fiscal 2026.")
    case = "Acme {is budgeting|had} $720 million of capex for fiscal 2026."
    assert_only_the_true_version_passes(checker, case)


def guiding(said, quarter, period_end):
    cover = {"DocumentFiscalYearFocus": 2025, "DocumentFiscalPeriodFocus": quarter}
    body = item("2", "Management's Discussion and Analysis", said)
    return parse(document("10-Q", body, period_end=period_end, **cover))


def test_guidance_that_was_withdrawn_says_so():
    old = guiding("We expect revenue of $9.1 billion for fiscal 2025.", "Q1", "2025-03-31")
    new = guiding("We are withdrawing our fiscal 2025 guidance.", "Q2", "2025-06-30")
    claim = "FY25 revenue is guided to $9.1bn."

    (mark,) = Checker({"old": old, "new": new}).check(claim).figures

    assert (mark.verdict, mark.doubts) == (Verdict.UNCONFIRMED, (Field.DATE,))
    assert "withdrawn" in mark.reason
    assert [evidence.source for evidence in mark.evidence] == ["old", "new"]
    assert Checker({"old": old}).check(claim).passed


def test_guidance_that_was_raised_was_not_cut():
    said = "We now expect fiscal 2025 revenue growth of 9 percent (previously 8 percent)."
    checker = Checker({"10-Q": guiding(said, "Q1", "2025-03-31")})
    case = "Management {lifted|lowered} its FY25 revenue growth target to 9%."
    assert_only_the_true_version_passes(checker, case)


def test_a_value_of_unknown_scale_is_unconfirmed():
    rows = table(["", *acme.YEARS], ["Dealer billings", "$366.2", "$339.0", "$301.7"])

    (mark,) = (
        checker_of("<p>Dealers are billed monthly.</p>" + rows)
        .check("Dealer billings were $366bn.")
        .figures
    )

    assert (mark.verdict, mark.doubts[-1]) == (Verdict.UNCONFIRMED, Field.UNIT)


def test_a_bound_is_no_correction():
    checker = checker_of("Royalty income was less than $107 million in fiscal 2024.")

    (mark,) = checker.check("Royalty income was $71 million in fiscal 2024.").figures

    assert (mark.verdict, mark.correction) == (Verdict.NOT_FOUND, "")


def test_bare_sums_are_in_the_scale_that_the_filing_declares():
    sums = [f"Fees to dealer {name} were ${n}." for n, name in enumerate("ABCDEFGH", 11)]
    body = item("7", "Discussion", "(Dollars in millions)", "Royalty income was $782.", *sums)
    checker = Checker({"10-K": parse(document("10-K", body, period_end="2025-02-02"))})
    assert_only_the_true_version_passes(checker, "Royalty income came to $782{ million| billion|}.")
